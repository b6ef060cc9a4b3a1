package org.nightjar.engine.logs;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.nightjar.engine.source.ReadOptions;

/** Counts the lines without a time in one pass, and tells of them if they suggest a misreading. */
final class LineTally {
  /** Stack traces may well outnumber the records, but not by this much. */
  private static final int SUSPICIOUS_RATIO = 20;

  private static final int FEWEST_WORTH_TELLING = 100;

  private final Log log;
  private final Consumer<String> warnings;
  private final AtomicLong published;
  private long records;
  private long untimed;
  private boolean told;
  private boolean partial;

  LineTally(Log log, Consumer<String> warnings, AtomicLong published) {
    this.log = log;
    this.warnings = warnings;
    this.published = published;
  }

  void add(Chunk chunk) {
    partial |= chunk.partial;
    records += chunk.count - chunk.recordsMissingTime;
    untimed += untimedIn(chunk);
  }

  void remove(Chunk chunk) {
    records -= chunk.count - chunk.recordsMissingTime;
    untimed -= untimedIn(chunk);
  }

  private long untimedIn(Chunk chunk) {
    return chunk.linesWithoutStamp + (log.layout().timed() ? 0L : chunk.count);
  }

  void publish() {
    published.set(untimed);
  }

  /** A search that passed over chunks has counted too little to tell. */
  void finish() {
    if (partial) {
      return;
    }
    publish();
    if (!told
        && log.layout().timed()
        && untimed >= FEWEST_WORTH_TELLING
        && untimed > SUSPICIOUS_RATIO * records) {
      told = true;
      warnings.accept(
          String.format(
              Locale.ROOT,
              "In %s, %,d lines have no time and continue the %,d that have one; if they do have times, give their format "
                  + ReadOptions.TIME_FORMAT_HINT
                  + ".",
              log.name(),
              untimed,
              records));
    }
  }
}
