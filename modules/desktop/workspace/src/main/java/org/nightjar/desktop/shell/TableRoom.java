package org.nightjar.desktop.shell;

import java.util.List;
import javax.swing.JSplitPane;

/** Lends the tables the room of the sidebar and the timeline, which a small screen needs. */
final class TableRoom {
  private final List<JSplitPane> splits;
  private final int[] dividers;
  private boolean lent;

  /** The tables are in the second part of each split. */
  TableRoom(List<JSplitPane> splits) {
    this.splits = splits;
    this.dividers = new int[splits.size()];
  }

  /** Lends it or takes it back, and tells whether the tables have it now. */
  boolean toggle() {
    lent = !lent;
    for (int at = 0; at < dividers.length; at++) {
      JSplitPane split = splits.get(at);
      if (lent) {
        dividers[at] = split.getDividerLocation();
      }
      split.getLeftComponent().setVisible(!lent);
      split.setDividerLocation(lent ? 0 : dividers[at]);
    }
    return lent;
  }
}
