package org.nightjar.desktop.shell;

import java.util.Optional;
import javax.swing.JPopupMenu;
import javax.swing.KeyStroke;
import org.nightjar.desktop.api.BookmarkDialog;
import org.nightjar.desktop.api.Bookmarks;
import org.nightjar.desktop.api.History;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.Reveal;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.CardList;
import org.nightjar.desktop.widgets.Section;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.saved.Bookmark;
import org.nightjar.engine.time.TimeRange;

/** Lists a workspace's bookmarks, once it has any. */
final class BookmarksPanel extends Section {
  private static final long serialVersionUID = 1;

  private final transient WorkspaceModel model;
  private final transient Bookmarks bookmarks;
  private final CardList<Bookmark> list;

  BookmarksPanel(WorkspaceModel model) {
    super("Bookmarks");
    this.model = model;
    bookmarks = Bookmarks.of(model);
    list = new CardList<>("bookmarks", this::card, this::goTo, this::fillMenu);
    Widgets.bind(list, "DELETE", () -> list.current().ifPresent(bookmarks::remove));
    setContent(list);
    bookmarks.onChange(this::update);
    model.on(WorkspaceModel.Change.DISPLAY_ZONE, this::update);
    model.on(WorkspaceModel.Change.SELECTION, this::update);
    model.on(WorkspaceModel.Change.DATA, this::update);
    update();
  }

  private void update() {
    list.show(
        bookmarks.all(),
        bookmarks.all().stream()
            .filter(each -> model.selection().equals(Optional.of(each.when())))
            .findAny());
    setVisible(!bookmarks.all().isEmpty());
    revalidate();
  }

  private CardList.Card card(Bookmark bookmark) {
    return new CardList.Card(
        bookmark.note().isEmpty() ? "No note" : bookmark.note(),
        model.when(bookmark.when()),
        "",
        Widgets.theme().accent(),
        /* faint= */ bookmark.note().isEmpty());
  }

  private void goTo(Bookmark bookmark) {
    TimeRange when = bookmark.when();
    History.of(model)
        .step(
            () -> {
              Reveal.range(model, when);
              model.select(when);
              if (when.isEmpty()) {
                Links.of(model).follow(new Link.LogsAround(when.start()));
              }
            });
  }

  private void fillMenu(JPopupMenu menu, Bookmark bookmark) {
    menu.add(Widgets.menuItem("Edit Note…", () -> BookmarkDialog.ask(model, bookmark.when())));
    menu.add(Widgets.menuItem("Remove", () -> bookmarks.remove(bookmark)))
        .setAccelerator(KeyStroke.getKeyStroke("DELETE"));
  }
}
