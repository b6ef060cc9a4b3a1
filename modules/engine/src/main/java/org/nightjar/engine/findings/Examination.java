package org.nightjar.engine.findings;

import java.util.List;
import java.util.Set;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * What an {@link Examiner} made of a range. It never changes.
 *
 * @param range what the sources cover of the range that was asked for; empty if nothing
 * @param findings the most important first
 * @param examined a phrase for each thing that was looked at, such as "212 threads"
 * @param unjudged a sentence for each thing that could not be judged, with the reason
 * @param tooShort whether no source within the range has enough to show what is usual
 */
public record Examination(
    TimeRange range,
    List<Finding> findings,
    List<String> examined,
    List<String> unjudged,
    boolean tooShort) {
  /** What lasts this long and cannot be judged lacks rows, not time. */
  private static final long LONG = 5 * Nanos.MINUTE;

  /** The findings whose {@link Finding#key} is not among these. */
  public List<Finding> unexpected(Set<String> expectedKeys) {
    return findings.stream().filter(finding -> !expectedKeys.contains(finding.key())).toList();
  }

  /** One sentence on the whole, such as "2 findings in 8 h." or that it was quiet. */
  public String headline(Set<String> expectedKeys) {
    if (examined.isEmpty()) {
      return "There is nothing with a time here to examine.";
    }
    if (tooShort && findings.isEmpty()) {
      return (range.length() < LONG ? "Too short" : "Too little")
          + " to judge: there is not enough here to show what is usual.";
    }
    int count = unexpected(expectedKeys).size();
    int expected = findings.size() - count;
    String span = " in " + Durations.format(range.length());
    String apart = expected == 0 ? "." : ", apart from " + expected + " marked as expected.";
    return count == 0
        ? "Quiet: nothing stood out" + span + apart
        : Plurals.count(count, "finding") + span + apart;
  }
}
