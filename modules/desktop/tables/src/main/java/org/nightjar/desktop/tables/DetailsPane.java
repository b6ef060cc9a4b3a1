package org.nightjar.desktop.tables;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Insets;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.table.Details;

/** The whole of one row: a log record's text, or a packet's fields and bytes. */
final class DetailsPane extends JPanel {
  private static final long serialVersionUID = 1;

  private final CardLayout cards = new CardLayout();
  private final JLabel title = Widgets.faintLabel("");
  private final JTextArea text = monospaced("record");
  private final PacketDetails packet = new PacketDetails();

  DetailsPane() {
    setLayout(cards);
    text.setLineWrap(true);
    text.setWrapStyleWord(true);
    title.setBorder(BorderFactory.createEmptyBorder(4, 8, 4, 8));
    JPanel record = new JPanel(new BorderLayout());
    record.add(title, BorderLayout.NORTH);
    record.add(Widgets.scrolling(text), BorderLayout.CENTER);
    add(new JPanel(), "nothing");
    add(record, "text");
    add(packet, "fields");
  }

  static JTextArea monospaced(String name) {
    JTextArea area = new JTextArea();
    area.setName(name);
    area.setEditable(false);
    area.setTabSize(4);
    area.setMargin(new Insets(6, 8, 6, 8));
    return Widgets.styled(
        area,
        "font: -1 Monospaced; background: $Table.background; inactiveBackground: $Table.background");
  }

  void show(Optional<Details> details) {
    if (details.orElse(null) instanceof Details.Text record) {
      title.setText(PlainText.escape(record.title()));
      text.setText(record.text());
      text.setCaretPosition(0);
      cards.show(this, "text");
    } else if (details.orElse(null) instanceof Details.Fields fields) {
      packet.show(fields);
      cards.show(this, "fields");
    } else {
      cards.show(this, "nothing");
    }
  }
}
