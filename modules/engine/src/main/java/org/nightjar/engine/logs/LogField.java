package org.nightjar.engine.logs;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.nightjar.engine.table.Column;

/** The columns of the log table. */
enum LogField {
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
  static final Column SHORT_FILE = Column.of("file", "File", Column.Type.TEXT, 14);

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings and numbers.
  final Column column;

  LogField(String label, Column.Type type, int width) {
    column = Column.of(name().toLowerCase(Locale.ROOT), label, type, width);
  }

  static LogField of(Column column) {
    return valueOf(column.name().toUpperCase(Locale.ROOT));
  }

  static List<Column> columns(LogField... fields) {
    return Arrays.stream(fields).map(field -> field.column).toList();
  }
}
