package org.nightjar.engine.logs.layout;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Stamp;

/**
 * Records that consist of named fields: JSON, logfmt and tables. Other lines go to another parser.
 */
final class KeyedParser implements RecordParser {
  /** Which keys play which role, best first. */
  static final class Keys {
    private final TimeField[] times;
    private final byte[][] levels;
    private final byte[][] threads;
    private final byte[][] loggers;
    private final byte[][] messages;

    Keys(List<TimeField> times, Collection<String> seen) {
      this.times = times.toArray(TimeField[]::new);
      // A key that only some records have may be missing from the sample.
      Set<String> keys = new LinkedHashSet<>(seen);
      keys.addAll(List.of("level", "levelname", "log.level", "severity", "lvl"));
      keys.addAll(List.of("thread", "logger", "message", "msg"));
      levels = Role.encode(Role.LEVEL.among(keys));
      threads = Role.encode(Role.THREAD.among(keys));
      loggers = Role.encode(Role.LOGGER.among(keys));
      messages = Role.encode(Role.MESSAGE.among(keys));
    }
  }

  private final FieldCursor cursor;
  private final Keys keys;
  private final @Nullable RecordParser others;
  private final boolean outlineSuffices;
  private final RecordHeader header = new RecordHeader(HeaderStyle.PLAIN);
  private final Slice value = new Slice();
  private final Slice spare = new Slice();

  /**
   * Without {@code outlineSuffices}, a line that has no time may be some message's payload, and is
   * a record only if it has a level or a message.
   */
  KeyedParser(
      FieldCursor cursor, Keys keys, @Nullable RecordParser others, boolean outlineSuffices) {
    this.outlineSuffices = outlineSuffices;
    this.cursor = cursor;
    this.keys = keys;
    this.others = others;
  }

  @Override
  public boolean findStamp(byte[] bytes, int start, int lineEnd, int limit, Stamp stamp) {
    if (!cursor.claims(bytes, start, lineEnd)) {
      return others != null && others.findStamp(bytes, start, lineEnd, limit, stamp);
    }
    int end =
        cursor.spansLines(bytes, start, lineEnd)
            ? Math.min(limit, lineEnd + LogLayout.FARTHEST_STAMP)
            : lineEnd;
    for (TimeField time : keys.times) {
      if (time.read(cursor, bytes, start, end, value, spare, stamp)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean looksLikeRecord(byte[] bytes, int start, int lineEnd) {
    if (!cursor.claims(bytes, start, lineEnd) || !cursor.outlinesRecord(bytes, start, lineEnd)) {
      return false;
    }
    boolean found = outlineSuffices;
    cursor.reset(bytes, start, lineEnd);
    while (!found && cursor.next()) {
      found =
          Role.indexOf(cursor.key, keys.levels) < keys.levels.length
              || Role.indexOf(cursor.key, keys.messages) < keys.messages.length;
    }
    return found;
  }

  @Override
  public int endOfFields(byte[] bytes, int start, int lineEnd, int limit) {
    if (!cursor.claims(bytes, start, lineEnd) || !cursor.spansLines(bytes, start, lineEnd)) {
      return lineEnd;
    }
    cursor.reset(bytes, start, limit);
    boolean more = true;
    while (more) {
      more = cursor.next();
    }
    return cursor.at;
  }

  /** Points the cursor at the record, unless it is written another way. */
  private boolean begin(RecordParts record) {
    int lineEnd = record.endOfLine(record.start);
    boolean ours = cursor.claims(record.bytes, record.start, lineEnd);
    int end = cursor.spansLines(record.bytes, record.start, lineEnd) ? record.end : lineEnd;
    cursor.reset(record.bytes, record.start, ours ? end : record.start);
    return ours;
  }

  @Override
  public @Nullable Level quickLevel(RecordParts record) {
    if (!begin(record) || !cursor.seek(keys.levels[0])) {
      return null;
    }
    cursor.value(value);
    Level level = LevelWords.ofValue(value);
    return level == Level.NONE ? null : level;
  }

  @Override
  public void parse(RecordParts record) {
    record.clearFindings();
    if (!begin(record)) {
      if (others != null) {
        others.parse(record);
      }
      return;
    }
    int level = keys.levels.length;
    int thread = keys.threads.length;
    int logger = keys.loggers.length;
    int message = keys.messages.length;
    while (cursor.next()) {
      if (!cursor.isGroup()) {
        level = takeLevel(level, record);
        thread = take(keys.threads, thread, record.thread);
        logger = take(keys.loggers, logger, record.logger);
        message = take(keys.messages, message, record.message);
      }
    }
    if (message < keys.messages.length) {
      finishMessage(record);
    }
  }

  /** Takes the current value if its key is better than the best so far, and returns the best. */
  private int take(byte[][] role, int best, Slice into) {
    int rank = Role.indexOf(cursor.key, role);
    if (rank < best) {
      cursor.value(into);
    }
    return Math.min(rank, best);
  }

  private int takeLevel(int best, RecordParts record) {
    int rank = take(keys.levels, best, value);
    Level level = rank < best ? LevelWords.ofValue(value) : Level.NONE;
    if (level == Level.NONE) {
      return best;
    }
    record.level = level;
    return rank;
  }

  private void finishMessage(RecordParts record) {
    Slice message = record.message;
    // Docker and others wrap a program's own line, with its level, colours and line end.
    while (!message.isEmpty() && "\r\n".indexOf(message.bytes()[message.end() - 1]) >= 0) {
      message.cut(message.length() - 1);
    }
    Decoration.strip(message.bytes(), message.start(), message.end(), value);
    if (value.length() < message.length()) {
      message.clear();
      message.append(value.bytes(), value.start(), value.end());
    }
    if (record.level == Level.NONE) {
      record.level = header.levelOfPayload(message.bytes(), message.start(), message.end());
    }
    int below = record.nextLine(cursor.at);
    if (Bytes.hasText(record.bytes, below, record.end) && record.bytes[below] != '#') {
      message.append('\n');
      message.append(record.bytes, below, record.end);
    }
  }

  @Override
  public FieldCursor fields(RecordParts record) {
    return begin(record) || others == null ? cursor : others.fields(record);
  }
}
