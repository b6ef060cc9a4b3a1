package org.nightjar.charts;

import java.util.List;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** A kind of panel. To add one, implement this and list it in {@link Panels}. */
interface PanelKind {
  /** What layouts and the command line call it. */
  String id();

  String title();

  /** Its height relative to other panels', or 0 if the workspace has nothing for it. */
  int weight(Workspace workspace);

  /** Whether it is shown, unless the user says otherwise, even where that crowds the others. */
  default boolean isEssential() {
    return true;
  }

  /** Those whose extents it marks. */
  List<? extends Source> sources(Workspace workspace);

  /** When, within their extents, its sources were not looking. */
  default List<TimeRange> gaps(Workspace workspace) {
    return List.of();
  }

  /** What a range without anything to draw has none of. */
  default String noun() {
    return "values";
  }

  Panel fill(PanelRequest request);
}
