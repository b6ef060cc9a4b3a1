package org.nightjar.desktop.record;

import java.util.ArrayList;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JComponent;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.api.WorkspaceView;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.workspace.OpenRecording;
import org.nightjar.recording.common.Sizes;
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
    stop.addActionListener(event -> stop.setEnabled(!model.stopRecording()));
    List<OpenRecording> followed = new ArrayList<>();
    model.on(
        WorkspaceModel.Change.DATA,
        () -> {
          List<OpenRecording> running =
              model.data().recordings().stream().filter(OpenRecording::isRunning).toList();
          for (OpenRecording recording : followed) {
            if (!running.contains(recording)) {
              model.tell("The recording has ended: " + describe(recording));
              stop.setEnabled(true);
            }
          }
          followed.clear();
          followed.addAll(running);
          running.forEach(recording -> model.tell("Recording: " + describe(recording)));
          stop.setVisible(!running.isEmpty());
        });
    return stop;
  }

  private static String describe(OpenRecording recording) {
    return Sizes.format(recording.bytes()) + " in " + recording.folder();
  }
}
