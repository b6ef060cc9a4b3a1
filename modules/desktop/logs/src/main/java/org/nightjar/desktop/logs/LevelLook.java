package org.nightjar.desktop.logs;

import org.nightjar.charts.Theme;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.logs.Level;

/** The colours of a row that has a level. */
final class LevelLook {
  private LevelLook() {}

  static RowLook of(Row row) {
    Theme theme = Widgets.theme();
    return switch (row.text("level")) {
      case "FATAL" -> RowLook.tinted(theme.level(Level.FATAL));
      case "ERROR" -> RowLook.tinted(theme.level(Level.ERROR));
      case "WARN" ->
          new RowLook(
              Theme.mix(theme.level(Level.WARN), theme.text(), theme.isDark() ? 0.2 : 0.42), null);
      case "DEBUG", "TRACE" -> new RowLook(theme.faintText(), null);
      default -> RowLook.PLAIN;
    };
  }
}
