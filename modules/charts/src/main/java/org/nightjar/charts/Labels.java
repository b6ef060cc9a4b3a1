package org.nightjar.charts;

import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.nightjar.engine.export.PlainText;

/** Users' text as it goes on a chart. */
public final class Labels {
  private static final int LONGEST = 2000;

  private Labels() {}

  /** Smooth shapes, and text that is as wide at any scale. */
  public static void smooth(Graphics2D graphics) {
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    // JFreeChart puts this hint back as it found it, and SVG and PDF start with none.
    graphics.setRenderingHint(
        RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_DEFAULT);
  }

  /** One line of bounded length, without the characters that XML cannot hold. */
  static String plain(String text) {
    StringBuilder plain = new StringBuilder();
    PlainText.escape(PlainText.shortened(text, LONGEST))
        .codePoints()
        .map(c -> Character.getType(c) == Character.SURROGATE || c >> 1 == 0x7fff ? 0xfffd : c)
        .forEach(plain::appendCodePoint);
    return plain.toString();
  }

  /** Cut at its end to fit a width. */
  public static String fit(String text, FontMetrics metrics, int width) {
    return longestThatFits(text, metrics, width, kept -> part(text, 0, kept).stripTrailing() + "…");
  }

  /** Cut in its middle, since the threads of a pool differ at the end. */
  public static String fitName(String name, FontMetrics metrics, int width) {
    int length = name.codePointCount(0, name.length());
    return longestThatFits(
        name,
        metrics,
        width,
        kept -> part(name, 0, kept / 2) + "…" + part(name, length - (kept + 1) / 2, length));
  }

  /** Broken between words into lines that fit a width. What is left over ends the last. */
  public static List<String> wrap(String text, FontMetrics metrics, int width, int mostLines) {
    List<String> lines = new ArrayList<>();
    String rest = text;
    while (lines.size() < mostLines - 1 && metrics.stringWidth(rest) > width) {
      int most = Math.max(1, fit(rest, metrics, width).length() - 1);
      int space = rest.lastIndexOf(' ', most);
      int end = space > most / 2 ? space : most;
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).stripLeading();
    }
    lines.add(fit(rest, metrics, width));
    return lines;
  }

  private static String longestThatFits(
      String whole, FontMetrics metrics, int width, IntFunction<String> keeping) {
    if (metrics.stringWidth(whole) <= width) {
      return whole;
    }
    int low = 0;
    int high = whole.codePointCount(0, whole.length()) - 1;
    while (low < high) {
      int middle = (low + high + 1) / 2;
      if (metrics.stringWidth(keeping.apply(middle)) <= width) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return keeping.apply(low);
  }

  private static String part(String text, int first, int end) {
    return text.substring(text.offsetByCodePoints(0, first), text.offsetByCodePoints(0, end));
  }
}
