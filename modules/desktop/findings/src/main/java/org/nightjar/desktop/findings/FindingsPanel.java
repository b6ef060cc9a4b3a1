package org.nightjar.desktop.findings;

import java.awt.Color;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JPopupMenu;
import javax.swing.JTextArea;
import javax.swing.Timer;
import org.nightjar.desktop.api.BookmarkDialog;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.LogPatterns;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.CardList;
import org.nightjar.desktop.widgets.Section;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.findings.Examination;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.findings.Severity;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogSource;

/** The findings by rank, those that are expected last, and what was and was not judged. */
final class FindingsPanel extends Section {
  private static final long serialVersionUID = 1;

  /** No line should end between a number and its unit. */
  private static final Pattern BEFORE_UNIT = Pattern.compile("(?<=\\d) (?=(ms|s|min|h)\\b)");

  private static final int PROGRESS_MILLIS = 500;

  private final transient WorkspaceModel model;
  private final transient Findings findings;
  private final JTextArea headline = paragraph("headline");
  private final JTextArea examined = Widgets.faint(paragraph("examined"));
  private final JTextArea unjudged = Widgets.faint(paragraph("unjudged"));
  private final CardList<Finding> list;
  private final JButton previous;
  private final JButton next;
  private final Timer ticking = new Timer(PROGRESS_MILLIS, event -> showProgress());

  FindingsPanel(WorkspaceModel model) {
    super("Findings");
    this.model = model;
    findings = Findings.of(model);
    list = new CardList<>("findings", this::card, findings::choose, this::fillMenu);
    previous =
        Widgets.flatButton(
            "↑", "Previous finding (Shift+F8)", () -> FindingActions.step(model, -1));
    next = Widgets.flatButton("↓", "Next finding (F8)", () -> FindingActions.step(model, 1));
    setControls(previous, next);
    setContent(headline, list, examined, unjudged);
    findings.onChange(this::update);
    model.on(WorkspaceModel.Change.DISPLAY_ZONE, this::update);
    model.on(WorkspaceModel.Change.CLOSED, ticking::stop);
    ticking.start();
    update();
  }

  private static JTextArea paragraph(String name) {
    JTextArea text = Widgets.paragraph("");
    text.setName(name);
    text.setFocusable(false);
    text.setBorder(BorderFactory.createEmptyBorder(2, 14, 6, 8));
    return text;
  }

  private void showProgress() {
    say(headline, progress());
  }

  /** Reading the log messages is nearly all of the work. */
  private String progress() {
    if (model.isLoading()) {
      return "Waiting for the index…";
    }
    double read = LogPatterns.of(model).progress(model.data().sources(LogSource.class));
    return read < 1 ? "Examining the logs: " + (int) (100 * read) + "%" : "Examining…";
  }

  void showFailure(String sentence) {
    ticking.stop();
    say(headline, "This could not be examined. " + sentence);
  }

  private void update() {
    Optional<Examination> examination = findings.examination();
    if (examination.isPresent()) {
      ticking.stop();
    }
    say(
        headline,
        examination
            .map(
                each ->
                    each.headline(findings.expectedKeys())
                        + (model.isCancelled()
                            ? " Loading was stopped, so this is of a part only."
                            : ""))
            .orElseGet(this::progress));
    list.show(FindingActions.listed(findings), findings.chosen());
    List<String> seen = examination.map(Examination::examined).orElse(List.of());
    say(examined, seen.isEmpty() ? "" : "Examined: " + String.join(", ", seen) + ".");
    List<String> left = examination.map(Examination::unjudged).orElse(List.of());
    say(unjudged, left.isEmpty() ? "" : "Not judged:", left);
    previous.setVisible(findings.all().size() > 1);
    next.setVisible(findings.all().size() > 1);
    revalidate();
  }

  private static void say(JTextArea area, String text) {
    say(area, text, List.of());
  }

  private static void say(JTextArea area, String text, List<String> points) {
    String lines =
        Stream.concat(Stream.of(text), points.stream().map(point -> "• " + point))
            .map(PlainText::escape)
            .collect(Collectors.joining("\n"));
    area.setText(BEFORE_UNIT.matcher(lines).replaceAll("\u00a0"));
    area.setVisible(!text.isEmpty());
  }

  private CardList.Card card(Finding finding) {
    boolean expected = findings.isExpected(finding);
    int more = finding.signs().size() - 1;
    return new CardList.Card(
        finding.kind().label() + (expected ? " (expected)" : ""),
        model.when(finding.range()) + (more == 0 ? "" : ", " + Plurals.count(more + 1, "sign")),
        finding.subject().isBlank() ? finding.summary() : finding.subject(),
        expected ? Widgets.theme().neutral() : colorOf(finding.severity()),
        expected);
  }

  private static Color colorOf(Severity severity) {
    return Widgets.theme()
        .level(
            switch (severity) {
              case HIGH -> Level.ERROR;
              case MEDIUM -> Level.WARN;
              case LOW -> Level.INFO;
            });
  }

  private void fillMenu(JPopupMenu menu, Finding finding) {
    boolean expected = findings.isExpected(finding);
    menu.add(
        Widgets.menuItem(
            FindingActions.expectingWords(expected),
            () -> findings.setExpected(finding, !expected)));
    menu.add(Widgets.menuItem("Bookmark…", () -> BookmarkDialog.ask(model, finding.range())));
    menu.add(Widgets.menuItem("Copy", () -> FindingActions.copy(model, finding)));
    if (!findings.expectedKeys().isEmpty()) {
      menu.addSeparator();
      menu.add(Widgets.menuItem("Export Expected Findings…", () -> Exports.expected(model)));
    }
  }
}
