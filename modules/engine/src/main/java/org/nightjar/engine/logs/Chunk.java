package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.search.ByteCounter;
import org.nightjar.engine.time.StampClock;

/**
 * Some whole records of a log, and what one worker found out about them. Nothing here depends on
 * the chunks before it; {@link LogPass} adds what does. It is reused for chunk after chunk.
 */
final class Chunk implements AutoCloseable {
  /** Small enough to be parsed while it is still in the processor's cache. */
  static final int USUAL_BYTES = 512 << 10;

  /** A record is split beyond this, so that memory stays bounded. */
  static final int LONGEST_RECORD = 64 << 20;

  /** The form of a record that has no stamp. */
  static final int UNSTAMPED = Integer.MIN_VALUE;

  /** The form of a record of named fields that lacks its time, and takes that of the one before. */
  static final int TIME_MISSING = UNSTAMPED + 1;

  private static final int NONE = LogRecord.UNKNOWN;
  private static final byte[] NO_BYTES = {};
  private static final ThreadLocal<byte[]> THREADS_BYTES =
      ThreadLocal.withInitial(() -> new byte[USUAL_BYTES + USUAL_BYTES / 16]);

  private final Log log;
  private final byte lineEnd;
  private final RecordStarts recordStarts;
  private final RecordMatcher matcher;
  private final LogRecord record;
  private final ByteCounter counter = new ByteCounter();
  private byte[] bytes = NO_BYTES;
  private int[] stampStarts = new int[0];
  private int[] stampEnds = new int[0];

  // While counting: the record whose end has not been found yet.
  private int openStart;
  private int openStampStart;
  private int openStampEnd;
  private int knownCandidate;

  long offset;
  int length;

  /** How many records there are; after {@link #countKept}, how many passed. */
  int count;

  /** Whether only its last records were split, since none is kept. */
  boolean partial;

  int lineEnds;
  int linesWithoutStamp;
  int recordsMissingTime;

  /** One more than the records, so that each ends where the next starts. */
  int[] starts = new int[1];

  /** Line ends between the chunk's start and each record. */
  int[] lines = new int[0];

  /** Each stamp's {@code local()}, until {@link LogPass} puts the time in its place. */
  long[] times = new long[0];

  int[] forms = new int[0];
  boolean[] kept = new boolean[0];
  byte[] levels = new byte[0];

  Chunk(Log log, RecordFilter filter) {
    this.log = log;
    this.lineEnd = log.layout().lineEnd();
    this.recordStarts = new RecordStarts(log.layout());
    this.record = new LogRecord(log.layout());
    this.matcher = filter.matcher();
  }

  /**
   * Reads it into the thread's buffer, for the length of one job. Writing to memory that another
   * core has just used takes several times as long.
   */
  void readFor(Consumer<Chunk> job) throws IOException {
    byte[] threads = THREADS_BYTES.get();
    try {
      readInto(length <= threads.length ? threads : new byte[length]);
      job.accept(this);
    } finally {
      bytes = NO_BYTES;
    }
  }

  /** Reads it into a buffer of its own, for another thread to take its records. */
  void read() throws IOException {
    boolean fits = length <= bytes.length && bytes.length <= 4 * Math.max(length, USUAL_BYTES);
    readInto(fits ? bytes : new byte[length + Math.min(length / 16, USUAL_BYTES)]);
  }

  private void readInto(byte[] buffer) throws IOException {
    bytes = buffer;
    if (log.bytes().fill(offset, bytes, 0, length) < length) {
      throw LogBytes.shrunk();
    }
    log.bytes().checkNotRewritten();
  }

  /** Finds every record and reads its stamp. */
  void split() {
    splitFrom(0);
  }

  private void splitFrom(int start) {
    count = linesWithoutStamp = recordsMissingTime = 0;
    partial = start > 0;
    lineEnds = partial ? counter.count(lineEnd, bytes, start) : 0;
    recordStarts.beginChunk();
    int at = start;
    while (at < length) {
      at = takeLine(at);
    }
    starts[count] = length;
  }

  // A method of its own is compiled sooner than the loop that calls it.
  private int takeLine(int start) {
    boolean opens = recordStarts.opensLine(bytes, start, length);
    int end = recordStarts.lineEnd;
    if (opens) {
      add(start, lineEnds, recordStarts.local, recordStarts.form, recordStarts.stampStart);
    } else if (RecordStarts.withoutReturn(bytes, start, end) > start) {
      linesWithoutStamp++;
      if (recordStarts.opensWithoutStamp(
          bytes, count == 0 ? NONE : starts[count - 1], start, length)) {
        recordsMissingTime++;
        add(start, lineEnds, 0, TIME_MISSING, LogRecord.UNKNOWN);
      } else if (count == 0 && Bytes.hasText(bytes, start, end)) {
        add(start, lineEnds, 0, UNSTAMPED, LogRecord.UNKNOWN);
      }
    }
    lineEnds += end < length ? 1 : 0;
    return end + 1;
  }

  private void add(int start, int line, long local, int form, int stampStart) {
    if (count == times.length) {
      grow();
    }
    starts[count] = start;
    lines[count] = line;
    times[count] = local;
    forms[count] = form;
    stampStarts[count] = stampStart;
    stampEnds[count] = recordStarts.stampEnd;
    count++;
  }

  private void grow() {
    int capacity = Math.max(count * 2, Math.min(length, USUAL_BYTES) / 64 + 1);
    starts = Arrays.copyOf(starts, capacity + 1);
    lines = Arrays.copyOf(lines, capacity);
    times = Arrays.copyOf(times, capacity);
    forms = Arrays.copyOf(forms, capacity);
    stampStarts = Arrays.copyOf(stampStarts, capacity);
    stampEnds = Arrays.copyOf(stampEnds, capacity);
    kept = new boolean[capacity];
    levels = new byte[capacity];
  }

  boolean hasStamp(int index) {
    return forms[index] != UNSTAMPED && forms[index] != TIME_MISSING;
  }

  /** Makes a record's lines part of the one before it. */
  void joinToPrevious(int index) {
    kept[index - 1] |= kept[index];
    linesWithoutStamp++;
    count--;
    for (Object array : List.of(lines, times, forms, stampStarts, stampEnds, kept, levels)) {
      System.arraycopy(array, index + 1, array, index, count - index);
    }
    System.arraycopy(starts, index + 1, starts, index, count + 1 - index);
  }

  LogRecord record(int index) {
    record.load(bytes, starts[index], starts[index + 1], stampStarts[index], stampEnds[index]);
    return record;
  }

  /** In place of {@link #split}: also fills in {@link #kept}, and may leave out what is not. */
  void splitAndMatch() {
    prepare();
    if (nextCandidate(0) < length || !splitsLastRecordsAlone()) {
      split();
    }
    Arrays.fill(kept, 0, count, matcher == RecordMatcher.ALL);
    if (matcher != RecordMatcher.ALL) {
      match();
    }
  }

  /** Later chunks' times depend on no more than two records before them, if those stand alone. */
  private boolean splitsLastRecordsAlone() {
    splitFrom(recordAround(Math.max(0, recordAround(length - 1, 0) - 1), 0));
    return !partial || !log.layout().timed() || (count > 1 && standsAlone(0) && standsAlone(1));
  }

  private boolean standsAlone(int index) {
    return hasStamp(index)
        && StampClock.standsAlone(times[index], forms[index], log.timing().zone());
  }

  private void match() {
    int candidate = -1;
    for (int i = 0; i < count; i++) {
      candidate = candidate < starts[i] ? nextCandidate(starts[i]) : candidate;
      kept[i] = candidate < starts[i + 1] && matcher.keeps(record(i));
    }
  }

  /** In place of {@link #split}: also fills in {@link #levels}. */
  @SuppressWarnings("EnumOrdinal") // They live only in memory.
  void splitWithLevels() {
    split();
    for (int i = 0; i < count; i++) {
      levels[i] = (byte) record(i).level().ordinal();
    }
  }

  /** In place of {@link #split}: counts what passes, and parses nothing that the matcher skips. */
  void countKept() {
    count = 0;
    prepare();
    recordStarts.beginChunk();
    openStart = NONE;
    int at = afterSkipping(0);
    while (at < length) {
      at = countLine(at);
    }
    if (openStart != NONE) {
      countOpenRecord(length);
    }
  }

  private int countLine(int start) {
    boolean opens = recordStarts.opensLine(bytes, start, length);
    int end = recordStarts.lineEnd;
    boolean missesTime = !opens && recordStarts.opensWithoutStamp(bytes, openStart, start, length);
    if (opens && openStart != NONE) {
      countOpenRecord(start);
      int next = afterSkipping(start);
      if (next > start) {
        return next;
      }
    } else if (missesTime && openStart != NONE) {
      countOpenRecord(start);
    }
    if (openStart == NONE && (opens || missesTime || Bytes.hasText(bytes, start, end))) {
      openStart = start;
      openStampStart = opens ? recordStarts.stampStart : LogRecord.UNKNOWN;
      openStampEnd = recordStarts.stampEnd;
    }
    return end + 1;
  }

  private void countOpenRecord(int end) {
    // Skipping stops only at stamps, so records that miss theirs may lie before the candidate.
    knownCandidate = knownCandidate < openStart ? nextCandidate(openStart) : knownCandidate;
    record.load(bytes, openStart, end, openStampStart, openStampEnd);
    count += knownCandidate < end && matcher.keeps(record) ? 1 : 0;
    openStart = NONE;
  }

  /** From the start of one record, the start of the first that holds a candidate. */
  private int afterSkipping(int from) {
    int candidate = nextCandidate(from);
    knownCandidate = candidate;
    return candidate == from ? from : candidate >= length ? length : recordAround(candidate, from);
  }

  private int recordAround(int index, int from) {
    int start = Bytes.afterLast(lineEnd, bytes, from, index);
    while (start > from
        && !recordStarts.opens(bytes, start, Bytes.find(lineEnd, bytes, start, length), length)) {
      start = Bytes.afterLast(lineEnd, bytes, from, start - 1);
    }
    return start;
  }

  void prepare() {
    matcher.prepare(bytes, 0, length);
  }

  int nextCandidate(int from) {
    return matcher.nextCandidate(from);
  }

  /** For a record whose place an index knows. */
  boolean keeps(int start, int end) {
    record.load(bytes, start, end, LogRecord.UNKNOWN, 0);
    return matcher.keeps(record);
  }

  @Override
  public void close() {
    matcher.close();
    counter.close();
  }
}
