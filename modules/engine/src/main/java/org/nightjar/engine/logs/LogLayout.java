package org.nightjar.engine.logs;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.TimestampParser;

/**
 * How a log is written, as told by its first lines.
 *
 * @param stamps null if no timestamps were recognised
 */
record LogLayout(byte lineEnd, @Nullable StampFinder stamps) {
  private static final int SAMPLE_STAMPS = 200;
  private static final int ANYWHERE = 32;
  private static final List<DateLayout> DATED =
      List.of(DateLayout.ISO, DateLayout.COMPACT, DateLayout.DAY_FIRST, DateLayout.MONTH_FIRST);

  /** A stamp in the sample. {@code gaps} is {@link StampFinder#AT_START} if it opens its line. */
  private record Sighting(DateLayout layout, int gaps, int commaDigits) {}

  static LogLayout of(ByteBuffer head) {
    byte[] sample = new byte[head.limit()];
    head.get(0, sample);
    boolean onlyReturns =
        LineReader.indexOf((byte) '\n', sample, 0, sample.length) < 0
            && LineReader.indexOf((byte) '\r', sample, 0, sample.length) >= 0;
    byte lineEnd = (byte) (onlyReturns ? '\r' : '\n');
    List<Sighting> sightings = new ArrayList<>();
    int unindented = 0;
    int objects = 0;
    for (int start = 0; start < sample.length && sightings.size() < SAMPLE_STAMPS; ) {
      int end = LineReader.indexOf(lineEnd, sample, start, sample.length);
      end = end < 0 ? sample.length : end;
      if (sample[start] == '{') {
        objects++;
      } else {
        unindented += sample[start] > ' ' || sample[start] < 0 ? 1 : 0;
        sight(sample, start, end).ifPresent(sightings::add);
      }
      start = end + 1;
    }
    // A JSON line may hold several dates, and taking the first would be a guess.
    return new LogLayout(
        lineEnd, objects > unindented * 10L ? null : choose(sightings, unindented));
  }

  private static Optional<Sighting> sight(byte[] sample, int start, int end) {
    Stamp stamp = new Stamp();
    for (DateLayout layout : DateLayout.values()) {
      if (finder(List.of(layout), true, StampFinder.AT_START).find(sample, start, end, stamp)) {
        return Optional.of(new Sighting(layout, StampFinder.AT_START, stamp.commaDigits()));
      }
    }
    if (!finder(DATED, true, ANYWHERE).find(sample, start, end, stamp)) {
      return Optional.empty();
    }
    int at = stamp.start();
    int gaps = StampFinder.gapsBefore(sample, start, at);
    return DATED.stream()
        .filter(layout -> new TimestampParser(layout).parse(sample, at, end, stamp))
        .findFirst()
        .map(layout -> new Sighting(layout, gaps, stamp.commaDigits()));
  }

  private static @Nullable StampFinder choose(List<Sighting> all, int unindented) {
    List<Sighting> opening =
        all.stream().filter(each -> each.gaps == StampFinder.AT_START).toList();
    List<Sighting> inside = all.stream().filter(each -> each.gaps != StampFinder.AT_START).toList();
    // Dates inside a few lines are quoted by messages; in many, they are the lines' own.
    boolean isInside = inside.size() > 3 * opening.size() && inside.size() * 3 >= unindented;
    List<Sighting> chosen = isInside ? inside : opening;
    if (chosen.isEmpty()) {
      return null;
    }
    Map<DateLayout, Long> counts = new EnumMap<>(DateLayout.class);
    // A file may change its layout further on. Only bare digits must have been seen to be trusted.
    Stream.of(DateLayout.ISO, DateLayout.DAY_FIRST, DateLayout.MONTH_FIRST)
        .forEach(layout -> counts.put(layout, 0L));
    chosen.forEach(each -> counts.merge(each.layout, 1L, Long::sum));
    if (counts.getOrDefault(DateLayout.NONE, 0L) * 2 < chosen.size()) {
      counts.remove(DateLayout.NONE);
    }
    List<DateLayout> commonestFirst =
        counts.entrySet().stream()
            .sorted(Map.Entry.<DateLayout, Long>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .toList();
    boolean commaFractions =
        chosen.stream().allMatch(each -> each.commaDigits % 3 == 0 || each.commaDigits == 7);
    int[] gaps = chosen.stream().mapToInt(Sighting::gaps).sorted().toArray();
    return finder(commonestFirst, commaFractions, gaps[gaps.length * 19 / 20]);
  }

  private static StampFinder finder(List<DateLayout> layouts, boolean commaFractions, int gaps) {
    return new StampFinder(
        layouts.stream().map(layout -> new TimestampParser(layout, commaFractions)).toList(), gaps);
  }
}
