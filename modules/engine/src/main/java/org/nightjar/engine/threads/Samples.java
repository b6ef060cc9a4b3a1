package org.nightjar.engine.threads;

import java.util.List;
import java.util.Map;
import org.nightjar.engine.time.TimeRange;

/**
 * What one source holds so far.
 *
 * @param processes names by pid
 * @param gaps in order of time
 * @param births when threads began, by a dump whose zone is only assumed
 */
public record Samples(
    List<ThreadSeries> threads,
    Map<Long, String> processes,
    List<GaugeSeries> gauges,
    List<Stack> stacks,
    List<TimeRange> gaps,
    List<ProcessPort> ports,
    Map<ThreadId, Long> births) {
  public static final Samples NONE = ofStacks(List.of(), Map.of());

  /** Those of a thread dump. */
  public static Samples ofStacks(List<Stack> stacks, Map<ThreadId, Long> births) {
    return new Samples(List.of(), Map.of(), List.of(), stacks, List.of(), List.of(), births);
  }

  /** Whether it is the very same snapshot, which is quicker to tell than equality. */
  @SuppressWarnings("ReferenceEquality")
  boolean isSameAs(Samples other) {
    return this == other;
  }
}
