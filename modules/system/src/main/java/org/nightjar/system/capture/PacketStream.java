package org.nightjar.system.capture;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.Launching;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapDumper;
import org.pcap4j.core.PcapNativeException;

/**
 * A running capture, read as one pcap stream. libpcap writes it into a pipe, so it takes no disk
 * and no Java runs per packet. A slow reader makes the kernel drop packets, which are counted.
 */
public final class PacketStream implements AutoCloseable {
  private static final int FLUSH_MILLIS = 25;

  private final PacketFeed feed;
  private final InputStream pcap;
  private final PcapDumper dumper;
  private final ScheduledExecutorService threads;
  private final CompletableFuture<Void> loop;
  private volatile @Nullable IOException failure;
  private boolean dumperClosed;

  private PacketStream(PacketFeed feed, InputStream pcap, PcapDumper dumper) {
    this.feed = feed;
    this.pcap = pcap;
    this.dumper = dumper;
    // One each for the loop, a flush that waits for the reader, and stopping.
    threads = Executors.newScheduledThreadPool(3, task -> new Thread(task, "capture"));
    loop = CompletableFuture.runAsync(this::loop, threads);
    Future<?> unused =
        threads.scheduleWithFixedDelay(this::flush, 0, FLUSH_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Takes the feed over. */
  public static PacketStream of(PacketFeed feed, Launching launching) throws IOException {
    try {
      Launching.OutputPipe pipe = launching.openPipe(null);
      try {
        PcapDumper dumper = feed.handle().dumpOpen(pipe.writingEnd().file().getPath());
        return new PacketStream(feed, pipe.readingEnd(), dumper);
      } finally {
        pipe.closeWritingEnd();
      }
    } catch (PcapNativeException e) {
      feed.close();
      throw feed.request().failure(Libpcap.reason(e));
    } catch (IOException e) {
      feed.close();
      throw e;
    } catch (NotOpenException e) {
      throw new IllegalStateException(e);
    }
  }

  /** It ends after {@link #stop}, or when the capture fails. */
  public InputStream pcap() {
    return pcap;
  }

  /** Ends the stream once the kernel has handed over what came before. Any thread may call it. */
  public void stop() {
    try {
      if (!feed.end()) {
        Future<?> unused =
            threads.schedule(this::breakLoop, PacketFeed.LAST_BATCH_MILLIS, TimeUnit.MILLISECONDS);
      }
    } catch (IOException e) {
      breakLoop();
    }
  }

  /** How many packets the kernel has had no room for. */
  public long dropped() {
    return Integer.toUnsignedLong(feed.dropped());
  }

  /** Throws the reason, if the stream ended because the capture failed. */
  public void checkEnd() throws IOException {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() throws IOException {
    feed.end();
    breakLoop();
    // With no reader, a write that waits for room fails, and the loop can end.
    pcap.close();
    loop.join();
    threads.shutdownNow();
    feed.close();
  }

  private void loop() {
    try {
      feed.handle().loop(-1, dumper);
      feed.checkEnd();
    } catch (InterruptedException broken) {
      // pcap4j's way to say that the loop was asked to end.
    } catch (PcapNativeException e) {
      failure = feed.request().failure(Libpcap.reason(e));
    } catch (IOException e) {
      failure = e;
    } catch (NotOpenException e) {
      throw new IllegalStateException(e);
    } finally {
      closeDumper();
    }
  }

  private synchronized void flush() {
    try {
      if (!dumperClosed) {
        dumper.flush();
      }
    } catch (PcapNativeException | NotOpenException e) {
      // The reader has gone, and closing follows.
    }
  }

  private synchronized void closeDumper() {
    dumperClosed = true;
    dumper.close();
  }

  private void breakLoop() {
    try {
      feed.handle().breakLoop();
    } catch (NotOpenException closedBefore) {
      // Then no loop runs.
    }
  }
}
