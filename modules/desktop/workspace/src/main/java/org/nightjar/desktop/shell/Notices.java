package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.engine.export.PlainText;

/** Sentences above the views, shown one at a time until dismissed. */
final class Notices extends JPanel {
  private static final long serialVersionUID = 1;

  private record Notice(String sentence, boolean warns) {}

  private final transient Deque<Notice> waiting = new ArrayDeque<>();
  private final JTextArea text = Widgets.paragraph("");
  private final JButton next = Widgets.flatButton("", null, this::dismiss);

  Notices() {
    super(new BorderLayout(8, 0));
    setBorder(BorderFactory.createEmptyBorder(3, 14, 3, 8));
    text.setName("notice");
    text.setBorder(BorderFactory.createEmptyBorder(4, 0, 4, 0));
    add(text, BorderLayout.CENTER);
    add(Widgets.row(0, next), BorderLayout.EAST);
    setVisible(false);
  }

  void add(String sentence, boolean warns) {
    Notice notice = new Notice(PlainText.escape(sentence), warns);
    waiting.removeIf(each -> !each.warns);
    if (!waiting.contains(notice)) {
      waiting.add(notice);
    }
    showFirst();
  }

  private void dismiss() {
    waiting.poll();
    showFirst();
  }

  private void showFirst() {
    Notice first = waiting.peek();
    setVisible(first != null);
    if (first != null) {
      text.setText(first.sentence);
      next.setText(waiting.size() > 1 ? "Next (" + (waiting.size() - 1) + " more)" : "Dismiss");
      Widgets.styled(
          this,
          "background: mix(" + (first.warns ? "#e69f00" : "#2f86d6") + ", $Panel.background, 18%)");
    }
  }
}
