package org.nightjar.desktop.widgets;

import java.awt.Component;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.util.Arrays;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.Scrollable;
import javax.swing.SwingUtilities;

/** Parts one above the other, each as wide as the whole, so that text wraps in a scroll pane. */
public final class Stacked extends JPanel implements Scrollable {
  private static final long serialVersionUID = 1;
  private static final int SCROLL_STEP = 16;

  private int laidOutWidth;

  public Stacked(JComponent... parts) {
    super(null);
    Arrays.stream(parts).forEach(this::add);
  }

  @Override
  public void doLayout() {
    int y = getInsets().top;
    for (Component part : getComponents()) {
      int height = heightOf(part);
      part.setBounds(getInsets().left, y, innerWidth(), height);
      y += height;
    }
    if (getWidth() != laidOutWidth) {
      // The height that was asked for belonged to the former width.
      laidOutWidth = getWidth();
      SwingUtilities.invokeLater(this::revalidate);
    }
  }

  @Override
  public Dimension getPreferredSize() {
    int height = Arrays.stream(getComponents()).mapToInt(this::heightOf).sum();
    return new Dimension(0, getInsets().top + height + getInsets().bottom);
  }

  /** Wrapped text knows its height only once it has a width. */
  private int heightOf(Component part) {
    if (innerWidth() > 0 && part.getWidth() != innerWidth()) {
      part.setSize(innerWidth(), Math.max(1, part.getHeight()));
    }
    return part.isVisible() ? part.getPreferredSize().height : 0;
  }

  private int innerWidth() {
    return getWidth() - getInsets().left - getInsets().right;
  }

  @Override
  public Dimension getPreferredScrollableViewportSize() {
    return getPreferredSize();
  }

  @Override
  public int getScrollableUnitIncrement(Rectangle visible, int orientation, int direction) {
    return SCROLL_STEP;
  }

  @Override
  public int getScrollableBlockIncrement(Rectangle visible, int orientation, int direction) {
    return visible.height;
  }

  @Override
  public boolean getScrollableTracksViewportWidth() {
    return true;
  }

  @Override
  public boolean getScrollableTracksViewportHeight() {
    return getParent() != null && getParent().getHeight() > getPreferredSize().height;
  }
}
