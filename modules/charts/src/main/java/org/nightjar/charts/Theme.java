package org.nightjar.charts;

import java.awt.Color;
import java.awt.Font;
import java.util.Arrays;
import java.util.List;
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
          0xffffff, 0x1f2430, 0x646c7a, 0xe6e8ec, 0xa3abb8, 0xd55e00, 0x0072b2, 0x009e73, 0xcc79a7,
          0xe69f00, 0x56b4e9, 0x6a51a3);
  public static final Theme DARK =
      of(
          0x26282b, 0xdfe3ea, 0x9aa3b2, 0x393c41, 0x6c7585, 0xff7f3f, 0x4aa3e8, 0x2fc79b, 0xe596c2,
          0xf0c040, 0x9fdcff, 0xa08be0);

  static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 12);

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
      case DEBUG, TRACE -> mix(neutral, background, level == Level.DEBUG ? 0.3 : 0.6);
      case NONE -> neutral;
    };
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
