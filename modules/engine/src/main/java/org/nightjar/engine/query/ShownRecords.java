package org.nightjar.engine.query;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.table.TimedTable;
import org.nightjar.engine.table.View;
import org.roaringbitmap.RoaringBitmap;

/** The records behind the rows of a view of a {@link LogTable} of these logs. */
public record ShownRecords(List<LogSource> logs, View view) {
  private static final int FIRST_STRIDE = 1024;
  private static final int LONGEST_STRIDE = 1 << 18;
  private static final int MOST_FIELDS = 500;

  /** The nearest row after or before one that {@code wanted} keeps. May read the whole view. */
  public OptionalInt next(int row, boolean forward, LogSearch wanted, Cancellation cancellation) {
    int edge = forward ? row + 1 : row;
    for (int stride = FIRST_STRIDE; ; stride = Math.min(2 * stride, LONGEST_STRIDE)) {
      cancellation.check();
      int count = Math.min(stride, forward ? view.size() - edge : edge);
      if (count <= 0) {
        return OptionalInt.empty();
      }
      int first = forward ? edge : edge - count;
      OptionalInt found = kept(first, count, wanted).reduce(forward ? Math::min : Math::max);
      if (found.isPresent()) {
        return found;
      }
      edge += forward ? count : -count;
    }
  }

  private IntStream kept(int first, int count, LogSearch wanted) {
    long[] ids = view.ids(first, count);
    List<RoaringBitmap> rows = logs.stream().map(log -> new RoaringBitmap()).toList();
    for (long id : ids) {
      rows.get(TimedTable.sourceOf(id)).add(TimedTable.rowOf(id));
    }
    for (int log = 0; log < logs.size(); log++) {
      rows.get(log).and(wanted.passing(logs.get(log), logs.get(log).index(), rows.get(log)));
    }
    return IntStream.range(first, first + count)
        .filter(
            row ->
                rows.get(TimedTable.sourceOf(ids[row - first]))
                    .contains(TimedTable.rowOf(ids[row - first])));
  }

  /** The keys and values of a row's record, in its own order. */
  public Map<String, String> fields(int row) {
    long id = view.id(row);
    LogIndex index = logs.get(TimedTable.sourceOf(id)).index();
    Map<String, String> fields = new LinkedHashMap<>();
    index.read(
        RoaringBitmap.bitmapOf(TimedTable.rowOf(id)),
        Cancellation.NEVER,
        (record, fileRow) ->
            record.forEachField(
                (key, value) -> {
                  if (fields.size() < MOST_FIELDS) {
                    fields.putIfAbsent(key.toString(), value.toString());
                  }
                }));
    return fields;
  }
}
