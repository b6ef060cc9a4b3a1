package org.nightjar.engine.compare;

import java.util.List;
import java.util.stream.Collectors;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.PlainText;

/**
 * Two runs side by side.
 *
 * @param differences the most important first; none if the runs have nothing in common
 * @param notes sentences on how they were compared, and on what could not be
 */
public record Comparison(List<Difference> differences, List<String> notes) {
  private static final int NAMED_IN_SUMMARY = 3;
  private static final int LONGEST_NAME = 60;

  /** It reads every log record once, so keep it off the event thread. */
  public static Comparison of(Run before, Run after, Settings settings, Cancellation cancellation) {
    return new Comparer(before, after, settings, cancellation).compare();
  }

  public boolean hasRegression() {
    return !with(Verdict.REGRESSION).isEmpty();
  }

  public ComparisonTable table() {
    return ComparisonTable.ofRuns(differences);
  }

  /** One sentence, such as "2 regressions: cache (CPU), all threads (CPU)." */
  public String summary() {
    if (differences.isEmpty()) {
      return "Nothing could be compared.";
    }
    List<Difference> worse = with(Verdict.REGRESSION);
    if (worse.isEmpty()) {
      int unsure = with(Verdict.UNSURE).size();
      return "No regression in "
          + Plurals.count(differences.size(), "value")
          + (unsure == 0 ? "." : "; " + unsure + " could not be told from noise.");
    }
    return Plurals.count(worse.size(), "regression")
        + ": "
        + worse.stream()
            .limit(NAMED_IN_SUMMARY)
            .map(Comparison::mention)
            .collect(Collectors.joining(", "))
        + (worse.size() > NAMED_IN_SUMMARY ? " and more." : ".");
  }

  private static String mention(Difference difference) {
    return PlainText.shortened(difference.subject().name(), LONGEST_NAME)
        + " ("
        + difference.metric().title()
        + ")";
  }

  private List<Difference> with(Verdict verdict) {
    return differences.stream().filter(each -> each.verdict() == verdict).toList();
  }
}
