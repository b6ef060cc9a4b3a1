package org.nightjar.engine.packets;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.core.CoreSession;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.core.Field;
import org.nightjar.proto.core.ListFields;
import org.nightjar.proto.core.Request;

/** The fields that the core decodes. */
public final class PacketFields {
  private PacketFields() {}

  static Column named(String name) {
    for (Field field : all()) {
      if (field.getName().equals(name)) {
        int digits = field.getCalendar() ? 6 : field.getHexDigits();
        return new Column(name, name, type(field), digits, name.length());
      }
    }
    // The core knows the nearest name, and says it in its refusal.
    try (CaptureSession session = new CaptureSession(List.of(), null, warning -> {})) {
      session.scan(List.of(Column.of(name, name, Column.Type.TEXT, 0)), TimeRange.ALL, 1, false);
    }
    throw new UsageException("There is no packet field '" + name + "'.");
  }

  /** A row for each field whose name starts with {@code prefix}: name, type and meaning. */
  public static Page describe(String prefix) {
    PageBuilder page =
        new PageBuilder(
            List.of(
                Column.of("name", "Field", Column.Type.TEXT, 30),
                Column.of("type", "Type", Column.Type.TEXT, 8),
                Column.of("meaning", "Meaning", Column.Type.TEXT, 40)));
    for (Field field : all().stream().sorted(Comparator.comparing(Field::getName)).toList()) {
      if (field.getName().startsWith(prefix)) {
        page.cell(0).add(field.getName());
        page.cell(1).add(field.getType().name().toLowerCase(Locale.ROOT));
        page.cell(2).add(field.getLabel());
        page.endRow();
      }
    }
    return page.build();
  }

  private static List<Field> all() {
    try (CoreSession core = new CoreSession(warning -> {})) {
      return core.call(Request.newBuilder().setListFields(ListFields.getDefaultInstance()))
          .getFields()
          .getFieldsList();
    }
  }

  private static Column.Type type(Field field) {
    return switch (field.getType()) {
      case INTEGER, FLAG, DECIMAL ->
          field.getHexDigits() > 0 ? Column.Type.HEX : Column.Type.INTEGER;
      case TIME -> field.getCalendar() ? Column.Type.PACKET_TIME : Column.Type.SECONDS;
      case DURATION -> Column.Type.SECONDS;
      case TEXT, UNRECOGNIZED -> Column.Type.TEXT;
    };
  }
}
