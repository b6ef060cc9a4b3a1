package org.nightjar.desktop.grid;

import java.awt.Color;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.widgets.Widgets;

/** A row's colours while it is not selected. Null is the theme's own. */
public record RowLook(@Nullable Color text, @Nullable Color background, boolean struckOut) {
  public static final RowLook PLAIN = new RowLook(null, null);

  public RowLook(@Nullable Color text, @Nullable Color background) {
    this(text, background, /* struckOut= */ false);
  }

  /** For a row that stands out: readable text of this hue, on a trace of it. */
  public static RowLook tinted(Color hue) {
    Theme theme = Widgets.theme();
    return new RowLook(
        Theme.mix(hue, theme.text(), theme.isDark() ? 0.45 : 0.12),
        Theme.mix(UIManager.getColor("Table.background"), hue, 0.07));
  }
}
