package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.LogPreview;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.table.Mark;
import org.nightjar.engine.time.TimeText;

/** A log's first lines with their stamps marked, each beside the time that it is read as. */
final class PreviewLines extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_LINE = 300;
  private static final String NO_TIME = " ".repeat("2025-03-01 14:00:00.000".length());
  private static final String BETWEEN = "  │  ";

  private final JTextArea text = Widgets.monospaced("preview");

  PreviewLines() {
    super(new BorderLayout());
    add(Widgets.scrolling(text));
  }

  void show(List<LogPreview.Line> lines, ZoneId zone) {
    StringBuilder all = new StringBuilder();
    List<Mark> stamps = new ArrayList<>();
    for (LogPreview.Line line : lines) {
      boolean timed = line.time() != LogRecord.NO_TIME;
      all.append(timed ? TimeText.dateTime(line.time(), zone, 3) : NO_TIME).append(BETWEEN);
      if (timed && line.stampEnd() <= LONGEST_LINE) {
        int start = all.length() + plain(line.text(), line.stampStart()).length();
        stamps.add(new Mark(start, all.length() + plain(line.text(), line.stampEnd()).length()));
      }
      all.append(plain(line.text(), LONGEST_LINE)).append('\n');
    }
    Widgets.showMarked(text, all.toString(), stamps);
    text.setCaretPosition(0);
  }

  private static String plain(String line, int end) {
    return PlainText.escape(line.substring(0, Math.min(end, line.length())).replace('\t', ' '));
  }

  /** Keeps the lines, which the user needs to see while a format is half typed. */
  void forgetTimes() {
    Widgets.showMarked(
        text, text.getText().replaceAll("(?m)^.{" + NO_TIME.length() + "}", NO_TIME), List.of());
  }
}
