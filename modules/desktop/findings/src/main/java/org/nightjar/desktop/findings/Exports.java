package org.nightjar.desktop.findings;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.nightjar.charts.TimeMark;
import org.nightjar.desktop.api.Bookmarks;
import org.nightjar.desktop.api.Export;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.LogPatterns;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.export.OutputFile;
import org.nightjar.report.Report;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** Writes what was found to files. */
public final class Exports {
  private Exports() {}

  static void expected(WorkspaceModel model) {
    Set<String> keys = Findings.of(model).expectedKeys();
    if (keys.isEmpty()) {
      Messages.show(
          "Nothing to Export", "No finding is marked as expected. Right-click one to mark it.");
      return;
    }
    String text = "# For nightjar findings --expected\n" + String.join("\n", keys) + "\n";
    FileDialogs.chooseOutput("Export Expected Findings", "expected", "txt")
        .ifPresent(
            file ->
                Export.start(
                    model,
                    "Expected findings",
                    file,
                    export ->
                        OutputFile.write(
                            file,
                            export,
                            out -> out.write(text.getBytes(StandardCharsets.UTF_8)))));
  }

  private static void report(WorkspaceModel model) {
    Findings findings = Findings.of(model);
    if (model.isLoading() || findings.examination().isEmpty()) {
      Messages.show("Not Ready", "The report can be written once the findings are listed.");
      return;
    }
    Report report =
        new Report(
            model.title() + (model.isCancelled() ? ", loaded only in part" : ""),
            model.data(),
            model.displayZone(),
            findings.examination().orElseThrow(),
            LogPatterns.of(model),
            findings.expectedKeys(),
            Bookmarks.of(model).all().stream()
                .map(each -> TimeMark.bookmark(each.when(), each.note()))
                .toList(),
            model.warnings());
    FileDialogs.chooseOutput("Export Report", "report", "html")
        .ifPresent(
            file -> Export.start(model, "Report", file, export -> report.write(file, export)));
  }

  /** Writes the page for the morning's mail. */
  @ActionID(category = "Nightjar", id = "org.nightjar.ExportReport")
  @ActionRegistration(
      displayName = "Export Re&port…",
      iconBase = "org/nightjar/desktop/findings/report.svg")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarFile", position = 2500),
    @ActionReference(path = "Nightjar/Toolbar", position = 450),
    @ActionReference(path = "Shortcuts", name = "DS-E")
  })
  public static final class HtmlReport implements ActionListener {
    private final WorkspaceModel model;

    public HtmlReport(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      report(model);
    }
  }

  /** Writes the keys of the expected findings, for a command to leave them out. */
  @ActionID(category = "Nightjar", id = "org.nightjar.ExportExpected")
  @ActionRegistration(displayName = "Export E&xpected Findings…")
  @ActionReference(path = "Menu/NightjarFile", position = 2600)
  public static final class ExpectedFindings implements ActionListener {
    private final WorkspaceModel model;

    public ExpectedFindings(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      expected(model);
    }
  }
}
