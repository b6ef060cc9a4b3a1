package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.List;
import org.nightjar.engine.InputException;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.TimedRows;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/** Where a log's records are, and their times and levels, as far as it was read. Holds no text. */
record LogIndex(
    Log log, Longs offsets, Longs lines, Longs times, Longs levels, long scannedTo, LogFilter kept)
    implements TimedRows.Index {
  private static final int LONGEST_IN_GRID = 8 << 10;
  private static final int LONGEST_IN_DETAILS = 256 << 10;

  LogIndex keeping(LogFilter filter) {
    return new LogIndex(log, offsets, lines, times, levels, scannedTo, filter);
  }

  @Override
  public RoaringBitmap filter(RoaringBitmap rows) {
    if (kept.keepsAll()) {
      return rows;
    }
    RoaringBitmapWriter<RoaringBitmap> passing = RoaringBitmapWriter.writer().get();
    RecordText text = new RecordText(log, LONGEST_IN_GRID);
    rows.forEach(
        (int row) -> {
          if (Level.of(levels.get(row)).compareTo(kept.leastLevel) >= 0
              && (kept.thread == null || kept.keeps(load(text, row).header, text.bytes))) {
            passing.add(row);
          }
        });
    return passing.get();
  }

  @Override
  public Page read(int[] rows, List<Column> columns) {
    RecordPages pages = new RecordPages(log, columns, LONGEST_IN_GRID);
    PageBuilder page = new PageBuilder(columns);
    try {
      for (int row : rows) {
        pages.addRow(page, offsets.get(row), end(row), lines.get(row), times.get(row));
      }
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
    return page.build();
  }

  @Override
  public Details details(int row) {
    RecordText text = load(new RecordText(log, LONGEST_IN_DETAILS), row);
    return new Details.Text(
        (log.bytes() instanceof RecordedBytes ? "Recorded line " : "Line ")
            + lines.get(row)
            + " of "
            + log.name(),
        text.from(text.start));
  }

  private RecordText load(RecordText text, int row) {
    try {
      text.load(offsets.get(row), end(row));
      return text;
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
  }

  private long end(int row) {
    return row + 1 < offsets.size() ? offsets.get(row + 1) : scannedTo;
  }
}
