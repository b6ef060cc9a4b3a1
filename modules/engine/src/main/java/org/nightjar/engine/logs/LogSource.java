package org.nightjar.engine.logs;

import java.io.IOException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Placement;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Track;

/** One log. */
public final class LogSource implements Source {
  /** Up to this size, a followed file without times may yet turn out to have a banner. */
  private static final int LONGEST_BANNER = 256 << 10;

  private volatile Log log;
  private volatile LogOpener opener;
  private final Consumer<String> warnings;
  private final AtomicLong linesWithoutTime = new AtomicLong();
  private final @Nullable GivenUpRecords givenUp;
  private volatile GivenUpRecords.Snapshot summed = GivenUpRecords.Snapshot.NONE;
  private @Nullable LogIndexer indexer;
  private boolean caughtUp = true;
  private int generation;
  private int truncations;
  private long inferredFrom;
  private boolean wholeLines;
  private volatile LogIndexer.@Nullable Snapshot indexed;
  private volatile boolean followed;

  LogSource(Log log, LogOpener opener, Consumer<String> warnings) {
    this(log, opener, warnings, null);
  }

  LogSource(
      Log log, LogOpener opener, Consumer<String> warnings, @Nullable GivenUpRecords givenUp) {
    this.givenUp = givenUp;
    this.log = log;
    this.opener = opener;
    this.warnings = warnings;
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
  public boolean advance() {
    try {
      if (followed && caughtUp) {
        refresh();
      }
      if (indexer == null) {
        indexer = new LogIndexer(log, generation, tally());
      }
      caughtUp = !indexer.advance(wholeLines);
      indexed = indexer.snapshot();
      summed = givenUp == null ? summed : givenUp.refresh();
      return !caughtUp;
    } catch (IOException e) {
      if (!startsOverAfter(e)) {
        throw InputException.reading(log.name(), e);
      }
      caughtUp = true;
      return true;
    }
  }

  private void refresh() throws IOException {
    if (log.bytes()
        .refresh(log.layout().lineEnd(), news -> warnings.accept(log.name() + " " + news + "."))) {
      truncations++;
      inferredFrom = 0;
      dropIndex();
    }
    if (!log.layout().timed()
        && inferredFrom < LONGEST_BANNER
        && log.bytes() instanceof FileBytes) {
      inferAgain();
    }
  }

  private void inferAgain() throws IOException {
    long size = log.endOfWholeLines();
    if (size == inferredFrom) {
      return;
    }
    inferredFrom = size;
    LogOpener grown = opener.grownTo(size);
    Log again = grown.alone();
    if (grown.isTimed() || !again.layout().description().equals(description())) {
      again.assumptions().forEach(warnings);
      opener = grown;
      log = again;
      dropIndex();
    }
  }

  private void dropIndex() {
    if (indexer != null) {
      indexer.close();
      indexer = null;
    }
    generation++;
  }

  /**
   * Whether the cause of a failure is that a followed file was truncated under its reader. If so,
   * {@link #advance} will read it from its start.
   */
  public boolean startsOverAfter(@Nullable Throwable cause) {
    return followed && cause instanceof LogBytes.Changed && log.bytes().startOver();
  }

  /** How often it has started over. For the thread that advances it. */
  public int truncations() {
    return truncations;
  }

  /** Leaves a last line out of the index until it has its line end. For the same thread. */
  public void awaitLineEnds(boolean await) {
    wholeLines = await;
  }

  /**
   * Closes the rotated files that lie wholly before an offset, whose records must not be read
   * again. For the same thread.
   */
  public void releaseBefore(long offset) {
    try {
      log.bytes().releaseBefore(offset);
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
  }

  /** Whether nothing has been written to it yet. */
  public boolean isEmpty() {
    try {
      return log.bytes().size() == 0;
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
  }

  private LogIndexer.Snapshot indexed() {
    LogIndexer.Snapshot now = indexed;
    return now == null ? new LogIndexer(log, 0, tally()).snapshot() : now;
  }

  private LineTally tally() {
    return new LineTally(log, warnings, linesWithoutTime);
  }

  @Override
  public Status status() {
    LogIndexer.Snapshot now = indexed;
    Status read = now == null ? Status.UNREAD : now.status();
    TimeRange gone = summed.extent();
    if (gone == null) {
      return read;
    }
    TimeRange extent = read.extent() == null ? gone : gone.span(read.extent());
    return new Status(read.rows(), extent, read.bytesRead(), read.bytesTotal());
  }

  /** Makes each {@link #advance} look for growth, rotation and truncation of a plain file. */
  public void follow(boolean follow) {
    followed = follow;
  }

  /** The path that the user gave, or that the recorder followed. */
  public String path() {
    return log.name();
  }

  /** The zone of those of its times that name none. */
  public ZoneId zone() {
    return log.timing().zone();
  }

  @Override
  public Optional<Placement> placement() {
    return Optional.of(
        new Placement(List.of(path()), log.timing().shift(), opener.namesZone() ? null : zone()));
  }

  /** The step of its times: a second if none has a fraction. */
  public long resolution() {
    return indexed().hasFractions() ? 1 : Nanos.SECOND;
  }

  /** A count of records for each level that occurs, with those that a recording gave up. */
  public Map<Level, Track> records() {
    Map<Level, Track> records = new EnumMap<>(Level.class);
    records.putAll(indexed().records());
    summed.records().forEach((level, gone) -> records.merge(level, gone, Track::plus));
    return records;
  }

  /** The troubles among the records that a recording gave up before they could be read. */
  public List<GivenUpPattern> givenUpPatterns() {
    return summed.patterns();
  }

  /** The keys of the named fields that a sample of it has. Other records may have more. */
  public List<String> keys() {
    return log.layout().keys();
  }

  /** Whether any record of its sample has a level. */
  public boolean hasLevels() {
    return log.layout().hasLevels();
  }

  /** Its layout in a few words. */
  public String description() {
    return log.layout().description();
  }

  /** Empty lines aside, as far as it is indexed, or by the last whole pass that read its times. */
  public long linesWithoutTime() {
    return linesWithoutTime.get();
  }

  /**
   * What a time format would make of its first lines; with null, what Nightjar makes of them
   * unaided.
   *
   * @throws org.nightjar.engine.UsageException if the format itself is faulty
   */
  public LogPreview preview(@Nullable String timeFormat) {
    try {
      return LogPreview.of(opener.withFormat(timeFormat).alone());
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
  }

  public LogIndex index() {
    return indexed().index();
  }

  /** Counts on all cores. Over all of time, what the filter skips is never parsed. */
  public long count(RecordFilter filter, TimeRange range) {
    return new LogScan(log, tally()).count(filter, range);
  }

  /**
   * Gives the kept records to the calling thread, in file order. Other threads do the filtering.
   */
  public void forEach(
      RecordFilter filter, TimeRange range, Cancellation cancellation, Consumer<LogRecord> reader) {
    new LogScan(log, tally()).forEach(filter, range, cancellation, reader);
  }

  @Override
  public Optional<TimeRange> scanExtent() {
    return new LogScan(log, tally()).extent();
  }

  /** Reads it from its start, without an index. */
  public Rows scan(LogQuery query, TimeRange range, List<Column> columns) {
    return new LogRows(log, query, range, columns, tally());
  }

  @Override
  public void close() {
    if (indexer != null) {
      indexer.close();
    }
    try {
      log.bytes().close();
    } catch (IOException e) {
      throw InputException.reading(log.name(), e);
    }
  }
}
