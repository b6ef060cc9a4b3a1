package org.nightjar.engine.packets;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.table.TimedTable;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;
import org.roaringbitmap.RoaringBitmap;

/** Some indexed packets, to be saved. Choosing and saving may both take long. */
public final class PacketsToSave {
  private static final int ID_BATCH = 65_536;

  private final List<PacketIndex> indexes;
  private final List<RoaringBitmap> rows = new ArrayList<>();

  private PacketsToSave(List<PacketSource> captures) {
    indexes = captures.stream().map(PacketSource::indexed).toList();
  }

  /** Those in a range that pass a display filter. */
  public static PacketsToSave passing(
      List<PacketSource> captures, ZonedFilter filter, TimeRange range, Cancellation cancellation) {
    PacketsToSave choice = new PacketsToSave(captures);
    try (FilterResults search = new FilterResults(filter)) {
      for (int capture = 0; capture < captures.size(); capture++) {
        PacketIndex index = choice.indexes.get(capture);
        RoaringBitmap inRange = index.times().indexesBetween(range.start(), range.end());
        choice.rows.add(
            search.sift(captures.get(capture), index, inRange, cancellation::requested).kept());
        cancellation.check();
      }
    }
    return choice;
  }

  /** Some consecutive rows of a view of the {@link PacketTable} of these captures. */
  public static PacketsToSave of(List<PacketSource> captures, View view, int first, int count) {
    PacketsToSave choice = new PacketsToSave(captures);
    captures.forEach(capture -> choice.rows.add(new RoaringBitmap()));
    for (int done = 0; done < count; done += ID_BATCH) {
      for (long id : view.ids(first + done, Math.min(ID_BATCH, count - done))) {
        choice.rows.get(TimedTable.sourceOf(id)).add(TimedTable.rowOf(id));
      }
    }
    return choice;
  }

  /** Writes pcap or pcapng, by the file's ending, and tells how many packets. */
  public long save(Path file, Cancellation cancellation) {
    int[] used =
        IntStream.range(0, rows.size()).filter(each -> !rows.get(each).isEmpty()).toArray();
    if (used.length != 1) {
      throw new UsageException(
          used.length == 0
              ? "There are no packets to save."
              : "These packets belong to captures that were added one by one; open the files together to save them as one.");
    }
    return indexes
        .get(used[0])
        .requireOrigin()
        .rows()
        .save(rows.get(used[0]).stream().iterator(), file, cancellation);
  }
}
