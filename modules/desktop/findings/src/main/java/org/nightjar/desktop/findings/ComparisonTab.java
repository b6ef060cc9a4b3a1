package org.nightjar.desktop.findings;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.nightjar.desktop.api.ComparedRun;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Stacked;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.compare.Comparison;
import org.nightjar.engine.compare.ComparisonTable;
import org.nightjar.engine.compare.Run;
import org.nightjar.engine.compare.Settings;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.time.TimeRange;

/** The workspace beside the compared run, under the verdict and the notes on how it was reached. */
final class ComparisonTab extends DifferenceTab {
  private final TableHost host;
  private final Background<Comparison> comparing = new Background<>(this::show, this::showFailure);
  private final JLabel summary = Widgets.styled(Widgets.label(""), "font: bold");
  private final JTextArea notes = Widgets.faint(Widgets.paragraph(""));
  private final JCheckBox byThread = new JCheckBox("By thread");
  private ComparisonTable table = ComparisonTable.ofRuns(List.of());
  private Set<String> expected = Set.of();
  private boolean wasGrowing;

  ComparisonTab(TableHost host) {
    super(host.model());
    this.host = host;
    summary.setName("comparison");
    notes.setName("comparisonNotes");
    byThread.setToolTipText("Compare the threads of a pool one by one");
    byThread.addActionListener(event -> compare());
    ComparedRun.of(model).onChange(this::compare);
    Findings.of(model).onChange(this::findingsChanged);
    Links.of(model).serve(Link.Comparison.class, link -> host.toFront());
    model.on(WorkspaceModel.Change.DATA, this::dataChanged);
    compare();
  }

  /** Comparing reads every log record, which is too much for each second of a live run. */
  private void dataChanged() {
    boolean growing = model.isLive() || model.isFollowing();
    if (!(growing && wasGrowing)) {
      compare();
    }
    wasGrowing = growing && (wasGrowing || !model.isLoading());
  }

  private void findingsChanged() {
    if (!expected.equals(Findings.of(model).expectedKeys())) {
      compare();
    }
  }

  private void compare() {
    comparing.cancel();
    expected = Findings.of(model).expectedKeys();
    show("Comparing…", "", ComparisonTable.ofRuns(List.of()));
    ComparedRun.Run other = ComparedRun.of(model).run().orElse(null);
    if (other != null && !model.isLoading()) {
      Run before = new Run(other.title(), other.data(), TimeRange.ALL);
      Run after = new Run(model.title(), model.data(), TimeRange.ALL);
      Settings settings =
          new Settings(byThread.isSelected(), Settings.USUAL_TOLERANCE, null, false, expected);
      comparing.request(cancellation -> Comparison.of(before, after, settings, cancellation));
    }
  }

  private void show(Comparison comparison) {
    show(
        (model.isCancelled() ? "Loaded only in part. " : "") + comparison.summary(),
        String.join(" ", comparison.notes()),
        comparison.table());
  }

  private void showFailure(String sentence) {
    show("The runs could not be compared.", sentence, table);
  }

  private void show(String verdict, String more, ComparisonTable rows) {
    summary.setText(PlainText.escape(verdict));
    notes.setText(PlainText.escape(more));
    table = rows;
    host.filterChanged();
  }

  @Override
  public BrowsableTable table() {
    return table;
  }

  @Override
  public String rowNoun() {
    return "value";
  }

  @Override
  public Optional<String> whyEmpty() {
    return Optional.of("");
  }

  @Override
  public Optional<JComponent> bar() {
    JButton stop =
        Widgets.flatButton("Stop Comparing", null, () -> ComparedRun.of(model).set(null));
    stop.setName("stopComparing");
    JPanel top = new JPanel(new BorderLayout(12, 0));
    top.add(summary, BorderLayout.CENTER);
    top.add(Widgets.row(4, byThread, stop), BorderLayout.EAST);
    Stacked bar = new Stacked(top, notes);
    bar.setBorder(BorderFactory.createEmptyBorder(2, 8, 4, 4));
    return Optional.of(bar);
  }

  @Override
  public void close() {
    comparing.cancel();
  }
}
