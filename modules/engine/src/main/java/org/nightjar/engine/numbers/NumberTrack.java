package org.nightjar.engine.numbers;

import java.util.Locale;
import org.nightjar.engine.track.DistributionTrack;

/**
 * The values of one {@link Measure} over time. It never changes.
 *
 * @param scope which records they are from, in words; empty for all
 * @param unreadable how many were left out, being no number or of another kind than the first
 */
public record NumberTrack(
    String name, String scope, Quantity.Kind kind, DistributionTrack values, long unreadable) {
  /** A sentence about what was found. */
  public String summary() {
    if (values.isEmpty()) {
      return scope.isEmpty()
          ? "No record has a number for " + name + "."
          : "No number for "
              + name
              + " in the filtered records ("
              + scope
              + "); the others were not read.";
    }
    return String.format(Locale.ROOT, "Records with a number for %s: %,d", name, values.size())
        + (unreadable == 0
            ? "."
            : String.format(
                Locale.ROOT,
                "; left out, as no number or in another kind of unit: %,d.",
                unreadable));
  }
}
