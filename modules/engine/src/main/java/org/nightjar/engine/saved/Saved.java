package org.nightjar.engine.saved;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * Named values that go into the workspace file as a JSON object. Immutable. People can edit the
 * file, so a value of the wrong type reads as absent.
 */
public final class Saved {
  public static final Saved EMPTY = new Saved(Map.of());

  /** Each is a String, Boolean, Double, Path or Saved, or a list of those. */
  private final Map<String, Object> values;

  Saved(Map<String, Object> values) {
    this.values = Collections.unmodifiableMap(values);
  }

  Map<String, Object> values() {
    return values;
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** Null or empty text leaves the key out. */
  public Saved with(String key, @Nullable String text) {
    return put(key, text == null || text.isEmpty() ? null : text);
  }

  /** False leaves the key out. */
  public Saved with(String key, boolean flag) {
    return put(key, flag ? true : null);
  }

  public Saved with(String key, double number) {
    return put(key, Double.isFinite(number) ? number : null);
  }

  public Saved with(String key, Enum<?> choice) {
    return put(key, choice.name());
  }

  public Saved with(String key, Saved part) {
    return put(key, part.isEmpty() ? null : part);
  }

  public Saved withRange(String key, @Nullable TimeRange range) {
    return withTexts(
        key, range == null ? List.of() : List.of(spell(range.start()), spell(range.end())));
  }

  public Saved withTexts(String key, Collection<String> texts) {
    return putAll(key, texts);
  }

  /** Paths are written relative to the file, so that they move with it. */
  public Saved withPaths(String key, Collection<Path> paths) {
    return putAll(key, paths.stream().map(path -> path.toAbsolutePath().normalize()).toList());
  }

  public Saved withParts(String key, Collection<Saved> parts) {
    return putAll(key, parts);
  }

  public Optional<String> text(String key) {
    return get(key, String.class);
  }

  public boolean flag(String key) {
    return get(key, Boolean.class).orElse(false);
  }

  public Optional<Double> number(String key) {
    return get(key, Double.class);
  }

  public <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
    String name = text(key).orElse("");
    return Arrays.stream(type.getEnumConstants())
        .filter(each -> each.name().equalsIgnoreCase(name))
        .findAny();
  }

  public Saved part(String key) {
    return get(key, Saved.class).orElse(EMPTY);
  }

  public Optional<TimeRange> range(String key) {
    try {
      List<Instant> ends = texts(key).stream().map(Instant::parse).toList();
      return ends.size() == 2 && ends.stream().allMatch(Nanos::holds)
          ? Optional.of(new TimeRange(Nanos.of(ends.get(0)), Nanos.of(ends.get(1))))
          : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  public List<String> texts(String key) {
    return all(key, String.class);
  }

  public List<Path> paths(String key) {
    return all(key, Path.class);
  }

  public List<Saved> parts(String key) {
    return all(key, Saved.class);
  }

  private static String spell(long time) {
    return Instant.ofEpochSecond(0, time).toString();
  }

  private <T> Optional<T> get(String key, Class<T> type) {
    return Optional.ofNullable(values.get(key)).filter(type::isInstance).map(type::cast);
  }

  private <T> List<T> all(String key, Class<T> type) {
    return values.get(key) instanceof List<?> list
        ? list.stream().filter(type::isInstance).map(type::cast).toList()
        : List.of();
  }

  private Saved putAll(String key, Collection<?> items) {
    return put(key, items.isEmpty() ? null : List.copyOf(items));
  }

  private Saved put(String key, @Nullable Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(values);
    changed.compute(key, (same, old) -> value);
    return new Saved(changed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Saved saved && values.equals(saved.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
