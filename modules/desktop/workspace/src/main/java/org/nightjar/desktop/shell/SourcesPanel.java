package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.swing.BorderFactory;
import javax.swing.Box;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Section;
import org.nightjar.desktop.widgets.Stacked;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.source.Source;

/** Lists a workspace's sources, and inputs that gave none. Files dropped here join it. */
final class SourcesPanel extends Section {
  private static final long serialVersionUID = 1;

  private final transient OpenWorkspace model;
  private final Stacked list = new Stacked();
  private transient List<Source> sources = List.of();
  private transient List<Path> unread = List.of();
  private transient List<SourceEntry> entries = List.of();

  SourcesPanel(OpenWorkspace model) {
    super("Sources");
    this.model = model;
    setName("sources");
    setTransferHandler(FileDrop.to(model::add));
    setControls(Widgets.faintLabel("Drop here to add"), Box.createHorizontalStrut(6));
    list.setBorder(BorderFactory.createEmptyBorder(0, 14, 4, 8));
    setContent(list);
    model.on(WorkspaceModel.Change.DATA, this::update);
  }

  private void update() {
    List<Source> now = model.data().sources(Source.class);
    Set<Path> read = new HashSet<>();
    now.forEach(source -> read.addAll(model.data().inputsOf(source)));
    model.data().recordings().forEach(recording -> read.add(recording.folder()));
    List<Path> nowUnread =
        model.setup().inputs().stream()
            .filter(input -> !now.isEmpty() && !read.contains(input))
            .toList();
    if (!now.equals(sources) || !nowUnread.equals(unread)) {
      sources = now;
      unread = nowUnread;
      entries = now.stream().map(source -> new SourceEntry(model, source)).toList();
      list.removeAll();
      entries.forEach(list::add);
      unread.forEach(input -> list.add(SourceEntry.ofUnread(model, input)));
      list.repaint();
    }
    entries.forEach(SourceEntry::update);
    revalidate();
  }
}
