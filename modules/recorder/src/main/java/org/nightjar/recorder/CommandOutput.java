package org.nightjar.recorder;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.nightjar.recording.LogWriter;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.common.FileErrors;

/**
 * Records one stream of a launched command and passes it on. If either fails, the other goes on, so
 * the command notices neither a full disk nor a terminal that hung up.
 */
final class CommandOutput {
  /** For descendants that still hold the stream when the recording ends. */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private final String origin;
  private final InputStream from;
  private final OutputStream passedTo;
  private final RecordingWriter recording;
  private final Journal journal;
  private final Thread thread = new Thread(this::copy, "command-output");
  private @Nullable LogWriter log;
  private boolean recorded = true;
  private final AtomicLong readBytes = new AtomicLong();
  private volatile long passedBytes;
  private long awaitedBytes = -1;

  CommandOutput(
      String origin,
      InputStream from,
      OutputStream passedTo,
      RecordingWriter recording,
      Journal journal) {
    this.origin = origin;
    this.from = from;
    this.passedTo = passedTo;
    this.recording = recording;
    this.journal = journal;
    thread.setDaemon(true);
    thread.start();
  }

  /** Whether all that had been written at the first such call has been passed on. */
  boolean hasCaughtUp() {
    try {
      awaitedBytes = awaitedBytes < 0 ? from.available() + readBytes.get() : awaitedBytes;
      return passedBytes >= awaitedBytes || !thread.isAlive();
    } catch (IOException ended) {
      return true;
    }
  }

  void finish() throws InterruptedException {
    thread.join(PATIENCE.toMillis());
    endLog();
  }

  private void copy() {
    byte[] bytes = new byte[64 << 10];
    try (from) {
      for (int length = from.read(bytes); length >= 0; length = from.read(bytes)) {
        readBytes.addAndGet(length);
        record(bytes, length);
        pass(bytes, length);
        passedBytes = readBytes.get();
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  private synchronized void record(byte[] bytes, int length) {
    try {
      if (recorded) {
        log = log == null ? recording.newLog(origin) : log;
        log.append(bytes, length, WallClock.epochNs());
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  private void pass(byte[] bytes, int length) {
    try {
      passedTo.write(bytes, 0, length);
      passedTo.flush();
    } catch (IOException e) {
      // Nobody is watching any more.
    }
  }

  private synchronized void endLog() {
    try (LogWriter written = log) {
      if (recorded && written != null) {
        written.endLine(WallClock.epochNs());
      }
    } catch (IOException e) {
      fail(e);
    }
    recorded = false;
  }

  private synchronized void fail(IOException failure) {
    recorded = false;
    journal.failure(origin, "Gave up on " + origin + ": " + FileErrors.reason(failure) + ".");
  }
}
