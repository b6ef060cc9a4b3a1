package org.nightjar.desktop.timeline;

import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.nightjar.charts.ClockChanges;
import org.nightjar.charts.Labels;
import org.nightjar.charts.PlacedPanel.Readout;
import org.nightjar.charts.Theme;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.TimeRuler;
import org.nightjar.charts.TimeScale;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;

/** Paints what follows the pointer over the plots: the selection, the crosshair and its values. */
final class Overlays {
  private static final int LINE = 15;
  private static final int PADDING = 6;
  private static final int GAP = 10;
  private static final int SWATCH_ROOM = 12;
  private static final int WIDEST_NAME = 240;
  private static final int WIDEST_SENTENCE = 460;
  private static final int MOST_SENTENCE_LINES = 8;

  private final Graphics2D graphics;
  private final FontMetrics metrics;
  private final Painted painted;
  private final TimeScale scale;
  private final Theme theme;
  private final int width;
  private final BitSet takenOfRuler = new BitSet();

  Overlays(Graphics2D graphics, Painted painted, int width) {
    this.graphics = graphics;
    this.painted = painted;
    this.scale = painted.scale();
    this.theme = painted.theme();
    this.width = width;
    graphics.setFont(Theme.FONT);
    this.metrics = graphics.getFontMetrics();
  }

  void paintSelection(TimeRange selection) {
    if (selection.intersection(scale.range()).isEmpty()) {
      return;
    }
    int left = scale.xOf(selection.start());
    int right = scale.xOf(selection.end());
    graphics.setColor(Theme.translucent(theme.accent(), theme.isDark() ? 26 : 17));
    fillInPlots(left, right - left);
    graphics.setColor(theme.accent());
    for (long edge : List.of(selection.start(), selection.end())) {
      if (scale.shows(new TimeRange(edge, edge))) {
        fillInPlots(scale.xOf(edge), 1);
        graphics.fillRoundRect(scale.xOf(edge) - 2, painted.rulerTop() - 14, 5, 14, 4, 4);
      }
    }
    paintOnRuler(Durations.format(selection.length()), (left + right) / 2, theme.accent());
  }

  /** Not through the legends between them. */
  private void fillInPlots(int left, int length) {
    for (PanelStack.Row row : painted.stack().rows()) {
      int top = row.plotTop();
      graphics.fillRect(left, top, length, Math.max(0, row.end() - top - 3));
    }
  }

  /** Last, since its labels give way to what else is on it. */
  void paintRuler() {
    TimeRuler.paint(
        graphics, scale, painted.settings().zone(), theme, painted.rulerTop(), takenOfRuler);
  }

  void paintDropLine(int y) {
    graphics.setColor(theme.accent());
    graphics.fillRect(PADDING, y - 1, width - 2 * PADDING, 2);
  }

  void paintPointer(Point pointer, boolean withValues) {
    Optional<TimeMark> mark = painted.markAt(pointer);
    if (mark.isPresent() && withValues) {
      paintMarkCard(mark.get(), pointer.x);
      return;
    }
    Optional<PanelStack.Row> under = painted.stack().rowAt(pointer.y);
    boolean onLegend = under.filter(row -> row.isInHeading(pointer.y)).isPresent();
    if (!painted.isInPlots(pointer.x) || (withValues && painted.seriesAt(pointer).isPresent())) {
      return;
    }
    long time = scale.timeAt(pointer.x);
    graphics.setColor(theme.faintText());
    fillInPlots(pointer.x, 1);
    int digits = TimeText.digitsFor(scale.range().length() / 10);
    ZoneId zone = painted.settings().zone();
    String clock = TimeText.dateTime(time, zone, digits) + ClockChanges.suffix(time, zone);
    paintOnRuler(clock, pointer.x, theme.text());
    if (withValues && !onLegend) {
      for (PanelStack.Row row : painted.stack().rows()) {
        if (!under.equals(Optional.of(row))) {
          paintValues(row, row.panel().readAt(time, -1), pointer.x);
        }
      }
      under.ifPresent(row -> paintCard(row.panel().readAt(time, pointer.y - row.top()), pointer));
    }
  }

  private void paintOnRuler(String text, int centre, Color ground) {
    int length = metrics.stringWidth(text) + 2 * PADDING;
    int left = Math.max(0, Math.min(centre - length / 2, width - length));
    takenOfRuler.set(left, left + length);
    graphics.setColor(ground);
    graphics.fillRoundRect(left, painted.rulerTop() + 1, length, LINE + 1, 6, 6);
    graphics.setColor(theme.background());
    graphics.drawString(text, left + PADDING, painted.rulerTop() + 13);
  }

  /** On one line to the left of the crosshair, in the legend's colours. */
  private void paintValues(PanelStack.Row row, List<Readout> all, int x) {
    int top = row.plotTop();
    List<Readout> shown = new ArrayList<>();
    int length = 2 * PADDING - GAP;
    for (Readout each : all) {
      if (length < scale.plotWidth() / 3) {
        shown.add(each);
        length += SWATCH_ROOM + metrics.stringWidth(each.value()) + GAP;
      }
    }
    if (shown.isEmpty() || top + LINE + 2 > row.end()) {
      return;
    }
    int left = x - PADDING - length < 0 ? x + PADDING : x - PADDING - length;
    paintFrame(new Rectangle(left, top, length, LINE + 2));
    left += PADDING;
    for (Readout each : shown) {
      paintSwatched(each.color(), each.value(), left, top + 1);
      left += SWATCH_ROOM + metrics.stringWidth(each.value()) + GAP;
    }
  }

  /** With names, for the panel under the pointer. */
  private void paintCard(List<Readout> all, Point pointer) {
    List<Readout> rows = all.stream().limit(Math.max(0, painted.rulerTop() / LINE - 1)).toList();
    if (rows.isEmpty()) {
      return;
    }
    List<String> names =
        rows.stream().map(each -> Labels.fitName(each.label(), metrics, WIDEST_NAME)).toList();
    int valueEnd =
        PADDING
            + SWATCH_ROOM
            + widest(names)
            + GAP
            + widest(rows.stream().map(Readout::value).toList());
    int more = widest(rows.stream().map(Readout::more).toList());
    Rectangle card =
        new Rectangle(
            valueEnd + (more > 0 ? GAP + more : 0) + PADDING, rows.size() * LINE + PADDING);
    card.x = pointer.x + GAP + card.width > width ? pointer.x - GAP - card.width : pointer.x + GAP;
    card.y =
        Math.max(1, Math.min(pointer.y - card.height / 2, painted.rulerTop() - card.height - 1));
    paintFrame(card);
    for (int i = 0; i < rows.size(); i++) {
      Readout row = rows.get(i);
      int top = card.y + PADDING / 2 + i * LINE;
      paintSwatched(row.color(), names.get(i), card.x + PADDING, top);
      graphics.drawString(
          row.value(), card.x + valueEnd - metrics.stringWidth(row.value()), top + 11);
      graphics.setColor(theme.faintText());
      graphics.drawString(row.more(), card.x + valueEnd + GAP, top + 11);
    }
  }

  private void paintMarkCard(TimeMark mark, int x) {
    TimeRange when = mark.when();
    List<String> lines = new ArrayList<>();
    lines.add(
        when.isEmpty()
            ? TimeText.dateTime(when.start(), painted.settings().zone(), 3)
            : TimeText.range(when, painted.settings().zone()));
    String words = mark.detail().isEmpty() ? mark.label() : mark.detail();
    lines.addAll(Labels.wrap(words, metrics, WIDEST_SENTENCE, MOST_SENTENCE_LINES));
    Rectangle card = new Rectangle(widest(lines) + 2 * PADDING, lines.size() * LINE + PADDING);
    card.setLocation(
        Math.max(0, Math.min(x - GAP, width - card.width - 1)), painted.picture().laneHeight() + 2);
    paintFrame(card);
    for (int i = 0; i < lines.size(); i++) {
      graphics.setColor(i == 0 ? theme.faintText() : theme.text());
      graphics.drawString(lines.get(i), card.x + PADDING, card.y + PADDING / 2 + i * LINE + 11);
    }
  }

  private int widest(List<String> texts) {
    return texts.stream().mapToInt(metrics::stringWidth).max().orElse(0);
  }

  private void paintFrame(Rectangle box) {
    graphics.setColor(Theme.translucent(theme.background(), 242));
    graphics.fillRoundRect(box.x, box.y, box.width, box.height, 6, 6);
    graphics.setColor(theme.neutral());
    graphics.drawRoundRect(box.x, box.y, box.width, box.height, 6, 6);
  }

  private void paintSwatched(Color color, String text, int left, int top) {
    graphics.setColor(color);
    graphics.fillRoundRect(left, top + 3, 8, 8, 3, 3);
    graphics.setColor(theme.text());
    graphics.drawString(text, left + SWATCH_ROOM, top + 11);
  }
}
