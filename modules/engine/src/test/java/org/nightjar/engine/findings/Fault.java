package org.nightjar.engine.findings;

import java.util.Set;

/** What can be planted in a {@link Night}, and what must then be found. */
enum Fault {
  SPIN(Course.PASSES, "indexer", FindingKind.SPIN, FindingKind.BURST, FindingKind.STEP),
  SPIN_IN_POOL(Course.PASSES, "worker-1", FindingKind.SPIN, FindingKind.BURST, FindingKind.STEP),
  STEP(Course.STAYS, "mailer", FindingKind.STEP),
  CREEP(Course.THROUGHOUT, "cache", FindingKind.CREEP),
  STALL(Course.PASSES, "poller", FindingKind.STALL),
  HANG(Course.STAYS, "consumer", FindingKind.STALL),
  SATURATION(Course.THROUGHOUT, "encoder", FindingKind.SATURATED),
  STARVATION(Course.PASSES, "auditor", FindingKind.STARVED),
  THREAD_LEAK(Course.THROUGHOUT, "session-*", FindingKind.LEAK),
  MEMORY_LEAK(Course.THROUGHOUT, "memory", FindingKind.LEAK),
  FILE_LEAK(Course.THROUGHOUT, "open files", FindingKind.LEAK),
  NEW_ERROR(Course.PASSES, "pool exhausted", FindingKind.ERRORS),
  LASTING_ERROR(Course.STAYS, "cannot reach", FindingKind.ERRORS),
  BURST_OF_KNOWN_ERROR(Course.PASSES, "card declined", FindingKind.ERRORS),
  SILENCE(Course.PASSES, "shop.log", FindingKind.SILENCE),
  SLOW_REPLIES(Course.PASSES, TcpCapture.SERVER, FindingKind.SLOW),
  BLOCKING(Course.PASSES, TcpCapture.SERVER, FindingKind.SLOW),
  REFUSALS(Course.PASSES, TcpCapture.SERVER, FindingKind.REFUSED),
  FAILED_REQUESTS(Course.PASSES, TcpCapture.SERVER, FindingKind.FAILURES),
  RETRANSMISSIONS(Course.PASSES, TcpCapture.SERVER, FindingKind.RETRANSMISSIONS),
  RESETS(Course.PASSES, TcpCapture.SERVER, FindingKind.RESETS),
  ZERO_WINDOWS(Course.PASSES, TcpCapture.SERVER, FindingKind.ZERO_WINDOWS);

  enum Course {
    PASSES,
    STAYS,
    THROUGHOUT
  }

  final Course course;
  final String subject;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot change.
  final Set<FindingKind> kinds;

  Fault(Course course, String subject, FindingKind... kinds) {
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
