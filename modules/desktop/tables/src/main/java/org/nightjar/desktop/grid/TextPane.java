package org.nightjar.desktop.grid;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Mark;

/** Some text under its title. */
public final class TextPane extends JPanel {
  private static final long serialVersionUID = 1;

  private final JLabel title = Widgets.faintLabel(" ");
  private final JTextArea text;

  public TextPane(String name) {
    super(new BorderLayout());
    text = Widgets.monospaced(name);
    text.setLineWrap(true);
    text.setWrapStyleWord(true);
    title.setName(name + ".title");
    title.setBorder(BorderFactory.createEmptyBorder(4, 8, 4, 8));
    add(title, BorderLayout.NORTH);
    add(Widgets.scrolling(text), BorderLayout.CENTER);
  }

  public void setWrapping(boolean wrapping) {
    text.setLineWrap(wrapping);
  }

  /** Scrolls to the first mark. */
  public void show(Optional<Details.Text> details, List<Mark> marks) {
    title.setText(details.map(Details.Text::title).map(PlainText::escape).orElse(" "));
    title.setToolTipText(details.isEmpty() ? null : " " + title.getText());
    Widgets.showMarked(text, details.map(Details.Text::text).orElse(""), marks);
  }
}
