package org.nightjar.desktop.record;

import javax.swing.JButton;
import javax.swing.JComponent;
import org.nightjar.desktop.api.Messages;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.api.WorkspaceView;
import org.nightjar.engine.InputException;
import org.nightjar.engine.workspace.OpenRecording;
import org.openide.util.lookup.ServiceProvider;

/** Shows in the toolbar that a workspace is being recorded, with the way to stop that. */
@ServiceProvider(service = WorkspaceView.class)
public final class LiveControls implements WorkspaceView {
  @Override
  public Place place() {
    return Place.TOOLBAR;
  }

  @Override
  public JComponent create(WorkspaceModel model) {
    JButton stop =
        Widgets.styled(
            new JButton("Stop Recording"),
            "background: #cf2e2e; foreground: #fff; borderColor: #cf2e2e; focusedBackground: #cf2e2e; font: bold");
    stop.setName("stop");
    stop.setVisible(false);
    stop.addActionListener(event -> stop(model, stop));
    model.on(
        WorkspaceModel.Change.DATA,
        () -> {
          if (stop.isVisible() && !model.isLive()) {
            model.tell("The recording has ended.");
            stop.setEnabled(true);
          }
          stop.setVisible(model.isLive());
        });
    return stop;
  }

  private static void stop(WorkspaceModel model, JButton button) {
    try {
      model.data().recordings().forEach(OpenRecording::requestStop);
      button.setEnabled(false);
    } catch (InputException e) {
      Messages.show("Cannot Stop", Messages.sentence(e));
    }
  }
}
