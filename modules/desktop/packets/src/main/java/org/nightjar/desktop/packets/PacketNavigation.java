package org.nightjar.desktop.packets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JOptionPane;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.StreamId;
import org.nightjar.engine.table.TimedTable;

/** Goes from the packet list to another packet, or to a stream's transcript. */
final class PacketNavigation {
  private final TableHost host;
  private final PacketsTab tab;
  private final List<FollowWindow> followed = new ArrayList<>();

  PacketNavigation(TableHost host, PacketsTab tab) {
    this.host = host;
    this.tab = tab;
  }

  /** Goes from a request to its reply, and back. */
  void goToPartner() {
    withCurrent(
        packet ->
            packet
                .partner()
                .ifPresentOrElse(
                    this::goToPacket,
                    () -> host.model().tell("This packet has no request or reply to go to.")));
  }

  /** Gives the current packet once it is decoded, if there is one. */
  void withCurrent(Consumer<PacketFacts> action) {
    host.place()
        .ifPresent(
            place ->
                new Background<PacketFacts>(action, host.model()::notice)
                    .request(cancellation -> PacketFacts.at(place.view(), place.row())));
  }

  private int currentCapture() {
    return host.place().map(place -> TimedTable.sourceOf(place.view().id(place.row()))).orElse(0);
  }

  void askForPacket() {
    String typed =
        JOptionPane.showInputDialog(
            Widgets.mainWindow(), "Packet number:", "Go to Packet", JOptionPane.PLAIN_MESSAGE);
    if (typed == null) {
      return;
    }
    String digits = typed.replaceAll("[\\s,.#]", "");
    if (digits.matches("\\d{1,18}")) {
      goToPacket(Long.parseLong(digits));
    } else {
      host.model().tell("'" + typed + "' is not a packet's number.");
    }
  }

  void goToPacket(long number) {
    goToPacket(currentCapture(), number);
  }

  /** Clears whichever of the selection and the filter hides the packet. */
  private void goToPacket(int capture, long number) {
    long indexed = tab.captures().get(capture).status().rows();
    if (number < 1 || number > indexed) {
      host.model()
          .tell(
              "There is no packet "
                  + number
                  + (host.model().isLoading() ? " among the " : " in the ")
                  + Plurals.count(indexed, "packet")
                  + (host.model().isLoading() ? " indexed so far." : "."));
      return;
    }
    long id = TimedTable.id(capture, (int) number - 1);
    long time = tab.captures().get(capture).timeOf((int) number - 1);
    boolean outside = host.model().selection().filter(range -> !range.contains(time)).isPresent();
    if (outside) {
      host.model().select(null);
      host.model().tell("Cleared the selection, which hid packet " + number + ".");
    }
    host.toFront();
    host.goToId(
        id,
        () -> {
          tab.clearFilter();
          String cleared = outside ? "the selection and the filter" : "the filter";
          host.model().tell("Cleared " + cleared + ", which hid packet " + number + ".");
          host.goToId(id, () -> {});
        });
  }

  void followCurrent() {
    int capture = currentCapture();
    withCurrent(
        packet ->
            packet.stream()
                .ifPresentOrElse(
                    stream -> follow(tab.captures().get(capture), stream),
                    () -> host.model().tell("Only TCP and UDP packets have a stream to follow.")));
  }

  /** Opens what was said in a conversation, and shows its packets. */
  void follow(PacketSource capture, StreamId stream) {
    tab.apply(stream.filter());
    followed.removeIf(window -> !window.isDisplayable());
    FollowWindow window =
        new FollowWindow(
            host.model(),
            capture,
            stream,
            number -> goToPacket(tab.captures().indexOf(capture), number));
    followed.add(window);
    window.setVisible(true);
  }

  void close() {
    followed.forEach(FollowWindow::dispose);
  }
}
