package org.nightjar.engine.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.findings.Night.Planted;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** Misses and false alarms over seeded nights. Set NIGHTS in the environment to try more. */
class NightsTest extends Fixtures {
  private static final int NIGHTS = Integer.parseInt(System.getenv().getOrDefault("NIGHTS", "8"));
  private static final int FAULTS = 5;

  private final List<String> mistakes = new ArrayList<>();

  @Test
  void aNightWithoutFaultsIsQuiet() throws IOException {
    for (int seed = 1; seed <= NIGHTS; seed++) {
      examine(-seed, 0);
    }
    assertThat(mistakes).hasSizeLessThanOrEqualTo(NIGHTS / 50);
  }

  @Test
  void plantedFaultsAreFoundWhenTheyBeginAndNothingElseIs() throws IOException {
    for (int seed = 1; seed <= NIGHTS; seed++) {
      examine(seed, FAULTS);
    }
    assertThat(mistakes).hasSizeLessThanOrEqualTo(NIGHTS * FAULTS / 50);
  }

  @ParameterizedTest
  @ValueSource(ints = {-67, -93})
  void cpuThatRoseOnlyAgainstItsOwnLullsIsNoFinding(int seed) throws IOException {
    examine(seed, 0);
    assertThat(mistakes).isEmpty();
  }

  private void examine(int seed, int faults) throws IOException {

    Night night = new Night(seed, faults);
    List<Finding> findings;
    try (Workspace workspace = open(night.write(folder))) {
      workspace.indexAll();
      findings =
          new Examiner(workspace).examine(TimeRange.ALL, Set.of(), Cancellation.NEVER).findings();
    }
    List<Sign> signs = findings.stream().flatMap(finding -> finding.signs().stream()).toList();
    String where = "night " + seed + ", " + night.conditions + ": ";
    for (Planted planted : night.planted.values()) {
      if (signs.stream().noneMatch(sign -> finds(sign, planted, night.conditions))) {
        mistakes.add(where + "missed " + planted);
      }
    }
    for (Finding finding : findings) {
      Sign lead = finding.signs().get(0);
      if (night.planted.values().stream().noneMatch(planted -> isAbout(lead, planted))) {
        mistakes.add(
            where
                + "at "
                + (lead.range().start() / Nanos.SECOND - Night.START)
                + " s: "
                + finding.summary());
      }
    }
  }

  private static boolean isAbout(Sign sign, Planted planted) {
    return sign.subject().contains(planted.fault().subject)
        && !sign.range().intersection(planted.range()).isEmpty();
  }

  private static boolean finds(Sign sign, Planted planted, Conditions conditions) {
    double leeway =
        3 * conditions.interval() + 20 / conditions.rate() + conditions.seconds() / 200.0;
    return isAbout(sign, planted)
        && planted.fault().kinds.contains(sign.kind())
        && (planted.fault().course == Fault.Course.THROUGHOUT
            || Math.abs(sign.range().start() - planted.range().start()) <= leeway * Nanos.SECOND);
  }
}
