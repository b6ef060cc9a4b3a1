package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.nightjar.desktop.record.CheckTable.Column;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.system.capture.InterfaceInfo;

/** The Record dialog's interfaces and filter, or else why this user cannot capture. */
final class CaptureChoice {
  private static final String ALLOWED = "allowed";
  private static final String REFUSED = "refused";
  private static final String HEADER_BYTES = "256";

  private final CardLayout cards = new CardLayout();
  private final JPanel panel = new JPanel(cards);
  private final JTextArea mistake = Fields.problem("filter.problem");
  private final FilterField filter = new FilterField("filter", this::interfaces, mistake::setText);
  private final CheckTable<InterfaceInfo> table =
      new CheckTable<>(
          "interface",
          List.of(
              new Column<>("Name", 110, InterfaceInfo::name),
              new Column<>("Address", 0, Choices::addressOf)),
          4,
          filter::checkAgain);
  private final JCheckBox promiscuous =
      Fields.box("promiscuous", "Promiscuous", "Also captures packets meant for other machines");
  private final JCheckBox headersOnly =
      Fields.box(
          "headersOnly",
          "Only the first " + HEADER_BYTES + " bytes",
          "More hours fit, but long messages cannot be decoded");
  private final JTextArea obstacle = Widgets.paragraph("");
  private final Background<Choices.Capturing> listing;

  CaptureChoice(Consumer<String> onFailure) {
    listing = new Background<>(this::offer, onFailure);
    panel.add(allowed(), ALLOWED);
    panel.add(refused(), REFUSED);
    refresh();
  }

  private JComponent allowed() {
    table.table().setTableHeader(null);
    JScrollPane list = new JScrollPane(table.table());
    list.setPreferredSize(new Dimension(270, list.getPreferredSize().height));
    JPanel switches =
        Fields.beside(Widgets.row(12, promiscuous, headersOnly), BorderLayout.WEST, new JPanel());
    return Fields.beside(
        list,
        BorderLayout.WEST,
        Fields.beside(
            filter.field(),
            BorderLayout.NORTH,
            Fields.beside(switches, BorderLayout.NORTH, mistake)));
  }

  private JComponent refused() {
    obstacle.setName("obstacle");
    JButton again = new JButton("Check Again");
    again.addActionListener(event -> refresh());
    return Fields.beside(
        Fields.beside(again, BorderLayout.WEST, new JPanel()), BorderLayout.SOUTH, obstacle);
  }

  JComponent component() {
    return panel;
  }

  List<String> options() {
    List<String> options = new ArrayList<>();
    interfaces().forEach(name -> options.add("--interface=" + name));
    if (!options.isEmpty()) {
      options.addAll(filter.options());
      if (promiscuous.isSelected()) {
        options.add("--promiscuous");
      }
      if (headersOnly.isSelected()) {
        options.add("--snaplen=" + HEADER_BYTES);
      }
    }
    return options;
  }

  /** Whether a filter was typed that would be left without packets to judge. */
  boolean lacksInterface() {
    return interfaces().isEmpty() && !filter.options().isEmpty();
  }

  private List<String> interfaces() {
    return table.ticked().stream().map(InterfaceInfo::name).toList();
  }

  private void refresh() {
    listing.request(cancellation -> Choices.capturing());
  }

  private void offer(Choices.Capturing capturing) {
    table.show(capturing.interfaces());
    obstacle.setText(capturing.obstacle().orElse(""));
    cards.show(panel, capturing.obstacle().isEmpty() ? ALLOWED : REFUSED);
  }
}
