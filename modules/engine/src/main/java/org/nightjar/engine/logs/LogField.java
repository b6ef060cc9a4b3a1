package org.nightjar.engine.logs;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.nightjar.engine.table.Column;

/** The columns that every log has. */
public enum LogField {
  TIME("Time", Column.Type.TIME, 23),
  EPOCH_NS("Epoch ns", Column.Type.INTEGER, 19),
  FILE("Path", Column.Type.TEXT, 30),
  LINE("Line", Column.Type.INTEGER, 7),
  LEVEL("Level", Column.Type.TEXT, 6),
  THREAD("Thread", Column.Type.TEXT, 18),
  LOGGER("Logger", Column.Type.TEXT, 20),
  MESSAGE("Message", Column.Type.TEXT, 80),
  TEXT("Text", Column.Type.TEXT, 120);

  /** The file without its folder, for people. */
  public static final Column SHORT_FILE = Column.of("file", "File", Column.Type.TEXT, 14);

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings and numbers.
  public final Column column;

  LogField(String label, Column.Type type, int width) {
    column = Column.of(name().toLowerCase(Locale.ROOT), label, type, width);
  }

  static Optional<LogField> named(String name) {
    return Arrays.stream(values()).filter(field -> field.column.name().equals(name)).findAny();
  }

  /** One of these by its name, or else a column for the named field with that key. */
  public static Column column(String name) {
    return named(name)
        .map(field -> field.column)
        .orElseGet(() -> Column.of(name, key(name), Column.Type.TEXT, 16));
  }

  /** A dot before a key tells it from one of these: {@code .file} is the record's own "file". */
  public static String key(String name) {
    return name.startsWith(".") ? name.substring(1) : name;
  }

  public static List<Column> columns(LogField... fields) {
    return Arrays.stream(fields).map(field -> field.column).toList();
  }
}
