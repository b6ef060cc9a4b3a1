package org.nightjar.engine.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RecordMatcher;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.numbers.Quantity;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.search.RegexMatcher;

/** Tests records against a {@link FieldRule}. */
final class FieldMatcher implements RecordMatcher {
  /** Threads, loggers and hosts repeat, and remembering them spares calls to the core. */
  private static final int MOST_REMEMBERED = 4096;

  private final FieldRule rule;
  private final Function<LogRecord, @Nullable Slice> field;
  private final byte[] value;
  private final Quantity bound = new Quantity();
  private final Quantity found = new Quantity();
  private final @Nullable RegexMatcher regex;
  private final Map<String, Boolean> remembered = new HashMap<>();

  FieldMatcher(FieldRule rule) {
    this.rule = rule;
    this.field = LogFields.reader(rule.field());
    this.value = rule.value().getBytes(UTF_8);
    String flags = rule.field().equals("level") ? "(?i)" : "";
    this.regex = rule.operator().takesRegex() ? Regex.of(flags + rule.value()).matcher() : null;
    bound.read(rule.value());
  }

  @Override
  public boolean keeps(LogRecord record) {
    Slice text = field.apply(record);
    return text == null ? keeps(value, 0, 0) : keeps(text.bytes(), text.start(), text.end());
  }

  boolean keepsFile(LogSource log) {
    return rule.excludes()
        ? keeps(log.name()) && keeps(log.path())
        : keeps(log.name()) || keeps(log.path());
  }

  private boolean keeps(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return keeps(bytes, 0, bytes.length);
  }

  boolean keeps(Level level) {
    if (rule.operator().orders()) {
      return level != Level.NONE
          && rule.operator().accepts(level.compareTo(Level.valueOf(rule.value())));
    }
    return keeps(level == Level.NONE ? "" : level.name());
  }

  private boolean keeps(byte[] bytes, int start, int end) {
    if (rule.operator().orders()) {
      return found.readWhole(bytes, start, end)
          && found.isComparableTo(bound)
          && rule.operator().accepts(found.compareWith(bound));
    }
    boolean same =
        regex == null
            ? Arrays.equals(bytes, start, end, value, 0, value.length)
            : matches(regex, bytes, start, end);
    return rule.operator().accepts(same ? 0 : 1);
  }

  private boolean matches(RegexMatcher matcher, byte[] bytes, int start, int end) {
    if (remembered.size() == MOST_REMEMBERED || end - start > 256) {
      return matcher.matches(bytes, start, end);
    }
    return remembered.computeIfAbsent(
        new String(bytes, start, end - start, UTF_8), text -> matcher.matches(bytes, start, end));
  }

  @Override
  public void close() {
    if (regex != null) {
      regex.close();
    }
  }
}
