package org.nightjar.desktop.tables;

import java.util.List;
import javax.swing.JComboBox;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogFilter;

/** Chooses the least level of the log records shown. */
final class LevelChooser extends JComboBox<String> {
  private static final long serialVersionUID = 1;
  private static final List<Level> LEVELS =
      List.of(Level.NONE, Level.INFO, Level.WARN, Level.ERROR);

  LevelChooser() {
    super(new String[] {"All levels", "Info and worse", "Warnings and worse", "Errors and worse"});
    setName("level");
  }

  LogFilter filter() {
    return new LogFilter(LEVELS.get(getSelectedIndex()), null);
  }
}
