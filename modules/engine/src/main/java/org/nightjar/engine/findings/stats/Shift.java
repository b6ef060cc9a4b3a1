package org.nightjar.engine.findings.stats;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.nightjar.engine.time.TimeRange;

/**
 * A time in which a series lay well above or below its level.
 *
 * @param reference the time that {@code usual} was measured in
 * @param level the mean within the range
 * @param buckets how many buckets it has
 * @param otherBuckets how many the rest of the series has
 * @param otherLevel their mean
 * @param surprise by how many standard errors it differs from {@code usual}
 * @param usualRun how long the job takes of which this was an overlong run; 0 if it was none
 */
public record Shift(
    TimeRange range,
    TimeRange reference,
    double level,
    double usual,
    int buckets,
    int otherBuckets,
    double otherLevel,
    double surprise,
    long usualRun,
    Set<Trait> traits) {
  /** What else is true of it. */
  public enum Trait {
    /** It was there when the series began, so what is usual comes from after it. */
    FROM_START,
    TO_END,
    SUDDEN_START,
    SUDDEN_END,
    /** The series was level before it. */
    AFTER_CALM,
    /** The series began at this level, and only came back to it. */
    RETURN
  }

  /** What ends within so many buckets of the end may count as lasting to it. */
  static final int LAST_BUCKETS = 30;

  /** No noise that has been seen in one series of a night comes near this. */
  private static final double SURE = 6;

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  Shift without(Trait trait) {
    Set<Trait> others =
        traits.stream().filter(each -> each != trait).collect(Collectors.toUnmodifiableSet());
    return new Shift(
        range,
        reference,
        level,
        usual,
        buckets,
        otherBuckets,
        otherLevel,
        surprise,
        usualRun,
        others);
  }

  /** The same over a range with other edges. */
  public Shift over(TimeRange edges, Series series) {
    Series inside = series.within(edges);
    return new Shift(
        edges,
        reference,
        inside.mean(),
        usual,
        inside.size(),
        otherBuckets,
        otherLevel,
        surprise,
        usualRun,
        traits);
  }

  /** Whether noise could have made this much of a slope look like an edge. */
  public boolean isBlurred() {
    return Math.abs(surprise) < 3 * SURE;
  }

  public boolean isBeyondNoise() {
    return Math.abs(surprise) >= SURE;
  }

  /** For counts: whether events that come at random, at this mean, would hardly ever crowd so. */
  public boolean isBeyondChance(double background) {
    double inside = level * buckets;
    double outside = background * otherBuckets;
    double all = buckets + otherBuckets;
    double logLikelihood =
        term(inside, (inside + outside) * buckets / all)
            + term(outside, (inside + outside) * otherBuckets / all);
    return logLikelihood >= Math.log(all) + SURE;
  }

  private static double term(double seen, double expected) {
    return seen == 0 ? 0 : seen * Math.log(seen / expected);
  }

  public double sum() {
    return level * buckets;
  }

  /** Measures an episode against what came before it, or else after it. */
  static Shift of(Series series, Episode episode, boolean fromStart, long usualRun, boolean again) {
    int from = episode.from();
    int to = episode.to();
    int size = series.size();
    int reach = Math.max(30, 2 * episode.length());
    Episode reference =
        fromStart
            ? new Episode(to, Math.min(size, to + reach))
            : new Episode(Math.max(0, from - reach), from);
    double level = series.mean(from, to);
    double usual = series.mean(reference.from(), reference.to());
    double change = level - usual;
    int edge = Math.min(episode.length(), Math.max(5, episode.length() / 10));
    int middle = (reference.from() + reference.to()) / 2;
    double drift = series.mean(middle, reference.to()) - series.mean(reference.from(), middle);
    Map<Trait, Boolean> traits =
        Map.of(
            Trait.FROM_START,
            fromStart,
            Trait.TO_END,
            size - to <= Math.min(episode.length() / 20 + 1, LAST_BUCKETS),
            Trait.SUDDEN_START,
            (series.mean(from, from + edge) - series.mean(from - edge, from)) / change > 0.55,
            Trait.SUDDEN_END,
            (series.mean(to - edge, to) - series.mean(to, to + edge)) / change > 0.55,
            Trait.AFTER_CALM,
            Math.abs(drift / change) < 0.15,
            Trait.RETURN,
            again);
    int others = size - episode.length();
    return new Shift(
        series.range(from, traits.getOrDefault(Trait.TO_END, false) ? size : to),
        series.range(reference.from(), reference.to()),
        level,
        usual,
        episode.length(),
        others,
        // Rounding could leave less than nothing, which has no likelihood.
        Math.max(0, series.sum() - level * episode.length()) / others,
        surprise(series, episode, reference),
        usualRun,
        traits.keySet().stream().filter(traits::get).collect(Collectors.toUnmodifiableSet()));
  }

  /** On square roots, where the long tail of rates and counts is close to a normal one. */
  private static double surprise(Series series, Episode episode, Episode reference) {
    Series roots = series.map(Math::sqrt);
    // Differences of neighbours measure noise alone, whatever else the level does.
    double squares = 0;
    int pairs = 0;
    for (int at = 1; at < roots.size(); at++) {
      if (at < episode.from() || at > episode.to()) {
        double step = roots.get(at) - roots.get(at - 1);
        squares += step * step;
        pairs++;
      }
    }
    double variance = squares / (2 * Math.max(1, pairs));
    double difference =
        roots.mean(episode.from(), episode.to()) - roots.mean(reference.from(), reference.to());
    return difference / Math.sqrt(variance * (1.0 / episode.length() + 1.0 / reference.length()));
  }
}
