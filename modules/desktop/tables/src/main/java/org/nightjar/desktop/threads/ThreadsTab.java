package org.nightjar.desktop.threads;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.swing.JComponent;
import javax.swing.JPopupMenu;
import org.nightjar.desktop.api.Highlight;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.grid.TextPane;
import org.nightjar.desktop.threads.ThreadBar.Choice;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.threads.StackTable;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.threads.ThreadStory;
import org.nightjar.engine.threads.ThreadTable;

/** Threads or pools, ranked within the selection. Dumps without samples show as their stacks. */
final class ThreadsTab implements TableTab {
  private static final String FRAME = "\n    at ";

  private final TableHost host;
  private final WorkspaceModel model;
  private final ThreadBar bar;
  private final TextPane details = new TextPane("thread");
  private final Background<Optional<Details.Text>> telling;
  private final Background<Optional<ThreadSeries>> finding;
  private Optional<Details.Text> told = Optional.empty();

  ThreadsTab(TableHost host) {
    this.host = host;
    model = host.model();
    bar = new ThreadBar(host);
    telling = new Background<>(this::show, model::notice);
    finding = new Background<>(found -> found.ifPresent(this::goTo), model::notice);
    Links.of(model).serve(Link.Threads.class, link -> showLinked(link.threads()));
  }

  @Override
  public BrowsableTable table() {
    ThreadSet set = model.data().threads();
    Choice choice = bar.choice();
    return hasOnlyStacks()
        ? new StackTable(set.stacks(), stack -> stack.thread().matches(choice.text()))
        : new ThreadTable(set, choice.pooled(), choice.listed());
  }

  private boolean hasOnlyStacks() {
    ThreadSet set = model.data().threads();
    return set.threads().isEmpty() && !set.stacks().isEmpty();
  }

  @Override
  public String rowNoun() {
    return hasOnlyStacks() ? "stack" : bar.choice().pooled() ? "pool" : "thread";
  }

  @Override
  public Optional<JComponent> bar() {
    return Optional.of(bar);
  }

  @Override
  public boolean isFiltered() {
    return bar.choice().narrows();
  }

  @Override
  public void clearFilter() {
    bar.choose(new Choice(bar.choice().pooled(), "", Set.of()));
  }

  @Override
  public Runnable rememberFilter() {
    Choice choice = bar.choice();
    return () -> bar.choose(choice);
  }

  @Override
  public Optional<JComponent> detailsPane() {
    return Optional.of(details);
  }

  /** A live recording may bring new stacks for the same row. */
  @Override
  public void viewShown() {
    showDetails(host.place().flatMap(place -> place.view().details(place.row())));
  }

  @Override
  public void showDetails(Optional<Details> ofRow) {
    ZoneId zone = model.displayZone();
    telling.request(
        cancellation ->
            ofRow.map(
                each ->
                    each instanceof ThreadTable.Row row
                        ? ThreadStory.of(model.data(), row, zone)
                        : (Details.Text) each));
  }

  /** The same text again would lose the reader's place in it. */
  private void show(Optional<Details.Text> story) {
    if (!story.equals(told)) {
      told = story;
      // Frames that are broken over lines can no longer be read down the stack.
      details.setWrapping(story.filter(each -> each.text().contains(FRAME)).isEmpty());
      details.show(story, List.of());
    }
  }

  private static Optional<ThreadId> threadOf(Row row) {
    return row.view().details(row.number()).orElse(null) instanceof ThreadTable.Row thread
        ? Optional.of(thread.series().id())
        : Optional.empty();
  }

  @Override
  public List<Link> links(Row row) {
    return threadOf(row).stream()
        .filter(thread -> !thread.name().equals(ThreadId.EXITED))
        .<Link>map(thread -> new Link.ThreadLogs(List.of(thread)))
        .toList();
  }

  @Override
  public void fillRowMenu(JPopupMenu menu, Row row, Column column) {
    threadOf(row)
        .map(thread -> isHighlighted(thread) ? "Stop Highlighting" : "Highlight on Timeline")
        .ifPresent(title -> menu.add(Widgets.menuItem(title, () -> activate(row))));
  }

  @Override
  public void activate(Row row) {
    threadOf(row)
        .map(thread -> isHighlighted(thread) ? List.<ThreadId>of() : List.of(thread))
        .ifPresent(Highlight.of(model)::set);
  }

  private boolean isHighlighted(ThreadId thread) {
    return Highlight.of(model).threads().equals(List.of(thread));
  }

  private void showLinked(List<ThreadId> threads) {
    host.toFront();
    if (threads.size() > 1) {
      finding.cancel();
      bar.choose(new Choice(/* pooled= */ false, "", Set.copyOf(threads)));
    } else {
      finding.replace(cancellation -> model.data().threads().find(threads.get(0)));
    }
  }

  private void goTo(ThreadSeries series) {
    bar.choose(new Choice(series.members().size() > 1, "", Set.of()));
    long id = ThreadTable.idOf(series);
    host.goToId(
        id,
        () -> {
          model.select(null);
          host.goToId(id, () -> {});
        });
  }

  @Override
  public void close() {
    telling.cancel();
    finding.cancel();
  }
}
