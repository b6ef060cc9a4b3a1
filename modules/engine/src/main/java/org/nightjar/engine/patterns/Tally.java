package org.nightjar.engine.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.Slice;
import org.roaringbitmap.RoaringBitmap;

/** Counts records by their shape, which lasts, and sums them by pattern, which may change. */
final class Tally {
  /** Some records. {@code first} is above {@code last} if none has a time. */
  static final class Sum {
    long count;
    long errors;
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    Level worst = Level.NONE;
    long atWorst;

    /** One of those at the worst level. */
    Supplier<String> example = () -> "";

    /** Tells whether these records are the first at the worst level. */
    private boolean add(long records, long earliest, long latest, Level level, long atLevel) {
      int order = count == 0 ? 1 : level.compareTo(worst);
      count += records;
      first = Math.min(first, earliest);
      last = Math.max(last, latest);
      if (order >= 0) {
        worst = level;
        atWorst = order == 0 ? atWorst + atLevel : atLevel;
      }
      return order > 0;
    }
  }

  /** The records of one pattern. */
  record Entry(Pattern pattern, Sum sum) {}

  private final List<Sum> byShape = new ArrayList<>();

  void add(int shape, LogRecord record, Level level) {
    if (count(shape, record.time(), level)) {
      String line = firstLine(record);
      byShape.get(shape).example = () -> line;
    }
  }

  /** Reads no text until an example is asked for. */
  void add(int shape, LogIndex index, int row) {
    if (count(shape, index.times().get(row), index.level(row))) {
      byShape.get(shape).example =
          () -> {
            StringBuilder line = new StringBuilder();
            index.read(
                RoaringBitmap.bitmapOf(row),
                Cancellation.NEVER,
                (record, same) -> line.append(firstLine(record)));
            return line.toString();
          };
    }
  }

  private static String firstLine(LogRecord record) {
    Slice message = record.message();
    Tokens tokens = new Tokens();
    tokens.split(message.bytes(), message.start(), message.end());
    return new String(tokens.bytes, tokens.lineStart, tokens.lineEnd - tokens.lineStart, UTF_8);
  }

  private boolean count(int shape, long time, Level level) {
    while (byShape.size() <= shape) {
      byShape.add(new Sum());
    }
    Sum sum = byShape.get(shape);
    sum.errors += level.compareTo(Level.ERROR) >= 0 ? 1 : 0;
    return sum.add(1, time == LogRecord.NO_TIME ? Long.MAX_VALUE : time, time, level, 1);
  }

  /** The patterns that have records. */
  List<Entry> entries(Patterns patterns) {
    @Nullable Entry[] entries = new Entry[patterns.all().size()];
    for (int shape = 0; shape < byShape.size(); shape++) {
      Sum part = byShape.get(shape);
      if (part.count > 0) {
        Pattern pattern = patterns.ofShape(shape);
        Entry entry =
            Objects.requireNonNullElseGet(
                entries[pattern.number()], () -> new Entry(pattern, new Sum()));
        entry.sum.errors += part.errors;
        if (entry.sum.add(part.count, part.first, part.last, part.worst, part.atWorst)) {
          entry.sum.example = part.example;
        }
        entries[pattern.number()] = entry;
      }
    }
    return Arrays.stream(entries).filter(Objects::nonNull).toList();
  }
}
