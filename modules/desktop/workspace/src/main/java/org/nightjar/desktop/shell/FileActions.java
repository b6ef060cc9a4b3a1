package org.nightjar.desktop.shell;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.nio.file.Path;
import java.util.List;
import javax.swing.AbstractAction;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.source.ReadOptions;
import org.openide.LifecycleManager;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.util.actions.Presenter;

/** The File menu's ways of opening and closing. */
public final class FileActions {
  private static final String ICONS = "org/nightjar/desktop/shell/";

  private FileActions() {}

  /** Starts a new workspace. */
  @ActionID(category = "Nightjar", id = "org.nightjar.Open")
  @ActionRegistration(displayName = "&Open…", iconBase = ICONS + "open.svg")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 100),
    @ActionReference(path = "Nightjar/Toolbar", position = 100),
    @ActionReference(path = "Nightjar/Welcome", position = 100),
    @ActionReference(path = "Shortcuts", name = "D-O")
  })
  public static final class Open implements ActionListener {
    @Override
    public void actionPerformed(ActionEvent event) {
      Workspaces.get()
          .open(
              FileDialogs.chooseInputs("Open Captures, Logs, Recordings or a Workspace"),
              ReadOptions.DEFAULT);
    }
  }

  /** Joins files to the current workspace. */
  @ActionID(category = "Nightjar", id = "org.nightjar.Add")
  @ActionRegistration(displayName = "&Add…", iconBase = ICONS + "add.svg")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 200),
    @ActionReference(path = "Nightjar/Toolbar", position = 200),
    @ActionReference(path = "Shortcuts", name = "DS-O")
  })
  public static final class Add implements ActionListener {
    private final OpenWorkspace workspace;

    public Add(WorkspaceModel workspace) {
      this.workspace = (OpenWorkspace) workspace;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      List<Path> chosen = FileDialogs.chooseInputs("Add to This Workspace");
      if (!chosen.isEmpty()) {
        workspace.add(chosen);
      }
    }
  }

  /** A menu of the workspaces last opened. */
  @ActionID(category = "Nightjar", id = "org.nightjar.OpenRecent")
  @ActionRegistration(displayName = "Open Recent", lazy = false)
  @ActionReference(path = "Menu/NightjarFile", position = 300)
  public static final class OpenRecent extends AbstractAction implements Presenter.Menu {
    private static final long serialVersionUID = 1;

    @Override
    public JMenuItem getMenuPresenter() {
      JMenu menu = new JMenu("Open Recent");
      menu.getModel()
          .addChangeListener(
              event -> {
                if (!menu.isPopupMenuVisible()) {
                  fill(menu);
                }
              });
      fill(menu);
      return menu;
    }

    private static void fill(JMenu menu) {
      menu.removeAll();
      for (Inputs recent : InputsList.RECENT.load()) {
        JMenuItem item = Widgets.plain(new JMenuItem());
        item.setText(PlainText.escape(recent.title() + "   —   " + recent.place().getParent()));
        item.addActionListener(event -> WorkspaceTabs.open(recent));
        menu.add(item);
      }
      if (menu.getItemCount() == 0) {
        menu.add("Nothing yet").setEnabled(false);
      }
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      // Only its menu's items act.
    }
  }

  /** Opens the sample recording. */
  @ActionID(category = "Nightjar", id = "org.nightjar.OpenSample")
  @ActionRegistration(displayName = "Open &Sample")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 400),
    @ActionReference(path = "Nightjar/Welcome", position = 900)
  })
  public static final class OpenSample implements ActionListener {
    @Override
    public void actionPerformed(ActionEvent event) {
      Workspaces.get().open(Inputs.sample(), ReadOptions.DEFAULT);
    }
  }

  /** Gives the current workspace a file of the user's own. */
  @ActionID(category = "Nightjar", id = "org.nightjar.SaveWorkspaceAs")
  @ActionRegistration(displayName = "Sa&ve Workspace As…")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 500, separatorBefore = 450),
    @ActionReference(path = "Shortcuts", name = "DS-S")
  })
  public static final class Save implements ActionListener {
    private final WorkspaceTab tab;

    public Save(WorkspaceTab tab) {
      this.tab = tab;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      tab.saveAs();
    }
  }

  /** Sets the current workspace beside an earlier run. */
  @ActionID(category = "Nightjar", id = "org.nightjar.Compare")
  @ActionRegistration(displayName = "Compare &with Earlier Run…")
  @ActionReference(path = "Menu/NightjarFile", position = 600)
  public static final class Compare implements ActionListener {
    private final OpenWorkspace workspace;

    public Compare(WorkspaceModel workspace) {
      this.workspace = (OpenWorkspace) workspace;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      EarlierRun.of(workspace).ask();
    }
  }

  /** Closes the current workspace. */
  @ActionID(category = "Nightjar", id = "org.nightjar.Close")
  @ActionRegistration(displayName = "&Close Workspace")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 9000, separatorBefore = 8900),
    @ActionReference(path = "Shortcuts", name = "D-W")
  })
  public static final class Close implements ActionListener {
    private final WorkspaceTab tab;

    public Close(WorkspaceTab tab) {
      this.tab = tab;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      tab.close();
    }
  }

  /** Ends the desktop. A recorder that it started goes on. */
  @ActionID(category = "Nightjar", id = "org.nightjar.Quit")
  @ActionRegistration(displayName = "&Quit")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 9100),
    @ActionReference(path = "Shortcuts", name = "D-Q")
  })
  public static final class Quit implements ActionListener {
    @Override
    public void actionPerformed(ActionEvent event) {
      LifecycleManager.getDefault().exit();
    }
  }
}
