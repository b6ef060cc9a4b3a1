package org.nightjar.charts;

import java.awt.Color;
import java.awt.Font;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.nightjar.engine.logs.Level;

/** Colours and type for charts. The series colours stay apart for colour-blind readers. */
public record Theme(
    Color background,
    Color text,
    Color faintText,
    Color gridLine,
    Color neutral,
    List<Color> series) {
  public static final Theme LIGHT =
      of(
          0xffffff, 0x1f2430, 0x646c7a, 0xe6e8ec, 0xa3abb8, 0xd55e00, 0x0072b2, 0x009e73, 0xb8608f,
          0xe69f00, 0x56b4e9, 0x4b2c85);
  public static final Theme DARK =
      of(
          0x26282b, 0xdfe3ea, 0x9aa3b2, 0x393c41, 0x6c7585, 0xff7f3f, 0x4aa3e8, 0x2fc79b, 0xe596c2,
          0xf0c040, 0x9fdcff, 0x8560e0);

  private static final int[] LIGHT_HEAT = {
    0xfdee98, 0xb4dca2, 0x87cebc, 0x42b0c4, 0x2384bd, 0x25499e, 0x0b1d58
  };
  private static final int[] DARK_HEAT = {
    0x3a3358, 0x3f4a89, 0x2f7290, 0x1f978b, 0x48c072, 0xa1d636, 0xffeb2a
  };

  public static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 10);
  public static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 12);

  private static Theme of(
      int background, int text, int faintText, int gridLine, int neutral, int... series) {
    return new Theme(
        new Color(background),
        new Color(text),
        new Color(faintText),
        new Color(gridLine),
        new Color(neutral),
        Arrays.stream(series).mapToObj(Color::new).toList());
  }

  public boolean isDark() {
    return background.getGreen() < 128;
  }

  public Color accent() {
    return series.get(1);
  }

  public Color level(Level level) {
    return switch (level) {
      case FATAL -> new Color(isDark() ? 0xe06cd0 : 0x8e1b6b);
      case ERROR -> new Color(isDark() ? 0xf4605a : 0xcf2e2e);
      case WARN -> new Color(isDark() ? 0xe8b339 : 0xe69f00);
      case INFO -> new Color(isDark() ? 0x4a7fb0 : 0x7fb2d9);
      case DEBUG -> neutral;
      case TRACE -> mix(neutral, background, 0.6);
      case NONE -> new Color(isDark() ? 0x9aa3b2 : 0x767d89);
    };
  }

  public Color mark(TimeMark.Kind kind) {
    return switch (kind) {
      case FINDING -> level(Level.ERROR);
      case BOOKMARK -> accent();
      case EVENT -> faintText;
      case EXPECTED, GIVEN_UP -> neutral;
    };
  }

  /**
   * Colours for the series in view, from their ranks in the whole run. Each rank has its own, and
   * only where two in view have the same does the lesser borrow a free one, or else get grey.
   */
  List<Color> byRank(List<Integer> ranks) {
    Set<Color> free = new LinkedHashSet<>(series);
    Map<Integer, Color> given = new HashMap<>();
    List<Integer> places =
        IntStream.range(0, ranks.size()).boxed().sorted(Comparator.comparing(ranks::get)).toList();
    for (int place : places) {
      Color own = series.get(ranks.get(place) % series.size());
      if (free.remove(own)) {
        given.put(place, own);
      }
    }
    Iterator<Color> spare = free.iterator();
    return IntStream.range(0, ranks.size())
        .mapToObj(
            place -> given.computeIfAbsent(place, none -> spare.hasNext() ? spare.next() : neutral))
        .toList();
  }

  /** From the least amount to the most. They differ in lightness, so they also print in grey. */
  List<Color> heat() {
    return Arrays.stream(isDark() ? DARK_HEAT : LIGHT_HEAT).mapToObj(Color::new).toList();
  }

  /** {@code share} of the way from one colour to another. */
  public static Color mix(Color from, Color to, double share) {
    return new Color(
        (int) (from.getRed() + (to.getRed() - from.getRed()) * share),
        (int) (from.getGreen() + (to.getGreen() - from.getGreen()) * share),
        (int) (from.getBlue() + (to.getBlue() - from.getBlue()) * share));
  }

  public static Color translucent(Color color, int alpha) {
    return new Color(color.getRed(), color.getGreen(), color.getBlue(), alpha);
  }
}
