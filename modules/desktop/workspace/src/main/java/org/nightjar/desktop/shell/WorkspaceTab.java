package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.api.WorkspaceView;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.Lookup;
import org.openide.util.lookup.Lookups;

/** The frame of one workspace: toolbar, sources, the registered views and the status line. */
public final class WorkspaceTab extends Tab implements OpenWorkspace.Host {
  private static final long serialVersionUID = 1;

  private final transient OpenWorkspace model;
  private final Notices notices = new Notices();
  private final StatusLine status;
  private final transient TableRoom tableRoom;
  private transient Autosave autosave;
  private boolean opened;
  private boolean painted;
  private boolean replaced;

  WorkspaceTab(Setup setup, Autosave autosave) {
    model = new OpenWorkspace(setup, this);
    saveTo(autosave);
    model.saved().onChange(this::save);
    model.on(WorkspaceModel.Change.DATA, new AlignmentOffer(model, notices)::lookOnceLoaded);
    model.on(WorkspaceModel.Change.DATA, EarlierRun.of(model)::restoreOnceLoaded);
    status = new StatusLine(model);
    associateLookup(Lookups.fixed(model, this));
    showTitle();
    if (inputs().isSample()) {
      notices.add(
          "This sample is a real recording of a demo service that stalls. Click its finding on the left, or drag across the timeline; then open or record your own.",
          false);
    }

    JSplitPane main =
        new TimelineSplit(
            model, view(WorkspaceView.Place.TIMELINE), view(WorkspaceView.Place.TABLES));
    JSplitPane views = Sidebar.beside(main, model, view(WorkspaceView.Place.SIDEBAR));
    tableRoom = new TableRoom(List.of(views, main));
    JPanel top = new JPanel(new BorderLayout());
    top.add(new WorkspaceToolbar(model, views(WorkspaceView.Place.TOOLBAR)), BorderLayout.NORTH);
    top.add(notices, BorderLayout.SOUTH);
    add(top, BorderLayout.NORTH);
    add(views, BorderLayout.CENTER);
    add(status, BorderLayout.SOUTH);
    registerKeyboardAction(
        event -> model.select(null),
        KeyStroke.getKeyStroke("ESCAPE"),
        WHEN_ANCESTOR_OF_FOCUSED_COMPONENT);
    model.start();
  }

  private List<JComponent> views(WorkspaceView.Place place) {
    return Lookup.getDefault().lookupAll(WorkspaceView.class).stream()
        .filter(view -> view.place() == place)
        .map(view -> view.create(model))
        .toList();
  }

  private JComponent view(WorkspaceView.Place place) {
    return views(place).get(0);
  }

  Inputs inputs() {
    return new Inputs(model.setup().inputs(), autosave.file());
  }

  @Override
  public String title() {
    return inputs().title();
  }

  private void saveTo(Autosave wanted) {
    autosave = wanted;
    wanted.onFailure(this::savingFailed);
  }

  /** What cannot go to the user's file is kept among the settings, and listed as recent. */
  private void savingFailed(String sentence) {
    if (inputs().name().isEmpty()) {
      notices.offer("Changes are not being saved. " + sentence, "Save As…", this::saveAs);
      return;
    }
    saveTo(new Autosave(UnnamedFiles.fresh(), null));
    inputsChanged();
    notices.offer(
        sentence + " Your changes are kept in a copy, under Open Recent.",
        "Save As…",
        this::saveAs);
  }

  /** Not before its inputs have opened, so that a failure to open them leaves no trace. */
  private void save() {
    if (opened && !replaced) {
      autosave.save(model.setup());
    }
  }

  void saveAs() {
    SaveAs.ask(
        model,
        inputs().place(),
        named -> {
          saveTo(named);
          inputsChanged();
          tell("Saved as " + named.file() + ". From now on it saves itself there.");
        });
  }

  void enlargeOrRestoreTables() {
    tell(tableRoom.toggle() ? "F11 brings back the timeline and the sidebar." : "");
  }

  boolean isLive() {
    return inputs().paths().stream().anyMatch(Workspace::isBeingRecorded);
  }

  @Override
  public void reopen(Setup setup) {
    int position = getTabPosition();
    replaced = true;
    close();
    WorkspaceTab again = new WorkspaceTab(setup, autosave);
    again.openAtTabPosition(position);
    again.requestActive();
  }

  /** A recorder must not go on unseen by accident, filling the disk. */
  @Override
  public boolean canClose() {
    if (replaced || !isLive()) {
      return true;
    }
    String[] answers = {"Stop Recording", "Keep Recording", "Cancel"};
    JLabel question =
        Widgets.label("The recorder is still writing to " + PlainText.escape(model.title()) + ".");
    int answer =
        JOptionPane.showOptionDialog(
            Widgets.mainWindow(),
            question,
            "Close Workspace",
            JOptionPane.DEFAULT_OPTION,
            JOptionPane.QUESTION_MESSAGE,
            null,
            answers,
            answers[0]);
    return answer == 1 || (answer == 0 && model.stopRecording());
  }

  private void showTitle() {
    String title = PlainText.escape(model.title()) + (inputs().isSample() ? " (sample)" : "");
    // With a space first, Swing never takes a file's name for HTML.
    setDisplayName(title.startsWith("<") ? " " + title : title);
    setToolTipText(" " + PlainText.escape(inputs().place().toString()));
  }

  @Override
  String windowTitle() {
    return painted ? getDisplayName() + " — Nightjar" : "Nightjar";
  }

  @Override
  protected void componentClosed() {
    model.close();
    SwingUtilities.invokeLater(WorkspaceTabs::changed);
  }

  @Override
  public void inputsChanged() {
    opened = true;
    save();
    showTitle();
    updateWindowTitle();
    if (!inputs().isSample()) {
      InputsList.RECENT.touch(inputs());
    }
    WorkspaceTabs.changed();
  }

  @Override
  public void abandon() {
    close();
  }

  @Override
  public void notice(String sentence) {
    notices.add(sentence, true);
  }

  @Override
  public void tell(String sentence) {
    status.tell(sentence);
  }

  @Override
  public void rowsPainted() {
    if (!painted) {
      painted = true;
      updateWindowTitle();
    }
  }
}
