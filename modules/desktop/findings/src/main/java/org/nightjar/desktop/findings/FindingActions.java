package org.nightjar.desktop.findings;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.findings.Sign;
import org.nightjar.engine.time.TimeText;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** What can be done with findings, from the menus and from their views. */
public final class FindingActions {
  private FindingActions() {}

  /** All by rank, those that are expected last. */
  static List<Finding> listed(Findings findings) {
    Set<String> expected = findings.expectedKeys();
    return findings.examination().stream()
        .flatMap(examination -> examination.findings().stream())
        .sorted(Comparator.comparing(finding -> expected.contains(finding.key())))
        .toList();
  }

  /** Goes round those that are not expected. */
  static void step(WorkspaceModel model, int by) {
    Findings findings = Findings.of(model);
    List<Finding> all = findings.all();
    if (all.isEmpty()) {
      model.tell("There is no finding to go to.");
      return;
    }
    int at = findings.chosen().map(all::indexOf).orElse(-1);
    findings.choose(all.get(Math.floorMod(at < 0 ? Math.min(by, 0) : at + by, all.size())));
  }

  static String expectingWords(boolean expected) {
    return expected ? "No Longer Expected" : "Mark as Expected";
  }

  static void copy(WorkspaceModel model, Finding finding) {
    ZoneId zone = model.displayZone();
    List<String> lines = new ArrayList<>();
    lines.add(
        TimeText.range(finding.range(), zone)
            + " "
            + TimeText.zone(zone)
            + ": "
            + finding.summary());
    for (Sign sign : finding.signs()) {
      lines.add("- " + sign.sentence());
      for (Evidence evidence : sign.evidence()) {
        lines.add("    " + evidence.label());
        if (evidence instanceof Evidence.OfThread thread) {
          thread.stack().forEach(frame -> lines.add("      " + frame));
        }
      }
    }
    Widgets.copy(String.join("\n", lines) + "\n");
    model.tell("Copied the finding.");
  }

  /** Goes to the next finding by rank. */
  @ActionID(category = "Nightjar", id = "org.nightjar.NextFinding")
  @ActionRegistration(displayName = "&Next Finding")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 5000, separatorBefore = 4990),
    @ActionReference(path = "Shortcuts", name = "F8")
  })
  public static final class Next implements ActionListener {
    private final WorkspaceModel model;

    public Next(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      step(model, 1);
    }
  }

  /** Goes to the previous finding by rank. */
  @ActionID(category = "Nightjar", id = "org.nightjar.PreviousFinding")
  @ActionRegistration(displayName = "&Previous Finding")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 5100),
    @ActionReference(path = "Shortcuts", name = "S-F8")
  })
  public static final class Previous implements ActionListener {
    private final WorkspaceModel model;

    public Previous(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      step(model, -1);
    }
  }
}
