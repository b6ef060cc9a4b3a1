package org.nightjar.desktop.packets;

import java.util.List;
import java.util.function.Function;
import org.nightjar.desktop.api.Export;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketsToSave;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.time.TimeRange;

/** Writes packets of the list to a capture file. */
final class PacketSaving {
  private PacketSaving() {}

  /** All that the range and the filter leave, also those that the filter has yet to reach. */
  static void saveShown(TableHost host, PacketsTab tab) {
    TimeRange range = host.model().selection().orElse(TimeRange.ALL);
    if (host.model().isLoading() && !host.model().isLive()) {
      host.model().tell("Packets can be saved once they are all indexed, or loading is cancelled.");
      return;
    }
    List<PacketSource> captures = tab.captures();
    ZonedFilter filter = tab.filter();
    save(
        host.model(),
        "Save Packets",
        cancellation -> PacketsToSave.passing(captures, filter, range, cancellation));
  }

  static void saveSelected(TableHost host, PacketsTab tab) {
    List<PacketSource> captures = tab.captures();
    host.place()
        .ifPresent(
            place ->
                save(
                    host.model(),
                    "Save Selected Packets",
                    cancellation ->
                        PacketsToSave.of(captures, place.view(), place.first(), place.count())));
  }

  private static void save(
      WorkspaceModel model, String title, Function<Cancellation, PacketsToSave> choice) {
    FileDialogs.chooseOutput(title, "packets", "pcapng", "pcap")
        .ifPresent(
            file ->
                Export.start(
                    model,
                    file,
                    export -> Plurals.count(choice.apply(export).save(file, export), "packet")));
  }
}
