package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Which log records to keep: those of a level or worse, and those of one thread. */
public final class LogFilter implements RecordFilter {
  public static final LogFilter ALL = new LogFilter(Level.NONE, null);

  final Level leastLevel;
  final byte @Nullable [] thread;

  public LogFilter(Level leastLevel, @Nullable String thread) {
    this.leastLevel = leastLevel;
    this.thread = thread == null ? null : thread.getBytes(UTF_8);
  }

  @Override
  public RecordMatcher matcher() {
    if (leastLevel == Level.NONE && thread == null) {
      return RecordMatcher.ALL;
    }
    return record ->
        record.level().compareTo(leastLevel) >= 0 && (thread == null || record.thread().is(thread));
  }
}
