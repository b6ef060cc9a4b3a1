package org.nightjar.engine.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogField;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RecordFilter;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.time.TimeRange;
import org.roaringbitmap.RoaringBitmap;

/** The fields of log records, by name. */
public final class LogFields {
  /** How many records {@link #filledIn} reads. */
  public static final int SAMPLE_ROWS = 300;

  static final List<String> NOT_COMPARABLE =
      List.of("time", "epoch_ns", "line", "pattern", "pattern_id");

  private static final int MOST_LISTED = 40;
  private static final List<String> OF_EVERY_LOG =
      List.of("level", "thread", "logger", "message", "text", "file");

  private LogFields() {}

  /** The keys that the logs were seen to have. Later records may have others. */
  public static List<String> keys(List<LogSource> logs) {
    return logs.stream()
        .flatMap(log -> log.keys().stream())
        .filter(LogFields::isOwnKey)
        .distinct()
        .toList();
  }

  /** What a {@link FieldRule} can ask about, as far as is known. */
  public static List<String> comparable(List<LogSource> logs) {
    return Stream.concat(OF_EVERY_LOG.stream(), keys(logs).stream()).distinct().toList();
  }

  /** Whether the name means a key of the records, being none of the fields of every log. */
  public static boolean isOwnKey(String name) {
    return !OF_EVERY_LOG.contains(name) && !NOT_COMPARABLE.contains(name);
  }

  /** The field that stands for a key, which needs a dot if every log has a field of its name. */
  public static String nameOf(String key) {
    return isOwnKey(key) && !key.startsWith(".") ? key : "." + key;
  }

  /** Refuses a name that is no field. One that the sample lacked is sought in all the text. */
  public static void check(String name, List<LogSource> logs) {
    String key = LogField.key(name);
    if (!isOwnKey(name)
        || logs.stream().anyMatch(log -> log.keys().contains(key) || log.isEmpty())) {
      return;
    }
    String lastPart = key.substring(key.lastIndexOf('.') + 1);
    RecordFilter mentioning =
        LogFilter.of(
                new Rule.Text(
                    Regex.of(Regex.quote(lastPart) + "(=|\"\\s*:)"), /* excludes= */ false))
            .forRecords();
    if (lastPart.isEmpty()
        || logs.stream().allMatch(log -> log.count(mentioning, TimeRange.ALL) == 0)) {
      List<String> known =
          Stream.concat(NOT_COMPARABLE.stream(), comparable(logs).stream()).toList();
      throw new UsageException(
          "There is no field '"
              + name
              + "'; the fields are "
              + String.join(", ", known.subList(0, Math.min(known.size(), MOST_LISTED)))
              + (known.size() > MOST_LISTED ? " and more." : "."));
    }
  }

  /** Which of level, thread and logger some of a log's first records have. */
  public static Set<String> filledIn(LogIndex index) {
    Set<String> filled = new HashSet<>();
    index.read(
        RoaringBitmap.bitmapOfRange(0, Math.min(index.size(), SAMPLE_ROWS)),
        Cancellation.NEVER,
        (record, row) ->
            Map.of(
                    "level", record.level() != Level.NONE,
                    "thread", !record.thread().isEmpty(),
                    "logger", !record.logger().isEmpty())
                .forEach(
                    (name, present) -> {
                      if (present) {
                        filled.add(name);
                      }
                    }));
    return filled;
  }

  /** Gives null for a record without the field. */
  static Function<LogRecord, @Nullable Slice> reader(String name) {
    byte[] key = LogField.key(name).getBytes(UTF_8);
    return switch (name) {
      case "thread" -> LogRecord::thread;
      case "logger" -> LogRecord::logger;
      case "message" -> LogRecord::message;
      case "text" -> LogRecord::text;
      default -> record -> record.field(key);
    };
  }
}
