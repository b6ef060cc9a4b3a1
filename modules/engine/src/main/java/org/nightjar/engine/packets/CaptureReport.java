package org.nightjar.engine.packets;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.core.ReportReply;
import org.nightjar.proto.core.ReportRequest;
import org.nightjar.proto.core.Step;

/** The pass behind a table that sums a capture up. It starts over when the range changes. */
final class CaptureReport implements AutoCloseable {
  /** The pass, and the core's answer to its latest step. */
  record Turn(CapturePass pass, ReportReply reply, double progress) {}

  private static final long TURN_NANOS = 400 * Nanos.MILLISECOND;

  private final PacketSource source;
  private final Decoding decoding;
  private final ZonedFilter filter;
  private final Function<Step, ReportRequest.Builder> request;
  private volatile @Nullable CapturePass pass;
  private @Nullable TimeRange passRange;
  private volatile boolean closed;

  CaptureReport(
      PacketSource source, ZonedFilter filter, Function<Step, ReportRequest.Builder> request) {
    this.source = source;
    this.decoding = source.decoding();
    this.filter = filter;
    this.request = request;
  }

  /** Reads on for a short while. */
  synchronized Turn takeTurn(TimeRange range, Cancellation cancellation) {
    CapturePass current = pass;
    if (current == null || !range.equals(passRange)) {
      if (current != null) {
        current.close();
      }
      current = source.pass(decoding, filter, range);
      pass = current;
      passRange = range;
      if (closed) {
        current.close();
      }
    }
    long start = System.nanoTime();
    ReportReply reply;
    do {
      cancellation.check();
      reply = current.step(request);
    } while (!current.isExhausted() && System.nanoTime() - start < TURN_NANOS);
    return new Turn(current, reply, current.progress());
  }

  Turn readAll(TimeRange range) {
    Turn turn = takeTurn(range, Cancellation.NEVER);
    while (turn.progress < 1) {
      turn = takeTurn(range, Cancellation.NEVER);
    }
    return turn;
  }

  /** Does not wait for a turn to end. */
  @Override
  public void close() {
    closed = true;
    CapturePass current = pass;
    if (current != null) {
      current.close();
    }
  }
}
