package org.nightjar.desktop.findings;

import java.util.List;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.compare.Difference;
import org.nightjar.engine.compare.Subject;
import org.nightjar.engine.logs.Level;

/** A table whose rows each set one value beside another, and lead to what they are about. */
abstract class DifferenceTab implements TableTab {
  final WorkspaceModel model;

  DifferenceTab(WorkspaceModel model) {
    this.model = model;
  }

  @Override
  public final boolean isNarrowedBySelection() {
    return false;
  }

  @Override
  public final List<Link> links(Row row) {
    Subject subject = differenceIn(row).subject();
    return switch (subject.kind()) {
      case POOL, THREAD, FINDING ->
          subject.threads().isEmpty()
              ? List.of()
              : List.of(
                  new Link.Threads(subject.threads()), new Link.ThreadLogs(subject.threads()));
      case SERVER, PORT -> List.of(Link.Packets.ofServer(subject.name()));
      case PATTERN -> List.of(new Link.PatternRecords(subject.name()));
      case PROCESS, LOG -> List.of();
    };
  }

  @Override
  public final void activate(Row row) {
    links(row).stream().findFirst().ifPresent(Links.of(model)::follow);
  }

  @Override
  public final RowLook look(Row row) {
    Theme theme = Widgets.theme();
    return switch (differenceIn(row).verdict()) {
      case REGRESSION -> RowLook.tinted(theme.level(Level.ERROR));
      case IMPROVEMENT -> RowLook.tinted(theme.accent());
      case HIGHER, LOWER -> RowLook.PLAIN;
      case UNSURE, WITH_LOAD, RARE, SAME -> new RowLook(theme.faintText(), null);
    };
  }

  /** The rows are a list in memory, so this reads no file. */
  private static Difference differenceIn(Row row) {
    return (Difference) row.view().details(row.number()).orElseThrow();
  }
}
