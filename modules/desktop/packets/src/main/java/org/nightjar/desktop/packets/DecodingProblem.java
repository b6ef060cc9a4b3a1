package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.packets.LoadedDecoding.Problem;

/** Says what is wrong with a definition or a rule, and shows the line. Hidden while nothing is. */
final class DecodingProblem extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int MOST_BEFORE_MARK = 70;
  private static final int LONGEST_LINE = 100;
  private static final int LONGEST_SENTENCE = 400;

  private final JTextArea sentence = Widgets.problem(Widgets.paragraph(""));
  private final JTextArea line;

  DecodingProblem(String name) {
    super(new BorderLayout(0, 3));
    sentence.setName(name);
    // Wrapped text knows its height only once it has been given its width.
    sentence.addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            sentence.revalidate();
          }
        });
    line = Widgets.monospaced(name + ".line");
    line.setLineWrap(false);
    line.setBorder(BorderFactory.createEmptyBorder(3, 6, 3, 6));
    add(sentence, BorderLayout.NORTH);
    add(line, BorderLayout.CENTER);
    show(List.of());
  }

  void show(String refusal) {
    show(List.of(new Problem(refusal, "", 0, false)));
  }

  /** The first, since the others often follow from it. */
  void show(List<Problem> problems) {
    Problem first = problems.isEmpty() ? new Problem("", "", 0, false) : problems.get(0);
    sentence.setText(
        Widgets.shortened(PlainText.escape(first.sentence()), LONGEST_SENTENCE)
            + (first.keptEarlier() ? " The last good version stays in use." : ""));
    line.setText(marked(first));
    line.setVisible(!first.line().isBlank());
    setVisible(!problems.isEmpty());
    revalidate();
  }

  private static String marked(Problem problem) {
    String text = problem.line().replace('\t', ' ');
    int before = Math.min(problem.column() - 1, text.length());
    int first = Math.max(0, before - MOST_BEFORE_MARK);
    String shown = Widgets.shortened(PlainText.escape(text.substring(first)), LONGEST_LINE);
    return before < 0 ? shown : shown + "\n" + " ".repeat(before - first) + "^";
  }
}
