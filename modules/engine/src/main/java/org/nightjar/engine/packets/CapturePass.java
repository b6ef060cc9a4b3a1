package org.nightjar.engine.packets;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.core.Batch;
import org.nightjar.proto.core.ReportReply;
import org.nightjar.proto.core.ReportRequest;
import org.nightjar.proto.core.Step;
import org.nightjar.proto.core.StepProgress;

/**
 * One reading of a capture from its start, without an index, in short steps. A step after the end
 * reads what a live capture has gained since. One thread steps; any may ask or close.
 */
final class CapturePass implements AutoCloseable {
  private final CaptureSession session;
  private final Supplier<PacketSource.Parts> parts;
  private final TimeRange range;
  private double progress;

  CapturePass(CaptureSession session, Supplier<PacketSource.Parts> parts, TimeRange range) {
    this.session = session;
    this.parts = parts;
    this.range = range;
  }

  /** The rows of the next frames. */
  Page scan(List<Column> columns) {
    Batch batch = session.scan(columns, range, PacketSource.BATCH_FRAMES, catchUp());
    note(batch.getExhausted(), batch.getBytesRead(), batch.getBytesTotal());
    return CaptureSession.page(batch, columns);
  }

  /** Feeds the next frames to a report. */
  ReportReply step(Function<Step, ReportRequest.Builder> request) {
    Step step =
        Step.newBuilder()
            .setMaxFrames(PacketSource.BATCH_FRAMES)
            .setGrowing(catchUp())
            .setSinceNs(range.start())
            .setUntilNs(range.end())
            .build();
    ReportReply reply = session.report(request.apply(step));
    StepProgress now = reply.getProgress();
    note(now.getExhausted(), now.getBytesRead(), now.getBytesTotal());
    return reply;
  }

  /** Asks about what the steps have found. */
  ReportReply ask(ReportRequest.Builder request) {
    return session.report(request);
  }

  /** Takes in new files, and tells whether they are still being written. */
  private boolean catchUp() {
    PacketSource.Parts now = parts.get();
    session.add(now.files());
    return now.growing();
  }

  private void note(boolean exhausted, long bytesRead, long bytesTotal) {
    progress = exhausted ? 1 : Math.min(0.999, (double) bytesRead / Math.max(1, bytesTotal));
  }

  /** Is 1 only if the last step reached the end. */
  double progress() {
    return progress;
  }

  boolean isExhausted() {
    return progress == 1;
  }

  @Override
  public void close() {
    session.close();
  }
}
