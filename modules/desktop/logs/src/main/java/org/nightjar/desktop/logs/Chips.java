package org.nightjar.desktop.logs;

import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.Insets;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JPanel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.query.Rule;

/** The rules and charts in force. A click on one removes it. */
final class Chips extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int GAP = 4;
  private static final int MOST_PATTERNS = 3;

  private final transient LogView view;
  private final transient NumberCharts numbers;

  Chips(LogView view, NumberCharts numbers) {
    super(new FlowLayout(FlowLayout.LEFT, GAP, GAP));
    this.view = view;
    this.numbers = numbers;
    setName("chips");
    view.onChange(this::update);
    numbers.onChange(this::update);
    addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            revalidate();
          }
        });
    update();
  }

  private void update() {
    removeAll();
    for (Rule rule : view.rules()) {
      if (!(rule instanceof Rule.OfPattern)) {
        addChip(rule);
      }
    }
    addPatterns(/* hidden= */ false);
    addPatterns(/* hidden= */ true);
    numbers
        .all()
        .forEach(
            chart ->
                addChip(
                    "Chart of " + chart.measure().name(),
                    "Actions.Green",
                    () -> numbers.remove(chart)));
    setVisible(getComponentCount() > 0);
    revalidate();
    repaint();
  }

  private void addPatterns(boolean hidden) {
    List<Rule.OfPattern> rules =
        view.patternRules().stream().filter(rule -> rule.excludes() == hidden).toList();
    if (rules.size() <= MOST_PATTERNS) {
      rules.forEach(this::addChip);
    } else {
      addChip(
          (hidden ? "not " : "only ") + Plurals.count(rules.size(), "pattern"),
          colorOf(rules.get(0)),
          () -> view.remove(rules));
    }
  }

  private void addChip(Rule rule) {
    addChip(view.describe(rule), colorOf(rule), () -> view.remove(List.of(rule)));
  }

  private static String colorOf(Rule rule) {
    return rule.excludes() ? "Actions.Red" : "Actions.Blue";
  }

  private void addChip(String text, String color, Runnable remove) {
    JButton chip = Widgets.plain(new JButton());
    chip.setText(Widgets.shortened(text, 56) + "  ×");
    chip.setToolTipText("Remove: " + Widgets.shortened(text, 200));
    chip.setName("chip");
    chip.setMargin(new Insets(0, 10, 0, 8));
    chip.setRequestFocusEnabled(false);
    chip.addActionListener(event -> remove.run());
    add(
        Widgets.styled(
            chip,
            "arc: 999; borderWidth: 0; focusWidth: 0; font: -1; minimumHeight: 20; background: mix($"
                + color
                + ", $Panel.background, 20%)"));
  }

  /** As high as the lines that the chips wrap to. */
  @Override
  public Dimension getPreferredSize() {
    int lines = 1;
    int used = 0;
    int height = 0;
    for (int i = 0; i < getComponentCount(); i++) {
      Dimension chip = getComponent(i).getPreferredSize();
      if (used > 0 && getWidth() > 0 && used + chip.width > getWidth() - 2 * GAP) {
        lines++;
        used = 0;
      }
      used += chip.width + GAP;
      height = chip.height;
    }
    return new Dimension(0, lines * (height + GAP));
  }
}
