package org.nightjar.desktop.shell;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import org.nightjar.desktop.api.BookmarkDialog;
import org.nightjar.desktop.api.History;
import org.nightjar.desktop.api.WorkspaceModel;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** The View menu's history, bookmarks, room for the tables and display zone. */
public final class ViewActions {
  private ViewActions() {}

  /** Undoes a zoom, a selection or a link. */
  @ActionID(category = "Nightjar", id = "org.nightjar.Back")
  @ActionRegistration(displayName = "&Back")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 10),
    @ActionReference(path = "Shortcuts", name = "O-LEFT")
  })
  public static final class Back implements ActionListener {
    private final WorkspaceModel model;

    public Back(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      History.of(model).back();
    }
  }

  /** Undoes going back. */
  @ActionID(category = "Nightjar", id = "org.nightjar.Forward")
  @ActionRegistration(displayName = "&Forward")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 20, separatorAfter = 30),
    @ActionReference(path = "Shortcuts", name = "O-RIGHT")
  })
  public static final class Forward implements ActionListener {
    private final WorkspaceModel model;

    public Forward(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      History.of(model).forward();
    }
  }

  /** Marks the selection, or without one, the visible range. */
  @ActionID(category = "Nightjar", id = "org.nightjar.AddBookmark")
  @ActionRegistration(displayName = "Add Book&mark…")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 5200),
    @ActionReference(path = "Shortcuts", name = "D-B")
  })
  public static final class AddBookmark implements ActionListener {
    private final WorkspaceModel model;

    public AddBookmark(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      model
          .selection()
          .or(model::visibleRange)
          .ifPresentOrElse(
              range -> BookmarkDialog.ask(model, range),
              () -> model.tell("Nothing here has a time to mark."));
    }
  }

  /** Gives the tables the whole window, or takes it back. */
  @ActionID(category = "Nightjar", id = "org.nightjar.EnlargeTables")
  @ActionRegistration(displayName = "Enlarge or Restore &Tables")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 8925),
    @ActionReference(path = "Shortcuts", name = "F11")
  })
  public static final class EnlargeTables implements ActionListener {
    private final WorkspaceTab tab;

    public EnlargeTables(WorkspaceTab tab) {
      this.tab = tab;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      tab.enlargeOrRestoreTables();
    }
  }

  /** Chooses the zone in which times are shown. */
  @ActionID(category = "Nightjar", id = "org.nightjar.DisplayZone")
  @ActionRegistration(displayName = "Display &Zone…")
  @ActionReference(path = "Menu/NightjarView", position = 8950)
  public static final class DisplayZone implements ActionListener {
    private final OpenWorkspace model;

    public DisplayZone(WorkspaceModel model) {
      this.model = (OpenWorkspace) model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      ZoneList.askForDisplayZone(model);
    }
  }
}
