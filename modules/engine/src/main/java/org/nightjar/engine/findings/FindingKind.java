package org.nightjar.engine.findings;

import java.util.Locale;

/** What a sign is a sign of. Of signs that weigh alike, the earlier kind names an incident. */
public enum FindingKind {
  CRASH("Crash"),
  RESTART("Restart"),
  EXIT("Process ended"),
  SPIN("Spinning thread"),
  BURST("Burst of CPU"),
  STEP("CPU stepped up"),
  STARVED("Starved of CPU"),
  ZERO_WINDOWS("Zero windows"),
  RETRANSMISSIONS("Retransmissions"),
  REFUSED("Refused connections"),
  UNANSWERED("No replies"),
  SLOW("Slow replies"),
  STALL("Stalled thread"),
  ERRORS("Errors"),
  FAILURES("Failed requests"),
  RESETS("Resets"),
  SILENCE("Silent log"),
  SATURATED("Saturated thread"),
  CREEP("CPU creeping up"),
  LEAK("Steady growth"),
  GROWTH("Sudden growth"),
  GAP("Gap in the recording"),
  MESSAGES("Logged by the thread"),
  LOGGED("Unusual in the log");

  private final String label;

  FindingKind(String label) {
    this.label = label;
  }

  /** Whether the process itself went away. */
  public boolean isOutage() {
    return this == CRASH || this == RESTART || this == EXIT;
  }

  /** Whether it is what others see of a process that is going away. */
  boolean isSignOfOutage() {
    return switch (this) {
      case SILENCE, REFUSED, UNANSWERED, RESETS, STALL, FAILURES, GAP -> true;
      default -> false;
    };
  }

  /** A heading for people. */
  public String label() {
    return label;
  }

  /** What the machine formats call it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
