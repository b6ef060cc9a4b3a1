package org.nightjar.engine.packets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.core.CoreSession;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.proto.core.Field;
import org.nightjar.proto.core.ListFields;
import org.nightjar.proto.core.Request;

/** The fields that the core decodes. */
public final class PacketFields {
  /** A field for people. {@code type} is a few words, such as "IPv4 address". */
  public record Description(String name, String type, String meaning) {}

  private static @Nullable List<Description> descriptions;

  private PacketFields() {}

  /** Throws a {@link org.nightjar.engine.UsageException} that suggests the nearest name. */
  public static Column named(String name) {
    return named(List.of(name)).get(0);
  }

  public static List<Column> named(List<String> names) {
    List<Column> columns = new ArrayList<>();
    for (Field field : list(ListFields.newBuilder().addAllNames(names))) {
      String name = names.get(columns.size());
      int digits = field.getCalendar() ? 6 : field.getHexDigits();
      columns.add(new Column(name, name, type(field), digits, name.length()));
    }
    return columns;
  }

  /** In order of name. */
  public static synchronized List<Description> all() {
    if (descriptions == null) {
      descriptions =
          list(ListFields.newBuilder()).stream()
              .map(field -> new Description(field.getName(), field.getKind(), meaning(field)))
              .toList();
    }
    return descriptions;
  }

  /** A row for each field whose name starts with {@code prefix}, in either case. */
  public static Page describe(String prefix) {
    PageBuilder page =
        new PageBuilder(
            List.of(
                Column.of("name", "Field", Column.Type.TEXT, 30),
                Column.of("type", "Type", Column.Type.TEXT, 8),
                Column.of("meaning", "Meaning", Column.Type.TEXT, 40)));
    for (Description field : all()) {
      if (field.name.regionMatches(true, 0, prefix, 0, prefix.length())) {
        page.cell(0).add(field.name);
        page.cell(1).add(field.type);
        page.cell(2).add(field.meaning);
        page.endRow();
      }
    }
    return page.build();
  }

  private static List<Field> list(ListFields.Builder request) {
    try (CoreSession core = new CoreSession(warning -> {})) {
      return core.call(Request.newBuilder().setListFields(request)).getFields().getFieldsList();
    }
  }

  private static String meaning(Field field) {
    return field.getProtocol().isEmpty()
        ? field.getLabel()
        : field.getProtocol() + ": " + field.getLabel();
  }

  private static Column.Type type(Field field) {
    return switch (field.getType()) {
      case INTEGER, FLAG -> field.getHexDigits() > 0 ? Column.Type.HEX : Column.Type.INTEGER;
      case DECIMAL -> Column.Type.DECIMAL;
      case TIME -> field.getCalendar() ? Column.Type.PACKET_TIME : Column.Type.SECONDS;
      case DURATION -> Column.Type.SECONDS;
      case TEXT, UNRECOGNIZED -> Column.Type.TEXT;
    };
  }
}
