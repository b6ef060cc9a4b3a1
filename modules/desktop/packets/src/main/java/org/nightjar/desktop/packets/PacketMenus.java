package org.nightjar.desktop.packets;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.swing.JButton;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JComponent;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.KeyStroke;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.packets.DecodingChoice;
import org.nightjar.engine.packets.PacketTree;
import org.nightjar.engine.packets.StreamId;
import org.nightjar.engine.table.Column;

/** What can be done with packets: the bar's buttons, and the menus of a row and of a field. */
final class PacketMenus {
  /** Ways to join a field's filter to the one in force. */
  private enum Joining {
    SELECTED("Selected", "", false),
    NOT("Not Selected", "", true),
    AND("… and Selected", "&&", false),
    OR("… or Selected", "||", false),
    AND_NOT("… and Not Selected", "&&", true),
    OR_NOT("… or Not Selected", "||", true);

    final String label;
    final String operator;
    final boolean negated;

    Joining(String label, String operator, boolean negated) {
      this.label = label;
      this.operator = operator;
      this.negated = negated;
    }

    String join(String current, String added) {
      String term = negated ? "!(" + added + ")" : added;
      if (operator.isEmpty() || current.isEmpty()) {
        return term;
      }
      boolean loose =
          operator.equals("&&") && current.matches("(?is).*(\\|\\||\\^\\^|\\bx?or\\b).*");
      return (loose ? "(" + current + ")" : current) + " " + operator + " " + term;
    }
  }

  /** Finds a filter, perhaps after a while, and hands it on. */
  private interface FilterSource {
    void give(Consumer<String> use);
  }

  private static final Pattern MAC = Pattern.compile("(\\p{XDigit}{2}:){5}\\p{XDigit}{2}");

  private final PacketsTab tab;
  private final TableHost host;
  private final PacketColumns columns;
  private final Colouring colouring;
  private final FieldCharts charts;

  PacketMenus(
      PacketsTab tab,
      TableHost host,
      PacketColumns columns,
      Colouring colouring,
      FieldCharts charts) {
    this.charts = charts;
    this.tab = tab;
    this.host = host;
    this.columns = columns;
    this.colouring = colouring;
  }

  JComponent buttons() {
    JButton follow =
        Widgets.flatButton(
            "Follow Stream",
            "What both sides of this packet's conversation said (Ctrl+T)",
            tab.navigation()::followCurrent);
    follow.setName("Packets.follow");
    JButton save =
        Widgets.flatButton(
            "Save Packets…",
            "Write these packets as pcapng or pcap (Ctrl+S)",
            () -> PacketSaving.saveShown(host, tab));
    save.setName("Packets.save");
    JButton more = Widgets.flatButton("More ▾", null, () -> {});
    more.setName("Packets.more");
    more.addActionListener(event -> moreMenu().show(more, 0, more.getHeight()));
    return Widgets.row(4, follow, save, more);
  }

  private JPopupMenu moreMenu() {
    JPopupMenu menu = new JPopupMenu();
    menu.add(keyed("Go to Packet…", "ctrl G", tab.navigation()::askForPacket));
    menu.add(Widgets.menuItem("Add Column…", columns::askForField));
    menu.add(charts.removalMenu());
    menu.addSeparator();
    menu.add(keyed("Decode As…", "ctrl shift U", tab::askForDecoding));
    DecodingChoice now = tab.decodingChoice();
    menu.add(
        check(
            "Validate Checksums",
            now.validateChecksums(),
            () -> tab.decodeWith(now.withChecksums(!now.validateChecksums()))));
    menu.addSeparator();
    menu.add(check("Colour Packets", colouring.isOn(), colouring::toggle));
    menu.add(colouring.key(tab::apply));
    menu.add(Widgets.menuItem("Remove My Colours", colouring::removeOwn))
        .setEnabled(colouring.hasOwn());
    return menu;
  }

  void fillRowMenu(JPopupMenu menu, Row row, Column column) {
    cellFilter(row, column).ifPresent(filter -> addFilterMenus(menu, filter));
    FilterSource conversation =
        use ->
            tab.navigation()
                .withCurrent(
                    packet ->
                        packet.stream()
                            .map(StreamId::filter)
                            .ifPresentOrElse(
                                use,
                                () ->
                                    host.model()
                                        .tell("This packet is in no TCP or UDP conversation.")));
    menu.add(Widgets.menuItem("Show Conversation", () -> conversation.give(tab::apply)));
    menu.add(colourMenu("Colour Conversation", conversation));
    menu.add(keyed("Follow Stream", "ctrl T", tab.navigation()::followCurrent));
    menu.add(keyed("Go to Request or Reply", "ENTER", () -> tab.activate(row)));
    menu.addSeparator();
    menu.add(keyed("Decode As…", "ctrl shift U", tab::askForDecoding));
    menu.add(
        Widgets.menuItem("Save Selected Packets…", () -> PacketSaving.saveSelected(host, tab)));
  }

  private Optional<FilterSource> cellFilter(Row row, Column column) {
    String text = row.text(column.name());
    if (text.isEmpty() || column.name().equals("_ws.col.Info")) {
      return Optional.empty();
    }
    return Optional.of(
        switch (column.name()) {
          case "_ws.col.Source" -> use -> use.accept(addressFilter(text, "src"));
          case "_ws.col.Destination" -> use -> use.accept(addressFilter(text, "dst"));
          case "_ws.col.Protocol" -> use -> use.accept(column.name() + " == \"" + text + "\"");
          // What the tree lacks are addresses and ports such as ip.addr, which need no quoting.
          default ->
              use ->
                  tab.navigation()
                      .withCurrent(
                          packet ->
                              use.accept(
                                  packet
                                      .first(column.name())
                                      .map(PacketTree.Node::filter)
                                      .orElse(column.name() + " == " + text.split(",", 2)[0])));
        });
  }

  private static String addressFilter(String address, String end) {
    String protocol =
        MAC.matcher(address).matches() ? "eth" : address.contains(":") ? "ipv6" : "ip";
    return protocol + "." + end + " == " + address;
  }

  void fillFieldMenu(JPopupMenu menu, PacketTree.Node field) {
    if (field.name().isEmpty()) {
      return;
    }
    String filter = field.filter().isEmpty() ? field.name() : field.filter();
    addFilterMenus(menu, use -> use.accept(filter));
    menu.add(colourMenu("Colour Alike", use -> use.accept(filter)));
    menu.add(Widgets.menuItem("Add as Column", () -> columns.add(field.name())))
        .setEnabled(!columns.has(field.name()));
    menu.add(
            Widgets.menuItem(
                "Chart on Timeline", () -> charts.add(field.name(), tab.filter().text())))
        .setEnabled(columns.isNumber(field.name()));
    menu.add(keyed("Follow Stream", "ctrl T", tab.navigation()::followCurrent));
    menu.addSeparator();
    menu.add(Widgets.menuItem("Copy Value", () -> Widgets.copy(field.value())))
        .setEnabled(!field.value().isEmpty());
    menu.add(Widgets.menuItem("Copy Field Name", () -> Widgets.copy(field.name())));
    menu.add(Widgets.menuItem("Copy as Filter", () -> Widgets.copy(filter)));
  }

  private void addFilterMenus(JPopupMenu menu, FilterSource filter) {
    menu.add(filterMenu("Apply as Filter", filter, tab::apply));
    menu.add(filterMenu("Prepare as Filter", filter, tab::prepare));
  }

  private JMenu filterMenu(String title, FilterSource filter, Consumer<String> use) {
    JMenu menu = new JMenu(title);
    for (Joining joining : Joining.values()) {
      menu.add(
              Widgets.menuItem(
                  joining.label,
                  () -> filter.give(added -> use.accept(joining.join(tab.filter().text(), added)))))
          .setEnabled(joining.operator.isEmpty() || tab.isFiltered());
    }
    return menu;
  }

  private JMenu colourMenu(String title, FilterSource filter) {
    JMenu menu = new JMenu(title);
    for (Colouring.Hue hue : Colouring.Hue.OFFERED) {
      menu.add(Widgets.menuItem(hue.label(), () -> filter.give(text -> colouring.add(text, hue))))
          .setIcon(new Swatch(hue.look(Colouring.Strength.STRONG)));
    }
    return menu;
  }

  private static JMenuItem keyed(String text, String key, Runnable action) {
    JMenuItem item = Widgets.menuItem(text, action);
    item.setAccelerator(KeyStroke.getKeyStroke(key));
    return item;
  }

  private static JMenuItem check(String text, boolean on, Runnable action) {
    JMenuItem item = new JCheckBoxMenuItem(text, on);
    item.addActionListener(event -> action.run());
    return item;
  }
}
