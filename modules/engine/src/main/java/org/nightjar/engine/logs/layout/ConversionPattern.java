package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.time.StampParser;

/** A log4j or logback layout, such as {@code %d [%t] %-5p %c - %m%n}, as a list of its parts. */
final class ConversionPattern {
  enum Kind {
    LITERAL,
    DATE,
    LEVEL,
    THREAD,
    LOGGER,
    MESSAGE,
    /** Anything else, which becomes a named field. */
    FIELD
  }

  /** {@code text} is a literal's own, or a field's key. */
  @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
  record Part(Kind kind, byte[] text) {}

  private static final Pattern CONVERSION = Pattern.compile("%[-.\\d]*([A-Za-z]*)");
  private static final Pattern PROPERTY =
      Pattern.compile("\\$\\{([^${}]*?)(?::-?((?:[^${}]|(?<!\\$)\\{[^{}]*})*))?}");

  private final String layout;
  final List<Part> parts = new ArrayList<>();
  final StampParser date;
  @Nullable ZoneId zone;
  private @Nullable StampParser firstDate;

  ConversionPattern(String layout) {
    this.layout = layout;
    String resolved = layout;
    for (Matcher property = PROPERTY.matcher(resolved);
        property.find();
        property = PROPERTY.matcher(resolved)) {
      // A property's value is not known here; its default is the best guess.
      String fallback = property.group(2);
      resolved =
          resolved.substring(0, property.start())
              + (fallback == null || fallback.isBlank()
                  ? "%property(" + property.group(1) + ")"
                  : fallback)
              + resolved.substring(property.end());
    }
    read(resolved);
    if (firstDate == null) {
      throw new UsageException("The layout '" + layout + "' has no %d, so it gives no time.");
    }
    date = firstDate;
  }

  private void read(String text) {
    Matcher conversion = CONVERSION.matcher(text);
    StringBuilder literal = new StringBuilder();
    for (int at = 0; at < text.length(); ) {
      char c = text.charAt(at);
      if (at + 1 < text.length() && (c == '\\' || text.startsWith("%%", at))) {
        char next = text.charAt(at + 1);
        literal.append(c == '\\' && next == 't' ? '\t' : next);
        at += 2;
      } else if (conversion.region(at, text.length()).lookingAt()) {
        addLiteral(literal);
        at = readConversion(text, conversion.group(1), conversion.end());
      } else {
        literal.append(c);
        at++;
      }
    }
    addLiteral(literal);
  }

  private void addLiteral(StringBuilder literal) {
    if (!literal.isEmpty()) {
      boolean joins = !parts.isEmpty() && parts.get(parts.size() - 1).kind == Kind.LITERAL;
      add(
          Kind.LITERAL,
          (joins ? new String(parts.remove(parts.size() - 1).text, UTF_8) : "") + literal);
      literal.setLength(0);
    }
  }

  private int readConversion(String text, String word, int from) {
    int at = from;
    String inner = null;
    Kind kind = kind(word);
    if (text.startsWith("(", at) && kind == Kind.FIELD) {
      int end = closing(text, at, '(', ')');
      inner = text.substring(at + 1, end);
      at = end + 1;
    }
    List<String> options = new ArrayList<>();
    while (text.startsWith("{", at)) {
      int end = closing(text, at, '{', '}');
      options.add(text.substring(at + 1, end));
      at = end + 1;
    }
    String option = options.isEmpty() ? "" : options.get(0);
    if (word.equals("property") && inner != null) {
      add(Kind.FIELD, inner.toLowerCase(Locale.ROOT));
    } else if (inner != null || (kind == Kind.FIELD && option.contains("%"))) {
      // Colours, padding and the like wrap a layout of their own.
      read(inner == null ? option : inner);
    } else if (kind == Kind.DATE && firstDate == null) {
      readDate(options);
    } else if (kind == Kind.FIELD || kind == Kind.DATE) {
      add(Kind.FIELD, key(word, option));
    } else {
      add(kind, "");
    }
    return at;
  }

  private static Kind kind(String word) {
    return switch (word) {
      case "d", "date" -> Kind.DATE;
      case "p", "le", "level" -> Kind.LEVEL;
      case "t", "tn", "thread", "threadName" -> Kind.THREAD;
      case "c", "lo", "logger", "C", "class" -> Kind.LOGGER;
      case "m", "msg", "message", "n" -> Kind.MESSAGE;
      default -> Kind.FIELD;
    };
  }

  private static String key(String word, String option) {
    return switch (word) {
      case "X", "mdc", "MDC" -> option.isEmpty() ? "mdc" : option.replaceFirst(":-.*", "");
      case "M", "method" -> "method";
      case "F", "file" -> "source_file";
      case "L", "line" -> "source_line";
      case "T", "tid", "threadId" -> "thread_id";
      case "l" -> "location";
      case "x" -> "ndc";
      case "r" -> "relative";
      default -> word;
    };
  }

  private void readDate(List<String> options) {
    String pattern = options.isEmpty() ? "" : options.get(0).strip();
    String zoneName = options.size() > 1 ? options.get(1) : "";
    // logback puts the zone after a comma, where log4j has only milliseconds.
    Matcher zoned = Pattern.compile("(.*),\\s*(UTC|GMT\\S*|\\w+/[\\w/]+)").matcher(pattern);
    if (zoned.matches()) {
      pattern = zoned.group(1);
      zoneName = zoned.group(2);
    }
    zone = zoneName.isEmpty() ? null : ReadOptions.parseZone(zoneName);
    firstDate = TimeFormats.parser(pattern.replaceAll("^\"|\"$", ""));
    add(Kind.DATE, "");
  }

  private int closing(String text, int from, char opening, char closing) {
    int depth = 0;
    for (int at = from; at < text.length(); at++) {
      depth += text.charAt(at) == opening ? 1 : text.charAt(at) == closing ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    throw new UsageException(
        "The layout '" + layout + "' has a " + opening + " that is never closed.");
  }

  private void add(Kind kind, String text) {
    parts.add(new Part(kind, text.getBytes(UTF_8)));
  }
}
