package org.nightjar.desktop.widgets;

import java.util.logging.Level;
import java.util.logging.Logger;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.export.PlainText;

/** Telling the user that something failed. */
public final class Messages {
  private Messages() {}

  /** The sentence for a failure. A fault of Nightjar's own is also logged. Safe on any thread. */
  public static String sentence(Throwable failure) {
    if (!(failure instanceof InputException || failure instanceof UsageException)) {
      Logger.getLogger(Messages.class.getName()).log(Level.WARNING, "Unexpected failure", failure);
    }
    return FailureText.of(failure);
  }

  public static void show(String title, String sentence) {
    JTextArea text = Widgets.paragraph(PlainText.escape(sentence));
    text.setName("message");
    text.setColumns(42);
    // A wrapping text area knows its height only once it has a width.
    text.setSize(text.getPreferredSize());
    JOptionPane.showMessageDialog(Widgets.mainWindow(), text, title, JOptionPane.WARNING_MESSAGE);
  }
}
