package org.nightjar.engine.packets;

/** One kind of packet, to or from a server's port. */
public record PortSignal(Kind kind, int port) {
  /** What the packets are. */
  public enum Kind {
    /** Data sent to a port that has replied before. */
    REQUEST,
    /** A reply that is a {@link ReplyFailure}. */
    FAILURE,
    RETRANSMISSION,
    LOST_SEGMENT,
    ZERO_WINDOW,
    RESET,
    /** A reset that answers an attempt to connect. It counts as a {@link #RESET} too. */
    REFUSAL
  }
}
