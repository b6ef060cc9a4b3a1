package org.nightjar.desktop.shell;

import java.awt.FlowLayout;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.Timer;
import org.nightjar.desktop.api.Export;
import org.nightjar.desktop.api.RunningExports;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;

/** How far the oldest running export is, with its cancel. */
final class ExportProgress extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int REFRESH_MILLIS = 250;

  private final transient RunningExports exports;
  private final JLabel progress = Widgets.label("");
  private final JButton cancel;
  private final Timer refresh = new Timer(REFRESH_MILLIS, event -> update());

  ExportProgress(RunningExports exports) {
    super(new FlowLayout(FlowLayout.LEADING, 0, 0));
    this.exports = exports;
    cancel =
        Widgets.flatButton(
            "Cancel Export",
            "Stop writing, and leave the file as it was",
            () -> exports.oldest().ifPresent(Export::stop));
    progress.setName("exporting");
    cancel.setName("cancelExport");
    add(Widgets.row(8, progress, cancel));
    exports.onChange(this::update);
    setVisible(false);
  }

  private void update() {
    Optional<Export> export = exports.oldest();
    setVisible(export.isPresent());
    if (export.isPresent()) {
      progress.setText(PlainText.escape(export.get().progress()));
      cancel.setVisible(!export.get().requested());
      refresh.start();
    } else {
      refresh.stop();
    }
  }
}
