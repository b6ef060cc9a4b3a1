package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;

/** Sentences above the views, shown one at a time until dismissed. */
final class Notices extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_REMEDY = 80;

  private record Notice(String sentence, boolean warns, String remedy, Runnable action) {}

  private final transient Deque<Notice> waiting = new ArrayDeque<>();
  private final JTextArea text = Widgets.paragraph("");
  private final JButton remedy = Widgets.plain(new JButton());
  private final JButton next = Widgets.flatButton("", null, this::dismiss);

  private final JButton dismissAll = Widgets.flatButton("Dismiss All", null, this::dismissAll);

  Notices() {
    super(new BorderLayout(12, 0));
    setBorder(BorderFactory.createEmptyBorder(3, 14, 3, 0));
    text.setName("notice");
    text.setBorder(BorderFactory.createEmptyBorder(4, 0, 4, 0));
    remedy.setName("remedy");
    remedy.addActionListener(event -> dismiss().action.run());
    Widgets.styled(remedy, "font: bold");
    next.setName("dismiss");
    add(text, BorderLayout.CENTER);
    add(Widgets.row(8, remedy, next, dismissAll), BorderLayout.EAST);
    setVisible(false);
  }

  void add(String sentence, boolean warns) {
    waiting.removeIf(each -> !each.warns);
    if (waiting.stream().noneMatch(each -> each.sentence.equals(sentence))) {
      waiting.add(new Notice(sentence, warns, "", () -> {}));
    }
    showFirst();
  }

  /** Shows a problem ahead of the other notices, with a button that mends it. */
  void offer(String problem, String remedyText, Runnable action) {
    waiting.removeIf(each -> !each.warns || each.sentence.equals(problem));
    waiting.push(new Notice(problem, /* warns= */ true, remedyText, action));
    showFirst();
  }

  private Notice dismiss() {
    Notice first = waiting.remove();
    showFirst();
    return first;
  }

  private void dismissAll() {
    waiting.clear();
    showFirst();
  }

  private void showFirst() {
    Notice first = waiting.peek();
    setVisible(first != null);
    if (first != null) {
      text.setText(PlainText.escape(first.sentence));
      remedy.setText(Widgets.shortened(first.remedy, LONGEST_REMEDY));
      remedy.setToolTipText(" " + PlainText.escape(first.remedy));
      remedy.setVisible(!first.remedy.isEmpty());
      dismissAll.setVisible(waiting.size() > 1);
      next.setText(waiting.size() > 1 ? "Next (" + (waiting.size() - 1) + " more)" : "Dismiss");
      Widgets.styled(
          this,
          "background: mix(" + (first.warns ? "#e69f00" : "#2f86d6") + ", $Panel.background, 18%)");
    }
  }
}
