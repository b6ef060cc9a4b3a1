package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which log records to keep: those of a level or worse, and those of one thread. */
public final class LogFilter {
  public static final LogFilter ALL = new LogFilter(Level.NONE, null);

  final Level leastLevel;
  final byte @Nullable [] thread;

  public LogFilter(Level leastLevel, @Nullable String thread) {
    this.leastLevel = leastLevel;
    this.thread = thread == null ? null : thread.getBytes(UTF_8);
  }

  boolean keepsAll() {
    return leastLevel == Level.NONE && thread == null;
  }

  boolean keeps(RecordHeader header, byte[] line) {
    return header.level.compareTo(leastLevel) >= 0
        && (thread == null
            || Arrays.equals(line, header.threadStart, header.threadEnd, thread, 0, thread.length));
  }
}
