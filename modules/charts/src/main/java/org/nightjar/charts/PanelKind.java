package org.nightjar.charts;

import org.nightjar.engine.workspace.Workspace;

/** A kind of panel. To add one, implement this and list it in {@link Timeline}. */
interface PanelKind {
  /** Its height relative to other panels', or 0 if the workspace has nothing for it. */
  int weight(Workspace workspace);

  Panel fill(Workspace workspace, ChartSettings settings, int pixels);
}
