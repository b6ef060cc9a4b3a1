package org.nightjar.application;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.TreePath;
import org.assertj.swing.core.MouseButton;
import org.assertj.swing.edt.GuiActionRunner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Works through a {@link SmallCapture} as a user of Wireshark would. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@SuppressWarnings("NullAway.Init")
class PacketsDesktopTest {
  @TempDir static Path folder;
  private static RunningDesktop desktop;
  private static Path capture;
  private static int clicks;

  @BeforeAll
  static void open() throws Exception {
    // A quick capture is saved in the home folder.
    System.setProperty("user.home", folder.toString());
    capture = SmallCapture.write(folder.resolve("shop.pcap"));
    desktop = new RunningDesktop(capture.toString());
  }

  @AfterAll
  static void finish() throws IOException {
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    desktop.finish();
  }

  @BeforeEach
  void showAllPackets() {
    front("Packets");
    filter("");
    desktop.awaitText("Packets.count", "10 packets");
  }

  @Test
  @Order(1)
  void theListSummarisesAndColours() {
    desktop.awaitCell("Packets", 5, "Info", "GET /cart HTTP/1.1 ?");
    desktop.awaitCell("Packets", 8, "Info", "\\[TCP .*Retransmission.*");
    choosePacket(1);
    Color trouble = background(8);
    assertThat(trouble.getRed() - trouble.getBlue()).isGreaterThan(50);
    assertThat(background(5)).isNotIn(trouble, background(1));

    Color before = background(1);
    rightClickPacket(1);
    desktop.pick("Colour Conversation", "Green");
    desktop.await(() -> background(1), colour -> !colour.equals(before));
  }

  @Test
  @Order(2)
  void theFilterBoxCompletesChecksAndRemembers() {
    JTextField box = desktop.find("Packets.filter", JTextField.class);
    desktop.robot.click(box);
    desktop.robot.enterText("dns.qry.n");
    desktop.find("completions", JList.class);
    desktop.robot.pressAndReleaseKey(KeyEvent.VK_TAB);
    desktop.awaitText("Packets.filter", "dns\\.qry\\.name");
    desktop.robot.pressAndReleaseKey(KeyEvent.VK_ENTER);
    desktop.awaitText("Packets.count", "[23] of 10 packets");

    filter("tcp.prot == 80");
    desktop.awaitText("Packets.problem", ".*tcp\\.port.*");
    desktop.await(box::getCaretPosition, place -> place == "tcp.prot".length());
    filter("tcp.port == 80");
    desktop.awaitText("Packets.count", "7 of 10 packets");

    desktop.robot.pressAndReleaseKeys(
        KeyEvent.VK_DOWN, KeyEvent.VK_DOWN, KeyEvent.VK_DOWN, KeyEvent.VK_ENTER);
    desktop.awaitText("Packets.filter", "dns\\.qry\\.name");
    desktop.awaitText("Packets.count", "[23] of 10 packets");
  }

  @Test
  @Order(3)
  void fieldsAndBytesShowEachOther() throws Exception {
    choosePacket(8);
    chooseField("Source: 10.0.0.2");
    desktop.awaitText("chosenField", "ip.src, 4 bytes at 26");
    JComponent bytes = desktop.find("bytes", JComponent.class);
    GuiActionRunner.execute(
        () -> ((JMenuItem) bytes.getComponentPopupMenu().getComponent(0)).doClick());
    assertThat(clipboard()).isEqualTo("0a000002");
    GuiActionRunner.execute(() -> bytes.scrollRectToVisible(new Rectangle(1, 1)));
    desktop.robot.click(bytes, new Point(10, 8));
    desktop.awaitText("chosenField", "eth.dst.*");

    JTabbedPane sources = desktop.find("byteSources", JTabbedPane.class);
    assertThat(GuiActionRunner.execute(sources::getTabCount)).isEqualTo(3);
    chooseField(".*three apples.*");
    desktop.await(sources::getSelectedIndex, tab -> tab == 2);

    Window window = GuiActionRunner.execute(() -> SwingUtilities.getWindowAncestor(sources));
    Dimension size = GuiActionRunner.execute(() -> window.getSize());
    GuiActionRunner.execute(() -> window.setSize(1366, 728));

    desktop.await(sources.getParent()::getHeight, height -> height < 280);
    desktop.await(() -> sources.getParent().getHeight() / sources.getHeight(), parts -> parts >= 3);
    GuiActionRunner.execute(() -> window.setSize(1366, 600));
    desktop.await(sources::isShowing, showing -> !showing);
    desktop.click("foldBytes");
    desktop.await(() -> sources.isShowing() && sources.getHeight() > 40, shown -> shown);
    GuiActionRunner.execute(() -> window.setSize(size));
  }

  @Test
  @Order(4)
  void aFieldBecomesAFilterAColumnOrACopy() throws Exception {
    choosePacket(6);
    rightClickField("Destination Port: 80");
    desktop.pick("Apply as Filter", "Selected");
    desktop.awaitText("Packets.count", "3 of 10 packets");
    rightClickField(".*Method: GET");
    desktop.pick("Apply as Filter", "… and Not Selected");
    desktop.awaitText(
        "Packets.filter", "tcp.dstport == 80 && !\\(http.request.method == \"GET\"\\)");
    desktop.awaitText("Packets.count", "2 of 10 packets");

    choosePacket(3);
    rightClickField("Destination Port: 80");
    desktop.pick("Add as Column");
    desktop.awaitCell("Packets", 0, "tcp.dstport", "80");
    rightClickField("Source Port: 40000");
    desktop.pick("Copy Value");
    assertThat(clipboard()).isEqualTo("40000");
  }

  @Test
  @Order(5)
  void aRequestAndItsReplyLeadToEachOtherEvenPastAFilter() {
    filter("http.request");
    desktop.awaitText("Packets.count", "1 of 10 packets");
    choosePacket(6);
    desktop.robot.pressAndReleaseKey(KeyEvent.VK_ENTER);
    awaitPacket(8);
    desktop.awaitText("word", "Cleared the filter, which hid packet 8.");
    desktop.awaitCell("Packets", 7, "Reply time", "\\d\\.\\d+");
    desktop.robot.click(tree(), chooseField("Request in Frame: 6"), MouseButton.LEFT_BUTTON, 2);
    awaitPacket(6);
  }

  @Test
  @Order(6)
  void aStreamIsFollowed() {
    choosePacket(4);
    desktop.click("Packets.follow");
    desktop.awaitText("follow.text", "── .*packet 6\nGET /cart.*packet 7\nHTTP/1.1 200 OK.*");
    desktop.awaitText("Packets.filter", "tcp.stream == 0");
    select("follow.sides", "From the server");
    select("follow.style", "Hex");
    desktop.awaitText("follow.text", "── [^\n]*\n00000000  48 54 54 50 .*");
    GuiActionRunner.execute(desktop.find("follow", JDialog.class)::dispose);
  }

  @Test
  @Order(7)
  void conversationsSortAndLikeProtocolsLeadToTheirPackets() {
    front("Conversations");
    desktop.awaitCell("Conversations", 0, "Protocol", "dns");
    clickHeading("Conversations", "Bytes");
    desktop.awaitCell("Conversations", 0, "Protocol", "http");
    desktop.awaitCell("Conversations", 0, "RTT", "20 ms");
    clickRow("Conversations", 0, MouseButton.LEFT_BUTTON, 2);
    desktop.awaitText("Packets.count", "7 of 10 packets");

    front("Protocols");
    desktop.awaitCell("Protocols", 0, "Packets", "10");
    desktop.click("Protocols.limited");
    desktop.awaitCell("Protocols", 0, "Packets", "7");
    desktop.awaitCell("Protocols", 4, "Filter name", "http");
    clickRow("Protocols", 4, MouseButton.LEFT_BUTTON, 2);
    desktop.awaitText("Packets.count", "2 of 10 packets");
  }

  @Test
  @Order(8)
  void filteredAndSelectedPacketsAreSaved() throws Exception {
    filter("udp");
    desktop.awaitText("Packets.count", "3 of 10 packets");
    desktop.click("Packets.save");
    assertThat(savedAs("udp.pcapng", 3)).isEqualTo("0x00ab\n0x00ab\n0x00ac\n");
    rightClickPacket(10);
    desktop.pick("Save Selected Packets…");
    assertThat(savedAs("one.pcap", 1)).isEqualTo("0x00ac\n");
  }

  private static String savedAs(String name, int packets) throws Exception {
    desktop.choose(folder.resolve(name));
    desktop.awaitText("word", packets + " packets? written to .*" + name);
    String saved = folder.resolve(name).toString();
    return Launched.run(
            "packets", saved, "--decode-as=udp.port==7777,dns", "-e", "dns.id", "--format=tsv")
        .output();
  }

  @Test
  @Order(9)
  void decodingCanBeChanged() {
    rightClickPacket(10);
    desktop.pick("Decode As…");
    desktop.awaitText("decodeAs.port", "7777");
    select("decodeAs.protocol", "ntp");
    desktop.answer("OK");
    desktop.awaitCell("Packets", 9, "Protocol", "NTP");
    chooseField("Network Time Protocol.*");

    filter("ip.checksum.status == 0");
    desktop.awaitText("Packets.count", "0 of 10 packets");
    desktop.click("Packets.more");
    desktop.pick("Validate Checksums");
    desktop.awaitText("Packets.count", "10 of 10 packets");
  }

  @Test
  @Order(10)
  void packetsSortByAColumn() {
    clickHeading("Packets", "Length");
    desktop.awaitCell("Packets", 0, "No.", "7");
    choosePacket(6);
    clickHeading("Packets", "No.");
    desktop.awaitCell("Packets", 0, "No. ▾", "10");
  }

  @Test
  @Order(11)
  void aDefinitionDecodesAgainWhenSavedAndIsKeptWithTheWorkspace() throws IOException {
    String good = "syntax = \"proto3\";\nmessage Quote {\n  int32 price = 1;\n}\n";
    Path definition = Files.writeString(folder.resolve("quote.proto"), good);
    desktop.menu("File", "Open…");
    desktop.choose(SmallCapture.writeMessages(folder.resolve("quotes.pcap")));
    desktop.awaitText("Packets.count", "3 packets");
    rightClickPacket(1);
    desktop.pick("Decode As…");
    JButton add = desktop.find("decodeAs.addFile", JButton.class);
    SwingUtilities.invokeLater(add::doClick);
    desktop.choose(definition);
    desktop.await(
        desktop.find("decodeAs.protocol", JComboBox.class)::getSelectedItem, "Quote"::equals);
    desktop.answer("OK");
    desktop.awaitCell("Packets", 0, "Info", "Quote price=10 2=ok");

    rightClickField("price: 10");
    desktop.awaitText("chosenField", "Quote.price, 2 bytes at 42");
    desktop.pick("Add as Column");
    rightClickField("price: 10");
    desktop.pick("Chart on Timeline");
    desktop.awaitText("word", "Values of Quote.price in the packets: 3.");
    filter("Quote.price > 10");
    desktop.awaitText("Packets.count", "2 of 3 packets");
    desktop.awaitCell("Packets", 0, "Quote.price", "20");

    Files.writeString(definition, good.replace("int32", "Price"));
    desktop.awaitText("Packets.decodingProblem", "quote.proto, line 3: .*last good version.*");
    desktop.awaitText("Packets.decodingProblem.line", "  Price price = 1;\n  \\^");
    desktop.await(
        desktop.find("Packets", JTable.class).getParent()::getHeight, height -> height > 50);
    Files.writeString(definition, good.replace("int32", "string note = 2; sint32"));
    desktop.awaitCell("Packets", 0, "Info", "Quote price=15 note=ok");
    desktop.awaitText("Packets.count", "1 of 3 packets");

    Path saved = folder.resolve("quotes.nightjar");
    desktop.menu("File", "Save Workspace As…");
    desktop.choose(saved);
    desktop.await(() -> Files.exists(saved), exists -> exists);
    desktop.menu("File", "Close Workspace");
    desktop.awaitText("Packets.count", "10 packets");
    desktop.menu("File", "Open…");
    desktop.choose(saved);
    desktop.awaitCell("Packets", 0, "Quote.price", "15");
    desktop.awaitText("Packets.count", "1 of 3 packets");
    desktop.menu("File", "Close Workspace");
  }

  @Test
  @Order(12)
  void aDoubleClickOnAnInterfaceCapturesAndAFilterKeepsUp() throws Exception {
    assumeTrue("root".equals(System.getProperty("user.name")), "Capturing needs rights.");
    desktop.menu("File", "Close Workspace");
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      JList<?> interfaces = desktop.find("interfaces", JList.class);
      JTextField bpf = desktop.find("captureFilter", JTextField.class);
      GuiActionRunner.execute(() -> bpf.setText("udp port " + socket.getLocalPort()));
      Rectangle loopback =
          desktop.await(
              () -> {
                int row =
                    IntStream.range(0, interfaces.getModel().getSize())
                        .filter(
                            each ->
                                interfaces
                                    .getModel()
                                    .getElementAt(each)
                                    .toString()
                                    .contains("name=lo,"))
                        .findFirst()
                        .orElseThrow();
                interfaces.ensureIndexIsVisible(row);
                return interfaces.getCellBounds(row, row);
              },
              found -> true);
      desktop.robot.click(interfaces, middle(loopback), MouseButton.LEFT_BUTTON, 2);
      filter("udp contains \"ping\"");
      for (int round = 1; round <= 2; round++) {
        for (String word : List.of("ping", "pong")) {
          socket.send(new DatagramPacket(word.getBytes(UTF_8), 4, socket.getLocalSocketAddress()));
        }
        desktop.awaitText("Packets.count", round + " of " + 2 * round + " packets");
      }
      desktop.awaitCell("Packets", 0, "tcp.dstport", "");
      desktop.click("stop");
      desktop.awaitText("word", "The recording has ended.*");
    }
  }

  private static void front(String tab) {
    JTabbedPane tabs = desktop.find("tables", JTabbedPane.class);
    desktop.await(() -> tabs.indexOfTab(tab), index -> index >= 0);
    GuiActionRunner.execute(() -> tabs.setSelectedIndex(tabs.indexOfTab(tab)));
  }

  private static void filter(String text) {
    JTextField box = desktop.find("Packets.filter", JTextField.class);
    GuiActionRunner.execute(
        () -> {
          box.setText(text);
          box.postActionEvent();
        });
  }

  private static void select(String chooser, String item) {
    JComboBox<?> box = desktop.find(chooser, JComboBox.class);
    GuiActionRunner.execute(() -> box.setSelectedItem(item));
  }

  private static Color background(int row) {
    JTable table = RunningDesktop.showing("Packets", JTable.class).orElseThrow();
    return GuiActionRunner.execute(
        () -> table.prepareRenderer(table.getCellRenderer(row, 0), row, 0).getBackground());
  }

  private static void clickRow(String name, int row, MouseButton button, int times) {
    JTable table = desktop.find(name, JTable.class);
    Point place = middle(GuiActionRunner.execute(() -> table.getCellRect(row, 0, false)));
    // Two quick clicks at one place would be a double click.
    place.translate(clicks++ % 2 == 0 ? -10 : 10, 0);
    desktop.robot.click(table, place, button, times);
  }

  private static void clickHeading(String name, String heading) {
    JTable table = desktop.find(name, JTable.class);
    Point place =
        middle(
            desktop.await(
                () ->
                    table
                        .getTableHeader()
                        .getHeaderRect(table.getColumnModel().getColumnIndex(heading)),
                found -> true));
    desktop.robot.click(table.getTableHeader(), place);
  }

  private static int rowOf(int packet) {
    JTable table = desktop.find("Packets", JTable.class);
    return desktop.await(
        () ->
            IntStream.range(0, table.getRowCount())
                .filter(row -> table.getValueAt(row, 0).equals(Integer.toString(packet)))
                .findFirst()
                .orElseThrow(),
        found -> true);
  }

  private static void choosePacket(int packet) {
    clickRow("Packets", rowOf(packet), MouseButton.LEFT_BUTTON, 1);
    awaitPacket(packet);
  }

  private static void rightClickPacket(int packet) {
    choosePacket(packet);
    clickRow("Packets", rowOf(packet), MouseButton.RIGHT_BUTTON, 1);
  }

  private static void awaitPacket(int packet) {
    JTree tree = tree();
    desktop.await(
        () -> tree.getPathForRow(0).getLastPathComponent().toString(),
        frame -> frame.contains("Number: " + packet + ","));
  }

  private static JTree tree() {
    return desktop.find("fields", JTree.class);
  }

  /** Opens the tree as far as the line, selects it, and tells where it is. */
  private static Point chooseField(String regex) {
    JTree tree = tree();
    return desktop.await(
        () -> {
          DefaultMutableTreeNode root = (DefaultMutableTreeNode) tree.getModel().getRoot();
          DefaultMutableTreeNode line =
              (DefaultMutableTreeNode)
                  Collections.list(root.preorderEnumeration()).stream()
                      .filter(each -> each.toString().matches(regex))
                      .findFirst()
                      .orElseThrow();
          TreePath path = new TreePath(line.getPath());
          tree.setSelectionPath(path);
          tree.getParent().validate();
          Rectangle bounds = requireNonNull(tree.getPathBounds(path));
          bounds.width = 20;
          tree.scrollRectToVisible(bounds);
          return middle(bounds);
        },
        found -> true);
  }

  private static void rightClickField(String regex) {
    desktop.robot.click(tree(), chooseField(regex), MouseButton.RIGHT_BUTTON, 1);
  }

  private static Point middle(Rectangle area) {
    return new Point(area.x + area.width / 2, area.y + area.height / 2);
  }

  private static Object clipboard() throws Exception {
    return Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor);
  }
}
