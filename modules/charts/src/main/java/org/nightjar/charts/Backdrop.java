package org.nightjar.charts;

import java.awt.BasicStroke;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * What lies behind a panel's data: hatching where there is none, and the marks.
 *
 * @param lacking such as "no packets", if the panel has nothing to draw
 */
record Backdrop(List<DataGaps.Note> notes, List<TimeMark> marks, Optional<String> lacking) {
  private static final BasicStroke THIN = new BasicStroke(1);
  private static final BasicStroke DASHED =
      new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {3, 3}, 0);
  private static final int HATCH_SPACING = 7;

  /** Sources that start together differ by a few pixels, which says nothing. */
  private static final int LEAST_EDGE = 12;

  /** A tint over most of a plot would only dull it. */
  private static final double WIDEST_TINT = 0.6;

  void paint(Graphics2D graphics, TimeScale scale, Rectangle plot, Theme theme) {
    BitSet empty = new BitSet();
    for (DataGaps.Note note : notes) {
      int left = scale.xOf(note.when().start());
      int right = scale.xOf(note.when().end());
      boolean open = note.when().length() == Long.MAX_VALUE || note.when().end() == Long.MAX_VALUE;
      if (!note.when().isEmpty() && scale.shows(note.when())) {
        empty.set(
            left, !open ? Math.max(right, left + 1) : right - left < LEAST_EDGE ? left : right);
      }
    }
    hatch(graphics, empty, plot, theme);
    paintMarks(graphics, scale, plot, theme);
  }

  private static void hatch(Graphics2D graphics, BitSet columns, Rectangle plot, Theme theme) {
    Path2D ground = new Path2D.Float();
    Path2D lines = new Path2D.Float();
    int bottom = plot.y + plot.height;
    for (int left = columns.nextSetBit(0); left >= 0; ) {
      int right = columns.nextClearBit(left);
      ground.append(new Rectangle(left, plot.y, right - left, plot.height), false);
      for (int foot = left - plot.height; foot < right; foot += HATCH_SPACING) {
        int from = Math.max(left, foot);
        int to = Math.min(right, foot + plot.height);
        lines.moveTo(from, bottom - from + foot);
        lines.lineTo(to, bottom - to + foot);
      }
      left = columns.nextSetBit(right);
    }
    if (!columns.isEmpty()) {
      graphics.setColor(Theme.translucent(theme.neutral(), 28));
      graphics.fill(ground);
      graphics.setColor(Theme.translucent(theme.neutral(), 70));
      graphics.setStroke(THIN);
      graphics.draw(lines);
    }
  }

  private void paintMarks(Graphics2D graphics, TimeScale scale, Rectangle plot, Theme theme) {
    BitSet ruled = new BitSet();
    BitSet tinted = new BitSet();
    BitSet overlaps = new BitSet();
    graphics.setStroke(DASHED);
    for (TimeMark mark : marks) {
      int left = scale.xOf(mark.when().start());
      int right = scale.xOf(mark.when().end());
      if (mark.kind() == TimeMark.Kind.FINDING && right - left < WIDEST_TINT * plot.width) {
        tinted.get(left, right).stream().forEach(column -> overlaps.set(left + column));
        tinted.set(left, right);
      }
      if (mark.kind().isRuled()
          && left > scale.left()
          && left < scale.right()
          && !ruled.get(left)) {
        ruled.set(Math.max(0, left - 2), left + 3);
        graphics.setColor(Theme.translucent(theme.mark(mark.kind()), 170));
        rule(graphics, left, plot);
      }
    }
    graphics.setColor(Theme.translucent(theme.mark(TimeMark.Kind.FINDING), 16));
    fill(graphics, tinted, plot);
    fill(graphics, overlaps, plot);
  }

  private static void fill(Graphics2D graphics, BitSet tinted, Rectangle plot) {
    for (int left = tinted.nextSetBit(0); left >= 0; ) {
      int right = tinted.nextClearBit(left);
      graphics.fillRect(left, plot.y, right - left, plot.height);
      left = tinted.nextSetBit(right);
    }
  }

  /** The words, which go over the data, as far as they have room. */
  void paintNotes(Graphics2D graphics, TimeScale scale, Rectangle plot, Theme theme) {
    graphics.setFont(Theme.SMALL);
    graphics.setStroke(DASHED);
    FontMetrics metrics = graphics.getFontMetrics();
    BitSet taken = new BitSet();
    List<DataGaps.Note> all = new ArrayList<>(notes);
    lacking.ifPresent(words -> all.add(new DataGaps.Note(scale.range(), words + " in this range")));
    for (DataGaps.Note note : all) {
      int left = scale.xOf(note.when().start());
      int right = scale.xOf(note.when().end());
      boolean edge = note.when().isEmpty();
      boolean inView =
          edge ? Math.min(left - scale.left(), scale.right() - left) > LEAST_EDGE : right > left;
      if (!inView) {
        continue;
      }
      graphics.setColor(theme.faintText());
      if (edge) {
        rule(graphics, left, plot);
      }
      int width = metrics.stringWidth(note.words()) + 6;
      int x =
          !edge
              ? (left + right - width) / 2
              : left + width < scale.right() ? left + 1 : left - width;
      if (x >= (edge ? scale.left() : left) && taken.get(x, x + width).isEmpty()) {
        taken.set(x, x + width);
        int top = edge ? plot.y : plot.y + (plot.height - metrics.getHeight()) / 2;
        graphics.setColor(Theme.translucent(theme.background(), 210));
        graphics.fillRect(x, top, width, metrics.getHeight());
        graphics.setColor(theme.faintText());
        graphics.drawString(note.words(), x + 3, top + metrics.getAscent());
      }
    }
  }

  private static void rule(Graphics2D graphics, int x, Rectangle plot) {
    graphics.draw(new Line2D.Double(x, plot.y, x, plot.getMaxY()));
  }
}
