package org.nightjar.desktop.tables;

import java.awt.Dimension;
import java.awt.FlowLayout;
import java.util.List;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JPanel;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Widgets;

/** Where the current row leads, as links under its details. */
final class LinkStrip extends JPanel {
  private static final long serialVersionUID = 1;

  private final transient Links links;
  private final transient TableTab tab;
  private transient Optional<Row> row = Optional.empty();
  private transient List<Link> shown = List.of();

  LinkStrip(WorkspaceModel model, TableTab tab) {
    super(new FlowLayout(FlowLayout.LEFT, 10, 3));
    this.tab = tab;
    links = Links.of(model);
    setVisible(false);
  }

  /** Once it has had links it keeps its room, so that the rows do not jump. */
  void showFor(Optional<Row> current) {
    if (current.equals(row)) {
      return;
    }
    row = current;
    List<Link> usable =
        row.map(tab::links).orElse(List.of()).stream().filter(links::leadsSomewhere).toList();
    if (usable.equals(shown)) {
      return;
    }
    shown = usable;
    removeAll();
    for (Link link : usable) {
      JButton button = Widgets.link(link.title(), null, () -> links.follow(link));
      button.setName(link.title());
      add(button);
    }
    if (!isVisible()) {
      setPreferredSize(new Dimension(0, getPreferredSize().height));
      setVisible(true);
    }
    revalidate();
    repaint();
  }
}
