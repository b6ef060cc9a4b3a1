package org.nightjar.desktop.grid;

import java.awt.Color;
import org.jspecify.annotations.Nullable;

/** A row's colours while it is not selected. Null is the theme's own. */
public record RowLook(@Nullable Color text, @Nullable Color background, boolean struckOut) {
  public static final RowLook PLAIN = new RowLook(null, null);

  public RowLook(@Nullable Color text, @Nullable Color background) {
    this(text, background, /* struckOut= */ false);
  }
}
