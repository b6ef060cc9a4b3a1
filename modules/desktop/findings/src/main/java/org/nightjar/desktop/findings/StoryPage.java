package org.nightjar.desktop.findings;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Graphics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTextArea;
import org.nightjar.desktop.api.BookmarkDialog;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Stacked;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.findings.Sign;

/** One finding in full: its sentence, each sign with links to its evidence, and the stacks. */
final class StoryPage extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_LABEL = 60;

  private final transient WorkspaceModel model;
  private final JLabel title = Widgets.styled(Widgets.label(""), "font: bold +2");
  private final JLabel when = Widgets.faintLabel("");
  private final JButton expect =
      Widgets.flatButton(
          "",
          "Leaves its like out of the count and the report, also on other nights",
          this::toggleExpected);
  private final Stacked story = new Stacked();
  private final JTextArea stacks = Widgets.monospaced("stack");
  private final JScrollPane stackPane = Widgets.scrolling(stacks);
  private final JSplitPane split;

  StoryPage(WorkspaceModel model) {
    super(new BorderLayout());
    this.model = model;
    title.setName("findingTitle");
    expect.setName("expect");
    JPanel bar = new JPanel(new BorderLayout(12, 0));
    bar.setBorder(BorderFactory.createEmptyBorder(4, 12, 4, 4));
    bar.add(title, BorderLayout.WEST);
    bar.add(when, BorderLayout.CENTER);
    bar.add(
        Widgets.row(
            4,
            expect,
            Widgets.flatButton(
                "Bookmark…",
                null,
                () -> chosen().ifPresent(each -> BookmarkDialog.ask(model, each.range()))),
            Widgets.flatButton(
                "Copy",
                "Copy it as text",
                () -> chosen().ifPresent(each -> FindingActions.copy(model, each)))),
        BorderLayout.EAST);
    story.setBorder(BorderFactory.createEmptyBorder(8, 12, 8, 12));
    Widgets.styled(story, "background: $Table.background");
    split = Widgets.split(JSplitPane.HORIZONTAL_SPLIT, Widgets.scrolling(story), stackPane, 0.62);
    add(bar, BorderLayout.NORTH);
    add(split, BorderLayout.CENTER);
  }

  @Override
  protected void paintChildren(Graphics graphics) {
    super.paintChildren(graphics);
    model.rowsPainted();
  }

  private Optional<Finding> chosen() {
    return Findings.of(model).chosen();
  }

  private void toggleExpected() {
    Findings findings = Findings.of(model);
    chosen().ifPresent(finding -> findings.setExpected(finding, !findings.isExpected(finding)));
  }

  void show(Finding finding) {
    title.setText(finding.kind().label());
    when.setText(
        model.when(finding.range())
            + (finding.ongoing() ? ", to the end" : "")
            + "  ·  "
            + finding.severity().word()
            + " severity");
    expect.setText(FindingActions.expectingWords(Findings.of(model).isExpected(finding)));
    story.removeAll();
    JTextArea summary = Widgets.paragraph(PlainText.escape(finding.summary()));
    summary.setName("summary");
    story.add(summary);
    finding.signs().forEach(sign -> addSign(sign, finding));
    story.revalidate();
    story.repaint();
    showStacks();
  }

  /** A heading with the links to its evidence, over its sentence. */
  private void addSign(Sign sign, Finding finding) {
    List<Component> heading = new ArrayList<>();
    heading.add(Widgets.styled(Widgets.label(sign.kind().label()), "font: bold"));
    heading.add(Widgets.faintLabel(model.when(sign.range())));
    List<Component> below = new ArrayList<>();
    if (!finding.summary().startsWith(sign.sentence())) {
      below.add(Widgets.paragraph(PlainText.escape(sign.sentence())));
    }
    for (Evidence evidence : sign.evidence()) {
      List<Component> links =
          Link.to(evidence, sign.range()).stream()
              .filter(Links.of(model)::leadsSomewhere)
              .map(link -> button(link, evidence))
              .collect(Collectors.toList());
      // Among several of a kind, the links alone would not tell which is which.
      if (!links.isEmpty()
          && sign.evidence().stream().filter(evidence.getClass()::isInstance).count() > 1) {
        links.add(0, Widgets.faintLabel(Widgets.shortened(evidence.label(), LONGEST_LABEL)));
        below.add(line(links));
      } else {
        heading.addAll(links);
      }
    }
    story.add(Box.createVerticalStrut(8));
    story.add(line(heading));
    below.forEach(story::add);
  }

  private Component button(Link link, Evidence evidence) {
    // A sign may lead both to a server and to some of its packets.
    String text = evidence instanceof Evidence.OfServer ? "Show Server" : link.title();
    String tip = Widgets.shortened(evidence.label(), 2 * LONGEST_LABEL);
    JButton button = Widgets.link(text, tip, () -> Links.of(model).follow(link));
    button.setName(link.title());
    return button;
  }

  private static JComponent line(List<Component> parts) {
    JPanel line = new JPanel(new BorderLayout());
    line.setOpaque(false);
    line.add(Widgets.row(14, parts.toArray(Component[]::new)), BorderLayout.WEST);
    return line;
  }

  private void showStacks() {
    String text =
        Findings.of(model).evidence(Evidence.OfThread.class).stream()
            .filter(thread -> !thread.stack().isEmpty())
            .map(
                thread ->
                    Stream.concat(Stream.of(thread.label()), thread.stack().stream())
                        .map(PlainText::escape)
                        .collect(Collectors.joining("\n  ")))
            .collect(Collectors.joining("\n\n"));
    if (!text.equals(stacks.getText())) {
      Widgets.showMarked(stacks, text, List.of());
    }
    if (stackPane.isVisible() == text.isEmpty()) {
      stackPane.setVisible(!text.isEmpty());
      split.resetToPreferredSizes();
    }
  }
}
