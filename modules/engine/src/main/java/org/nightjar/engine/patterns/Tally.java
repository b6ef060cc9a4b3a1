package org.nightjar.engine.patterns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogRecord;

/** Counts records by their shape, which lasts, and sums them by pattern, which may change. */
final class Tally {
  /** Some records. {@code first} is above {@code last} if none has a time. */
  static final class Sum {
    long count;
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    Level worst = Level.NONE;

    private void add(long records, long earliest, long latest, Level level) {
      count += records;
      first = Math.min(first, earliest);
      last = Math.max(last, latest);
      worst = level.compareTo(worst) > 0 ? level : worst;
    }
  }

  /** The records of one pattern. */
  record Entry(Pattern pattern, Sum sum) {}

  private final List<Sum> byShape = new ArrayList<>();

  void add(int shape, long time, Level level) {
    while (byShape.size() <= shape) {
      byShape.add(new Sum());
    }
    byShape.get(shape).add(1, time == LogRecord.NO_TIME ? Long.MAX_VALUE : time, time, level);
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
        entry.sum.add(part.count, part.first, part.last, part.worst);
        entries[pattern.number()] = entry;
      }
    }
    return Arrays.stream(entries).filter(Objects::nonNull).toList();
  }
}
