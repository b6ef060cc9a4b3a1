package org.nightjar.desktop.timeline;

import java.awt.Image;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.nightjar.charts.ChartExport;
import org.nightjar.charts.ChartSettings;
import org.nightjar.desktop.api.Export;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.time.TimeRange;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** Takes the timeline, as it is on the screen, to a file or to the clipboard. */
public final class ExportChart {
  /** Asks for a file, and writes it. */
  @ActionID(category = "Nightjar", id = "org.nightjar.ExportChart")
  @ActionRegistration(
      displayName = "&Export Chart…",
      iconBase = "org/nightjar/desktop/timeline/export.svg")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 2000, separatorBefore = 1900),
    @ActionReference(path = "Nightjar/Toolbar", position = 400),
    @ActionReference(path = "Shortcuts", name = "D-E")
  })
  public static final class ToFile implements ActionListener {
    private final WorkspaceModel model;

    public ToFile(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      export(model);
    }
  }

  /** Copies it as an image. */
  @ActionID(category = "Nightjar", id = "org.nightjar.CopyChart")
  @ActionRegistration(displayName = "Cop&y Chart")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 2010),
    @ActionReference(path = "Shortcuts", name = "DS-C")
  })
  public static final class ToClipboard implements ActionListener {
    private final WorkspaceModel model;

    public ToClipboard(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      copy(model);
    }
  }

  private record CopiedImage(Image image) implements Transferable {
    @Override
    public DataFlavor[] getTransferDataFlavors() {
      return new DataFlavor[] {DataFlavor.imageFlavor};
    }

    @Override
    public boolean isDataFlavorSupported(DataFlavor flavor) {
      return DataFlavor.imageFlavor.equals(flavor);
    }

    @Override
    public Object getTransferData(DataFlavor flavor) throws UnsupportedFlavorException {
      if (!isDataFlavorSupported(flavor)) {
        throw new UnsupportedFlavorException(flavor);
      }
      return image;
    }
  }

  private static final String FAILED = "Cannot Export";

  private ExportChart() {}

  static void export(WorkspaceModel model) {
    TimeRange visible = visibleRange(model).orElse(null);
    if (visible == null) {
      return;
    }
    ExportOptions options = new ExportOptions(model);
    // Without an ending, so that the type that is chosen gives it one.
    String name =
        model.title().replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "") + "-chart";
    String[] endings =
        Arrays.stream(ChartExport.Kind.values())
            .map(ChartExport.Kind::ending)
            .toArray(String[]::new);
    Path file =
        FileDialogs.chooseOutput("Export Chart", name, options.form(), endings).orElse(null);
    if (file == null) {
      return;
    }
    ChartSettings settings = options.settings(visible);
    String title = options.title();
    ChartExport.Size size = options.size();
    Export.start(
        model,
        "Chart",
        file,
        export -> ChartExport.write(model.data(), settings, title, size, file, export));
  }

  static void copy(WorkspaceModel model) {
    ExportOptions usual = new ExportOptions(model);
    ChartSettings settings = visibleRange(model).map(usual::settings).orElse(null);
    if (settings == null) {
      return;
    }
    String title = usual.title();
    ChartExport.Size size = usual.size();
    new Background<Image>(
            image -> {
              Toolkit.getDefaultToolkit()
                  .getSystemClipboard()
                  .setContents(new CopiedImage(image), null);
              model.tell("Chart copied to the clipboard");
            },
            sentence -> Messages.show(FAILED, sentence))
        .request(cancellation -> ChartExport.image(model.data(), settings, title, size));
  }

  private static Optional<TimeRange> visibleRange(WorkspaceModel model) {
    if (model.visibleRange().isEmpty()) {
      Messages.show(FAILED, "There is nothing on the timeline to export.");
    }
    return model.visibleRange();
  }
}
