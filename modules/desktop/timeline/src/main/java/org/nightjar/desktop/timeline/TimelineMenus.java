package org.nightjar.desktop.timeline;

import java.awt.Point;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import org.nightjar.charts.PanelChoice;
import org.nightjar.charts.PlacedPanel;
import org.nightjar.charts.Series;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.TimelineLayout;
import org.nightjar.charts.TimelineLayout.Presence;
import org.nightjar.desktop.api.BookmarkDialog;
import org.nightjar.desktop.api.Bookmarks;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.time.TimeRange;

/** The menu of tracks, and those of a right click on the timeline. */
record TimelineMenus(TimelineCanvas canvas, WorkspaceModel model) {
  private static final int LONGEST_NAME = 40;

  private TimelineState state() {
    return TimelineState.of(model);
  }

  JPopupMenu tracks() {
    JPopupMenu menu = new JPopupMenu();
    for (PanelChoice panel : canvas.choices()) {
      JCheckBoxMenuItem item = Widgets.plain(new JCheckBoxMenuItem());
      item.setText(Widgets.shortened(panel.title(), LONGEST_NAME));
      item.setSelected(panel.isShown());
      item.putClientProperty("CheckBoxMenuItem.doNotCloseOnMouseClick", true);
      item.addActionListener(
          event -> set(panel, item.isSelected() ? Presence.SHOWN : Presence.HIDDEN));
      menu.add(item);
    }
    separate(menu);
    offerAllSeries(menu);
    JMenuItem reset =
        Widgets.menuItem(
            "Reset Layout",
            () -> {
              state().resetSeries();
              state().change(layout -> TimelineLayout.DEFAULT);
            });
    reset.setEnabled(!state().layout().equals(TimelineLayout.DEFAULT));
    menu.add(reset);
    return menu;
  }

  JPopupMenu at(Painted painted, Point point) {
    JPopupMenu menu = new JPopupMenu();
    painted.markAt(point).ifPresent(mark -> addMarkItems(menu, mark));
    PanelStack.Row row = painted.stack().rowAt(point.y).orElse(null);
    if (row != null) {
      row.seriesAt(point).ifPresent(series -> addSeriesItems(menu, row.panel(), series));
    }
    if (menu.getComponentCount() > 0) {
      return menu;
    }
    addTimeItems(menu, painted.scale().timeAt(point.x));
    if (row != null) {
      separate(menu);
      addPanelItems(menu, row.panel().choice());
    }
    separate(menu);
    menu.add(Widgets.menuItem("Copy Chart", () -> ExportChart.copy(model)));
    menu.add(Widgets.menuItem("Export Chart…", () -> ExportChart.export(model)));
    return menu;
  }

  private void addMarkItems(JPopupMenu menu, TimeMark mark) {
    Findings findings = Findings.of(model);
    state()
        .findingOf(mark)
        .ifPresent(
            finding -> {
              boolean expected = findings.isExpected(finding);
              menu.add(Widgets.menuItem("Show Finding", () -> findings.choose(finding)));
              menu.add(
                  Widgets.menuItem(
                      expected ? "No Longer Expected" : "Mark as Expected",
                      () -> findings.setExpected(finding, !expected)));
            });
    Bookmarks bookmarks = Bookmarks.of(model);
    bookmarks.all().stream()
        .filter(each -> TimeMark.bookmark(each.when(), each.note()).equals(mark))
        .forEach(
            bookmark -> {
              menu.add(
                  Widgets.menuItem("Edit Bookmark…", () -> BookmarkDialog.ask(model, mark.when())));
              menu.add(Widgets.menuItem("Remove Bookmark", () -> bookmarks.remove(bookmark)));
            });
  }

  private void addSeriesItems(JPopupMenu menu, PlacedPanel panel, Series series) {
    if (!series.isHidden()) {
      menu.add(
          Widgets.menuItem(
              series.isHighlighted() ? "Stop Highlighting" : "Highlight",
              () -> state().toggleHighlight(panel, series, /* keepOthers= */ true)));
    }
    menu.add(
        Widgets.menuItem(
            series.isHidden() ? "Show" : "Hide",
            () -> state().change(layout -> layout.togglingHidden(series.id()))));
    offerAllSeries(menu);
    separate(menu);
    Links links = Links.of(model);
    if (!series.threads().isEmpty()) {
      links.offer(menu, new Link.Threads(series.threads()));
      links.offer(menu, new Link.ThreadLogs(series.threads()));
    }
    if (series.isServer()) {
      links.offer(menu, Link.Packets.ofServer(series.id().name()));
    }
    menu.add(Widgets.menuItem("Copy Name", () -> Widgets.copy(series.label())));
  }

  private void offerAllSeries(JPopupMenu menu) {
    if (!state().layout().equals(state().layout().withPlainSeries())) {
      menu.add(Widgets.menuItem("Show All Series Alike", state()::resetSeries));
    }
  }

  private void addTimeItems(JPopupMenu menu, long time) {
    TimeRange when =
        model.selection().filter(each -> each.contains(time)).orElse(new TimeRange(time, time));
    if (!when.isEmpty()) {
      menu.add(Widgets.menuItem("Zoom to Selection", () -> model.zoomTo(when)));
    }
    menu.add(
        Widgets.menuItem(
            when.isEmpty() ? "Bookmark This Time…" : "Bookmark Selection…",
            () -> BookmarkDialog.ask(model, when)));
    Links.of(model).offer(menu, new Link.LogsAround(time));
    Links.of(model).offer(menu, new Link.PacketsAround(time));
  }

  private void addPanelItems(JPopupMenu menu, PanelChoice panel) {
    if (panel.isCpu()) {
      JMenu cpu = new JMenu("CPU");
      CpuMenu.fill(cpu.getPopupMenu(), model);
      menu.add(cpu);
    }
    List<PanelChoice> shown = canvas.choices().stream().filter(PanelChoice::isShown).toList();
    int place = shown.indexOf(panel);
    if (place > 0) {
      menu.add(Widgets.menuItem("Move Up", () -> move(panel, shown.get(place - 1))));
    }
    if (place + 1 < shown.size()) {
      menu.add(Widgets.menuItem("Move Down", () -> move(panel, shown.get(place + 1))));
    }
    menu.add(Widgets.menuItem(panel.isPinned() ? "Unpin" : "Pin to Top", () -> togglePin(panel)));
    menu.add(Widgets.menuItem("Hide Track", () -> set(panel, Presence.HIDDEN)));
  }

  void togglePin(PanelChoice panel) {
    set(panel, panel.isPinned() ? Presence.SHOWN : Presence.PINNED);
  }

  /** Puts a panel in the place of another, and pins or unpins it to stay there. */
  void move(PanelChoice panel, PanelChoice target) {
    List<String> order = new ArrayList<>(canvas.choices().stream().map(PanelChoice::id).toList());
    int place = order.indexOf(target.id());
    if (place >= 0 && order.remove(panel.id())) {
      order.add(place, panel.id());
      state().change(layout -> layout.withOrder(order).with(panel.id(), target.presence()));
    }
  }

  private void set(PanelChoice panel, Presence presence) {
    state().change(layout -> layout.with(panel.id(), presence));
  }

  private static void separate(JPopupMenu menu) {
    if (menu.getComponentCount() > 0) {
      menu.addSeparator();
    }
  }
}
