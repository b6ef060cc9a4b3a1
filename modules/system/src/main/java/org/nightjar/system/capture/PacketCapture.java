package org.nightjar.system.capture;

import com.sun.jna.Memory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.PrivateFiles;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapDumper;
import org.pcap4j.core.PcapNativeException;

/**
 * A running capture. libpcap writes its packets to pcap files on a thread of its own, and no Java
 * runs per packet. The methods are for one thread at a time.
 */
public final class PacketCapture implements AutoCloseable {
  /** Names the files to write. */
  public interface Segments {
    Path next() throws IOException;
  }

  private static final int RECORD_HEADER_BYTES = 16;
  private static final int WRITE_BUFFER_BYTES = 256 << 10;
  private static final int QUIET_MILLIS = 20;
  static final String UNWRITABLE = "The packets cannot be written; the disk may be full.";

  private final PacketFeed feed;
  private final PrivateFiles files;
  private final Memory writeBuffer = new Memory(WRITE_BUFFER_BYTES);
  private CompletableFuture<Void> pump = CompletableFuture.completedFuture(null);
  private volatile boolean stopping;
  private long segmentBytes;
  private long closedBytes;
  private @Nullable PcapDumper dumper;
  private int countedDrops;

  public PacketCapture(PacketFeed feed, PrivateFiles files) {
    this.files = files;
    this.feed = feed;
  }

  /** Starts writing. No file grows past {@code segmentBytes}, unless by its only packet. */
  public void writeTo(Segments segments, long segmentBytes) throws IOException {
    this.segmentBytes = segmentBytes;
    PcapDumper first = openSegment(segments);
    pump =
        CompletableFuture.runAsync(
            () -> pump(first, segments), task -> new Thread(task, "capture").start());
  }

  /**
   * Puts what has arrived into the file.
   *
   * @throws IOException if the capture has failed
   */
  public void flush() throws IOException {
    if (pump.isDone()) {
      awaitPump();
    } else {
      flushSegment();
    }
  }

  /** How many packets the kernel had no room for since the last call. */
  public long takeDropped() {
    int before = countedDrops;
    countedDrops = feed.dropped();
    return Integer.toUnsignedLong(countedDrops - before);
  }

  /** Writes every packet that arrived before this call, and stops. */
  public void drain() throws IOException {
    if (!feed.end()) {
      awaitEmptyBuffer();
      stopping = true;
      breakLoop();
    }
    awaitPump();
  }

  /** Stops at once. */
  @Override
  public void close() throws IOException {
    stopping = true;
    feed.end();
    breakLoop();
    // The handle cannot close under a running loop. A failure is for flush and drain to report.
    pump.exceptionally(failure -> null).join();
    closeSegment();
    feed.close();
  }

  private void pump(PcapDumper first, Segments segments) {
    try {
      try {
        long largest = RECORD_HEADER_BYTES + (long) feed.request().snapLength();
        PcapDumper current = first;
        // Each loop takes only as many packets as must fit, so a segment's end gets ever nearer.
        while (loop(current, (segmentBytes - size(current)) / largest) && !stopping) {
          if (segmentBytes - size(current) < Math.max(largest, segmentBytes / 4)) {
            current = openSegment(segments);
          }
        }
        flushSegment();
      } finally {
        closeSegment();
      }
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }

  /** Returns false if the feed came to its end. */
  private boolean loop(PcapDumper current, long packets) throws IOException {
    long before = size(current);
    try {
      feed.handle().loop((int) Math.max(1, Math.min(packets, Integer.MAX_VALUE)), current);
    } catch (InterruptedException broken) {
      return true;
    } catch (PcapNativeException e) {
      throw feed.request().failure(Libpcap.reason(e));
    } catch (NotOpenException e) {
      throw new IllegalStateException(e);
    }
    // After a failed write the size may stand still, which the flush below then reports.
    if (size(current) > before) {
      return true;
    }
    flushSegment();
    feed.checkEnd();
    return false;
  }

  private static long size(PcapDumper segment) throws IOException {
    try {
      return segment.ftell();
    } catch (PcapNativeException e) {
      throw new IOException(UNWRITABLE, e);
    } catch (NotOpenException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * libpcap does not tell whether packets are waiting. None from before the call is once the file
   * stands still, or has grown by as much as the buffer holds.
   */
  private void awaitEmptyBuffer() throws IOException {
    long enough = bytesWritten() + PacketFeed.BUFFER_BYTES;
    pause(PacketFeed.LAST_BATCH_MILLIS);
    long before = -1;
    for (long now = bytesWritten(); now != before && now < enough; now = bytesWritten()) {
      before = now;
      pause(QUIET_MILLIS);
    }
  }

  private synchronized long bytesWritten() throws IOException {
    return closedBytes + flushSegment();
  }

  private synchronized PcapDumper openSegment(Segments segments) throws IOException {
    closedBytes = bytesWritten();
    closeSegment();
    Path file = segments.next();
    PcapDumper opened = files.asOwner(() -> dumpInto(file));
    dumper = opened;
    flushSegment();
    Libpcap.useBuffer(opened, writeBuffer);
    return opened;
  }

  private PcapDumper dumpInto(Path file) throws IOException {
    try {
      return feed.handle().dumpOpen(file.toString());
    } catch (PcapNativeException e) {
      throw feed.request().failure(Libpcap.reason(e));
    } catch (NotOpenException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns the size of the current file. */
  private synchronized long flushSegment() throws IOException {
    if (dumper == null) {
      return 0;
    }
    try {
      dumper.flush();
      if (Libpcap.hasFailed(dumper)) {
        throw new IOException(UNWRITABLE);
      }
      return size(dumper);
    } catch (PcapNativeException e) {
      throw new IOException(UNWRITABLE, e);
    } catch (NotOpenException e) {
      throw new IllegalStateException(e);
    }
  }

  private synchronized void closeSegment() {
    if (dumper != null) {
      dumper.close();
      dumper = null;
    }
  }

  private void breakLoop() {
    try {
      feed.handle().breakLoop();
    } catch (NotOpenException closedBefore) {
      // Then no loop runs.
    }
  }

  private void awaitPump() throws IOException {
    try {
      pump.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e;
    }
  }

  private static void pause(int millis) {
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    while (end - System.nanoTime() > 0) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }
}
