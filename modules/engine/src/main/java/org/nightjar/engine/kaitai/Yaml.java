package org.nightjar.engine.kaitai;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.schema.SchemaException;

/**
 * A part of a YAML file that knows its place. A scalar stays text until it is asked for as
 * something else, so that a field named {@code on} or {@code no} keeps its name.
 */
final class Yaml {
  record Place(Path file, int line, int column) {
    SchemaException mistake(String sentence) {
      return new SchemaException(file, line, column, sentence);
    }
  }

  record Entry(Yaml key, Yaml value) {}

  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*");
  private static final Pattern OCTAL = Pattern.compile("0[0-7_]+");

  final Place place;

  /** How many nodes it has once its aliases are written out, counting long text as several. */
  final long weight;

  final int height;
  private final @Nullable String text;
  private final boolean quoted;
  private final @Nullable List<Yaml> items;
  private final @Nullable Map<String, Entry> entries;

  private Yaml(
      Place place,
      @Nullable String text,
      boolean quoted,
      @Nullable List<Yaml> items,
      @Nullable Map<String, Entry> entries,
      List<Yaml> parts) {
    this.place = place;
    this.text = text;
    this.quoted = quoted;
    this.items = items;
    this.entries = entries;
    long nodes = 1L + (text == null ? 0 : text.length() / 4);
    int tallest = 0;
    for (Yaml part : parts) {
      nodes += part.weight;
      tallest = Math.max(tallest, part.height);
    }
    weight = nodes;
    height = tallest + 1;
  }

  static Yaml scalar(Place place, String text, boolean quoted) {
    return new Yaml(place, text, quoted, null, null, List.of());
  }

  static Yaml list(Place place, List<Yaml> items) {
    return new Yaml(place, null, false, items, null, items);
  }

  /** {@code parts} are its keys and values. */
  static Yaml map(Place place, Map<String, Entry> entries, List<Yaml> parts) {
    return new Yaml(place, null, false, null, entries, parts);
  }

  SchemaException mistake(String sentence) {
    return place.mistake(sentence);
  }

  boolean isMap() {
    return entries != null;
  }

  boolean isList() {
    return items != null;
  }

  boolean isScalar() {
    return text != null;
  }

  private boolean isEmpty() {
    return text != null && !quoted && (text.isEmpty() || text.equals("~") || text.equals("null"));
  }

  String text() {
    if (text == null) {
      throw mistake("Expected a single value here, not " + form() + ".");
    }
    return text;
  }

  /** As the source of an expression, which users also write as a list or with YAML's spellings. */
  String expression() {
    if (items != null) {
      return items.stream().map(Yaml::expression).collect(joining(", ", "[", "]"));
    }
    if (text == null) {
      throw mistake("Expected an expression here; put it in quotes if it has a colon or braces.");
    }
    if (!quoted && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return text.toLowerCase(Locale.ROOT);
    }
    return !quoted && text.startsWith("0") && OCTAL.matcher(text).matches()
        ? "0o" + text.substring(1)
        : text;
  }

  String name() {
    if (!NAME.matcher(text()).matches()) {
      throw mistake(
          Phrases.quoted(text())
              + " cannot be a name; use lower-case letters, digits and _, starting with a letter.");
    }
    return text();
  }

  boolean flag() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw mistake("Expected true or false, not " + Phrases.quoted(text()) + ".");
    };
  }

  /** Empty if YAML takes it for text. */
  Optional<BigInteger> asNumber() {
    return quoted ? Optional.empty() : Literals.integer(expression());
  }

  BigInteger number() {
    return Literals.integer(expression())
        .orElseThrow(
            () -> mistake("Expected a whole number, not " + Phrases.quoted(expression()) + "."));
  }

  byte octet() {
    BigInteger number = number();
    if (number.bitLength() > (number.signum() < 0 ? 7 : 8)) {
      throw mistake(number + " does not fit in a byte.");
    }
    return number.byteValue();
  }

  List<Yaml> items() {
    if (items == null && !isEmpty()) {
      throw mistake("Expected a list here, each item starting with '- ', not " + form() + ".");
    }
    return items == null ? List.of() : items;
  }

  /** Without those whose keys start with a dash and a letter, which are for other tools. */
  List<Entry> entries() {
    return map().entrySet().stream()
        .filter(entry -> !isForeign(entry.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  private static boolean isForeign(String key) {
    return key.length() > 1 && key.charAt(0) == '-' && !Character.isDigit(key.charAt(1));
  }

  boolean has(String key) {
    return map().containsKey(key);
  }

  @Nullable Yaml find(String key) {
    Entry entry = map().get(key);
    return entry == null ? null : entry.value();
  }

  Yaml get(String key) {
    Yaml value = find(key);
    if (value == null) {
      throw mistake("The key " + key + " is missing here.");
    }
    return value;
  }

  /** An empty one if the key is missing. */
  Yaml part(String key) {
    Yaml value = find(key);
    return value != null ? value : scalar(place, "", false);
  }

  boolean flag(String key, boolean otherwise) {
    return has(key) ? get(key).flag() : otherwise;
  }

  /** {@code whose} is such as "a type". */
  void allowOnly(Collection<String> keys, String whose) {
    for (Entry entry : entries()) {
      String key = entry.key().expression();
      if (!keys.contains(key)) {
        throw entry.key().mistake(Phrases.unknown("key", key, " in " + whose, keys));
      }
    }
  }

  private Map<String, Entry> map() {
    if (entries == null && !isEmpty()) {
      throw mistake("Expected lines of 'key: value' here, not " + form() + ".");
    }
    return entries == null ? Map.of() : entries;
  }

  private String form() {
    return text != null ? Phrases.quoted(text) : items != null ? "a list" : "keys and values";
  }
}
