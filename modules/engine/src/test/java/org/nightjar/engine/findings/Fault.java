package org.nightjar.engine.findings;

import java.util.Set;

/** What can be planted in a {@link Night}, and what must then be found. */
enum Fault {
  SPIN(Course.PASSES, "indexer", Kind.SPIN, Kind.BURST, Kind.STEP),
  SPIN_IN_POOL(Course.PASSES, "worker-1", Kind.SPIN, Kind.BURST, Kind.STEP),
  STEP(Course.STAYS, "mailer", Kind.STEP),
  CREEP(Course.THROUGHOUT, "cache", Kind.CREEP),
  STALL(Course.PASSES, "poller", Kind.STALL),
  HANG(Course.STAYS, "consumer", Kind.STALL),
  SATURATION(Course.THROUGHOUT, "encoder", Kind.SATURATED),
  STARVATION(Course.PASSES, "auditor", Kind.STARVED),
  THREAD_LEAK(Course.THROUGHOUT, "session-*", Kind.LEAK),
  MEMORY_LEAK(Course.THROUGHOUT, "memory", Kind.LEAK),
  FILE_LEAK(Course.THROUGHOUT, "open files", Kind.LEAK),
  NEW_ERROR(Course.PASSES, "pool exhausted", Kind.ERRORS),
  LASTING_ERROR(Course.STAYS, "cannot reach", Kind.ERRORS),
  BURST_OF_KNOWN_ERROR(Course.PASSES, "card declined", Kind.ERRORS),
  SILENCE(Course.PASSES, "shop.log", Kind.SILENCE),
  SLOW_REPLIES(Course.PASSES, TcpCapture.SERVER, Kind.SLOW),
  BLOCKING(Course.PASSES, TcpCapture.SERVER, Kind.SLOW),
  REFUSALS(Course.PASSES, TcpCapture.SERVER, Kind.REFUSED),
  FAILED_REQUESTS(Course.PASSES, TcpCapture.SERVER, Kind.FAILURES),
  RETRANSMISSIONS(Course.PASSES, TcpCapture.SERVER, Kind.RETRANSMISSIONS),
  RESETS(Course.PASSES, TcpCapture.SERVER, Kind.RESETS),
  ZERO_WINDOWS(Course.PASSES, TcpCapture.SERVER, Kind.ZERO_WINDOWS);

  enum Course {
    PASSES,
    STAYS,
    THROUGHOUT
  }

  final Course course;
  final String subject;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot change.
  final Set<Kind> kinds;

  Fault(Course course, String subject, Kind... kinds) {
    this.course = course;
    this.subject = subject;
    this.kinds = Set.of(kinds);
  }

  boolean showsIn(Conditions conditions) {
    return switch (this) {
      case STARVATION, MEMORY_LEAK, FILE_LEAK -> conditions.sampler() == Conditions.Sampler.PIDSTAT;
      default -> conditions.hasPackets() || !subject.equals(TcpCapture.SERVER);
    };
  }
}
