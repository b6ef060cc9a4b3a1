package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.nightjar.engine.findings.FindingKind;
import org.nightjar.engine.findings.stats.Climb;
import org.nightjar.engine.findings.stats.Rises;
import org.nightjar.engine.findings.stats.Series;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.findings.stats.Shift;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * Judges a level that should not grow for ever, such as memory or a count of threads.
 *
 * @param title such as "the memory of process 12"
 * @param least the least growth worth a word
 * @param warming by what factor it may grow in a sound service's first minutes, as a heap does
 */
record Growth(
    String subject, String title, DoubleFunction<String> spelling, double least, double warming) {
  private static final int MOST_ALIKE = 4;

  /** A heap may still be touching its pages for the first time until then. */
  private static final long WARMING = 15 * Nanos.MINUTE;

  List<Observation> in(Series series, Settling settling, Scene scene) {
    List<Observation> seen = new ArrayList<>();
    for (TimeRange settled : settling.settled()) {
      Series part = series.within(settled);
      Optional<Climb> climb = Climb.ofFloor(part).filter(each -> isLeak(each, scene));
      if (climb.isPresent()) {
        seen.add(tell(climb.get(), part));
      } else {
        jumps(part, settling, scene).forEach(jump -> seen.add(tell(jump, part)));
      }
    }
    return seen;
  }

  private boolean isLeak(Climb climb, Scene scene) {
    double ratio = climb.to() / climb.from();
    boolean reachedALimit = warming == 1 && climb.rising() >= 0.5 && ratio >= 3;
    if (climb.to() - climb.from() < least
        || (ratio < 1.1 && climb.to() - climb.from() < 10 * least)
        || !(climb.goesOn() || reachedALimit)
        || scene.load().explains(climb)) {
      return false;
    }
    if (climb.range().length() < WARMING && ratio < warming) {
      scene.doubt(grew(climb) + ", too short a time to tell a leak from warm-up");
      return false;
    }
    return true;
  }

  private List<Shift> jumps(Series series, Settling settling, Scene scene) {
    double leastJump = 5 * least;
    return new Rises(
            leastJump,
            3 * leastJump,
            MOST_ALIKE,
            Rises.Nature.WORK,
            rise ->
                rise.is(Shift.Trait.AFTER_CALM)
                    && !rise.is(Shift.Trait.RETURN)
                    && rise.reference().length() >= settling.warmUp()
                    && rise.level() >= Math.max(2 * rise.usual(), rise.usual() + leastJump)
                    && !scene.load().explains(rise))
        .in(series, settling);
  }

  private String grew(Climb climb) {
    return brief(climb.from(), climb.to()) + " over " + Wording.length(climb.range());
  }

  private String brief(double from, double to) {
    return title + " grew from " + spelling.apply(from) + " to " + spelling.apply(to);
  }

  private Observation tell(Climb climb, Series series) {
    // The fit's ends are those of blocks, while people will compare with the chart's.
    double to = Math.max(climb.to(), series.get(series.size() - 1));
    double weight = 42 + 4 * Math.min(3, Math.log(to / Math.max(1, climb.from())));
    return Observation.of(FindingKind.LEAK, climb.range(), subject, weight)
        .told(
            brief(climb.from(), to)
                + " over "
                + Wording.length(climb.range())
                + (climb.goesOn() ? ", and had not stopped" : ", and stayed there"),
            brief(climb.from(), to))
        .as(Observation.Role.LASTING);
  }

  private Observation tell(Shift jump, Series series) {
    String brief = brief(jump.usual(), series.within(jump.range()).max());
    boolean stays = jump.is(Shift.Trait.TO_END);
    boolean leaks =
        stays && Climb.ofFloor(series.within(jump.range())).filter(Climb::goesOn).isPresent();
    return Observation.of(
            leaks ? FindingKind.LEAK : FindingKind.GROWTH, jump.range(), subject, leaks ? 48 : 32)
        .told(
            brief
                + (leaks
                    ? " " + Wording.within(jump) + ", and had not stopped"
                    : ", and stayed high " + Wording.during(jump)),
            brief)
        .seenIn(series);
  }
}
