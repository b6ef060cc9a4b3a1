package org.nightjar.engine.logs;

import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.TimedRows;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Extent;
import org.nightjar.engine.track.RowCounter;
import org.nightjar.engine.track.RowTrack;
import org.nightjar.engine.track.Track;

/** One log. */
public final class LogSource implements Source {
  private record Indexed(LogIndex index, Map<Level, Track> records, Status status) {}

  private static final int BATCH_RECORDS = 50_000;

  private final Log log;
  private final Consumer<String> warnings;
  private final LongList offsets = new LongList();
  private final LongList lines = new LongList();
  private final LongList times = new LongList();
  private final LongList levels = new LongList();
  private final RowCounter[] counters = new RowCounter[Level.values().length];
  private final Extent extent = new Extent();
  private @Nullable RecordScanner scanner;
  private volatile boolean hasFractions;
  private volatile Indexed indexed;

  LogSource(Log log, Consumer<String> warnings) {
    this.log = log;
    this.warnings = warnings;
    Arrays.setAll(counters, level -> new RowCounter());
    indexed = snapshot(0, 0);
  }

  @Override
  public String name() {
    return Names.of(log.name());
  }

  @Override
  public String rowNoun() {
    return "log record";
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The index lives only in memory.
  public boolean advance() {
    if (scanner == null) {
      scanner = new RecordScanner(log, warnings);
    }
    try {
      int count = 0;
      boolean fractions = hasFractions;
      for (; count < BATCH_RECORDS && scanner.next(); count++) {
        int level = scanner.header().level.ordinal();
        offsets.add(scanner.offset());
        lines.add(scanner.lineNumber());
        times.add(scanner.time());
        levels.add(level);
        counters[level].add(scanner.time(), 1);
        extent.add(scanner.time());
        fractions = fractions || (scanner.time() - log.timing().shift()) % Nanos.SECOND != 0;
      }
      hasFractions = fractions;
      indexed = snapshot(scanner.scannedTo(), log.bytes().size());
      return count == BATCH_RECORDS;
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
  }

  private Indexed snapshot(long scannedTo, long size) {
    LogIndex index =
        new LogIndex(
            log,
            offsets.snapshot(),
            lines.snapshot(),
            times.snapshot(),
            levels.snapshot(),
            scannedTo,
            LogFilter.ALL);
    Map<Level, Track> records = new EnumMap<>(Level.class);
    for (int i = 0; i < counters.length; i++) {
      int level = i;
      RowTrack track =
          counters[level].snapshot(index.times(), row -> index.levels().get(row) == level ? 1 : 0);
      if (!track.isEmpty()) {
        records.put(Level.of(level), track);
      }
    }
    return new Indexed(
        index,
        Collections.unmodifiableMap(records),
        new Status(times.size(), extent.range(), scannedTo, size));
  }

  @Override
  public Status status() {
    return indexed.status();
  }

  /** The path that the user gave, or that the recorder followed. */
  public String path() {
    return log.name();
  }

  /** The zone of those of its times that name none. */
  public ZoneId zone() {
    return log.timing().zone();
  }

  /** The step of its times: a second if none has a fraction. */
  public long resolution() {
    return hasFractions ? 1 : Nanos.SECOND;
  }

  /** A count of records for each level that occurs. */
  public Map<Level, Track> records() {
    return indexed.records();
  }

  @Override
  public Optional<TimeRange> scanExtent() {
    return Extent.of(keeping(LogFilter.ALL).scan(TimeRange.ALL, List.of(LogField.EPOCH_NS.column)));
  }

  TimedRows keeping(LogFilter filter) {
    return new TimedRows() {
      @Override
      public Rows scan(TimeRange range, List<Column> columns) {
        return new LogRows(log, filter, range, columns, warnings);
      }

      @Override
      public Index index() {
        return indexed.index().keeping(filter);
      }
    };
  }

  @Override
  public void close() {
    try {
      log.bytes().close();
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
  }
}
