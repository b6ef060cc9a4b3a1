package org.nightjar.desktop.timeline;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.nio.file.Path;
import java.util.Optional;
import org.nightjar.charts.ChartExport;
import org.nightjar.charts.ChartSettings;
import org.nightjar.desktop.api.Background;
import org.nightjar.desktop.api.FileDialogs;
import org.nightjar.desktop.api.Messages;
import org.nightjar.desktop.api.WorkspaceModel;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** Writes the visible range of the timeline as a PNG. */
@ActionID(category = "Nightjar", id = "org.nightjar.ExportChart")
@ActionRegistration(
    displayName = "&Export Chart…",
    iconBase = "org/nightjar/desktop/timeline/export.svg")
@ActionReferences({
  @ActionReference(path = "Menu/NightjarFile", position = 2000, separatorBefore = 1900),
  @ActionReference(path = "Nightjar/Toolbar", position = 400),
  @ActionReference(path = "Shortcuts", name = "D-E")
})
public final class ExportChart implements ActionListener {
  private static final String FAILED = "Cannot Export";
  private static final double SCALE = 2;

  private final WorkspaceModel model;

  public ExportChart(WorkspaceModel model) {
    this.model = model;
  }

  @Override
  public void actionPerformed(ActionEvent event) {
    Optional<ChartSettings> settings =
        model.visibleRange().map(range -> TimelineView.settings(model, range));
    if (settings.isEmpty()) {
      Messages.show(FAILED, "There is nothing on the timeline to export.");
      return;
    }
    String title = model.title();
    FileDialogs.chooseOutput("Export Chart", title + ".png", "png")
        .ifPresent(
            file ->
                new Background<Path>(
                        written -> model.tell("Chart written to " + written),
                        sentence -> Messages.show(FAILED, sentence))
                    .request(
                        cancellation -> {
                          ChartExport.writePng(
                              model.data(),
                              settings.get(),
                              title,
                              ChartExport.Size.suiting(model.data(), settings.get(), SCALE),
                              file);
                          return file;
                        }));
  }
}
