package org.nightjar.desktop.packets;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JTextField;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.PacketFields;

/** The parts of one rule about which protocol is spoken on which port. */
final class RuleForm {
  private static final List<String> ENDS = List.of("port", "dstport", "srcport");

  private final JComboBox<String> transport = new JComboBox<>(new String[] {"tcp", "udp"});
  private final JComboBox<String> direction =
      new JComboBox<>(new String[] {"port", "to port", "from port"});
  private final JTextField port = new JTextField(7);
  private final JComboBox<String> protocol = new JComboBox<>();
  private final JComboBox<String> prefix =
      new JComboBox<>(
          new String[] {
            "automatic", "varint", "u1", "u2be", "u2le", "u4be", "u4le", "u8be", "u8le"
          });
  private final JComponent prefixRow =
      Widgets.row(6, Widgets.label("Length before each message:"), prefix);
  private List<String> defined = List.of();

  /** {@code suggested} is such as {@code tcp.port==9000}. */
  RuleForm(String suggested) {
    transport.setSelectedItem(suggested.substring(0, suggested.indexOf('.')));
    transport.addActionListener(event -> offerProtocols());
    direction.setName("decodeAs.direction");
    port.setName("decodeAs.port");
    port.setText(suggested.substring(suggested.lastIndexOf('=') + 1));
    port.setToolTipText("A port, or a range such as 9000-9010");
    protocol.setName("decodeAs.protocol");
    protocol.setRenderer(Widgets.plain(new DefaultListCellRenderer()));
    protocol.setPrototypeDisplayValue("the full name of a message type");
    protocol.setMaximumRowCount(16);
    protocol.addActionListener(event -> prefix.setEnabled(takesPrefix()));
    offerProtocols();
  }

  JComponent row(JComponent button) {
    return Widgets.row(6, transport, direction, port, Widgets.label("as"), protocol, button);
  }

  JComponent prefixRow() {
    return prefixRow;
  }

  /** Puts the user's own definitions first. */
  void offer(List<String> definitions) {
    if (!definitions.equals(defined)) {
      defined = definitions;
      offerProtocols();
    }
  }

  void choose(String name) {
    protocol.setSelectedItem(name);
  }

  void clear() {
    protocol.setSelectedIndex(-1);
  }

  /** Those that the core accepts on the chosen transport. */
  private void offerProtocols() {
    Object chosen = protocol.getSelectedItem();
    Stream<String> builtIn =
        PacketFields.of(Decoding.PLAIN).all().stream()
            .map(PacketFields.Description::name)
            .filter(name -> !name.contains("."))
            .filter(
                name ->
                    refusal(Decoding.PLAIN, transport.getSelectedItem() + ".port==1," + name)
                        .isEmpty());
    protocol.setModel(
        new DefaultComboBoxModel<>(
            Stream.concat(defined.stream(), builtIn).toArray(String[]::new)));
    clear();
    protocol.setSelectedItem(chosen);
  }

  private boolean takesPrefix() {
    return protocol.getSelectedItem() instanceof String name
        && (defined.contains(name) || name.equals("protobuf"));
  }

  /** The rule up to its comma. */
  String ports() {
    return transport.getSelectedItem()
        + "."
        + ENDS.get(direction.getSelectedIndex())
        + "=="
        + port.getText().replace(" ", "")
        + ",";
  }

  /** Empty while no protocol is chosen. */
  Optional<String> rule() {
    String suffix =
        takesPrefix() && prefix.getSelectedIndex() > 0 ? ":" + prefix.getSelectedItem() : "";
    return Optional.ofNullable(protocol.getSelectedItem()).map(name -> ports() + name + suffix);
  }

  static Optional<String> refusal(Decoding decoding, String rule) {
    try {
      decoding.withRules(List.of(rule)).check();
      return Optional.empty();
    } catch (UsageException e) {
      return Optional.of(Messages.sentence(e));
    }
  }
}
