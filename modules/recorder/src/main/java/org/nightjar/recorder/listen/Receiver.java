package org.nightjar.recorder.listen;

import static java.util.Objects.requireNonNull;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.nio.channels.AsynchronousChannelGroup;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.CompletionHandler;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recorder.Journal;
import org.nightjar.recorder.Tap;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.common.FileErrors;

/** Receives log lines over TCP, from thousands of senders on two threads. */
public final class Receiver implements Tap, Sender.Listener {
  private static final int MOST_CONNECTIONS = 10_000;

  /** A socket, and its log's text and arrivals. */
  private static final int DESCRIPTORS_PER_CONNECTION = 3;

  private static final int OTHER_DESCRIPTORS = 256;
  private static final int THREADS = 2;
  private static final Duration LOOK = Duration.ofMillis(25);
  private static final int QUIET_LOOKS = 20;
  private static final Duration MOST_ACCEPTING = Duration.ofSeconds(5);
  private static final Duration MOST_DRAINING = Duration.ofSeconds(15);

  private final Journal journal;
  private final int mostConnections;
  private final AsynchronousChannelGroup group;
  private final AsynchronousServerSocketChannel server;
  private final String address;
  private final Set<Sender> senders = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean accepting = new AtomicBoolean();
  private final AtomicLong accepted = new AtomicLong();
  private final AtomicLong progress = new AtomicLong();
  private volatile @Nullable SenderLogs logs;
  private volatile @Nullable IOException failure;

  public Receiver(InetSocketAddress wanted, int mostConnections, Journal journal)
      throws IOException {
    this.journal = journal;
    this.mostConnections = mostConnections;
    group =
        AsynchronousChannelGroup.withFixedThreadPool(THREADS, task -> new Thread(task, "receiver"));
    try {
      server = AsynchronousServerSocketChannel.open(group).bind(wanted, MOST_CONNECTIONS);
      int port = ((InetSocketAddress) server.getLocalAddress()).getPort();
      address = ListenAddress.format(new InetSocketAddress(wanted.getAddress(), port));
    } catch (IOException e) {
      group.shutdownNow();
      throw new IOException(
          "Cannot listen on " + ListenAddress.format(wanted) + ": " + FileErrors.reason(e) + ".",
          e);
    }
  }

  /** The limit, or as many as this process may open files for; a sampler keeps half of those. */
  public static int mostConnections(boolean besideSampler) {
    long descriptors =
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
            ? unix.getMaxFileDescriptorCount()
            : Long.MAX_VALUE;
    return (int)
        Math.min(
            MOST_CONNECTIONS,
            (descriptors / (besideSampler ? 2 : 1) - OTHER_DESCRIPTORS)
                / DESCRIPTORS_PER_CONNECTION);
  }

  /** With the port that the system chose, if 0 was asked for. */
  public String address() {
    return address;
  }

  @Override
  public String name() {
    return "lines sent to " + address;
  }

  @Override
  public Duration period() {
    return Duration.ofMillis(500);
  }

  @Override
  public void start(RecordingWriter recording) {
    logs = new SenderLogs(recording, mostConnections);
    accept();
  }

  @Override
  public boolean step() throws IOException {
    checkWritten();
    accept();
    return true;
  }

  /** Takes those that have connected, stops listening, and reads what they have sent. */
  @Override
  public void finish() throws IOException {
    awaitQuiet(accepted, MOST_ACCEPTING, () -> false);
    server.close();
    awaitQuiet(progress, MOST_DRAINING, senders::isEmpty);
    senders.forEach(Sender::end);
    checkWritten();
  }

  @Override
  public void close() throws IOException {
    server.close();
    senders.forEach(Sender::end);
    group.shutdownNow();
    if (logs != null) {
      logs.close();
    }
  }

  @Override
  public void isBehind() {
    progress.incrementAndGet();
  }

  @Override
  public void linesCut(int count) {
    journal.tally(
        Kind.LINES_CUT,
        address,
        count,
        all ->
            "Lines sent to " + address + " were cut to the limit of 1 MiB: " + all + " of them.");
    journal.warnOnce("Lines sent to " + address + " are cut to the limit of 1 MiB.");
  }

  @Override
  public void cannotWrite(IOException cause) {
    failure = cause;
  }

  @Override
  public void ended(Sender sender) {
    senders.remove(sender);
    progress.incrementAndGet();
  }

  private void accept() {
    if (!server.isOpen() || !accepting.compareAndSet(false, true)) {
      return;
    }
    server.accept(
        this,
        new CompletionHandler<>() {
          @Override
          public void completed(AsynchronousSocketChannel channel, Receiver receiver) {
            Sender sender = admit(channel);
            accepted.incrementAndGet();
            accepting.set(false);
            accept();
            if (sender != null) {
              sender.start();
            }
          }

          // The next step tries again, since descriptors may be free by then.
          @Override
          public void failed(Throwable cause, Receiver receiver) {
            accepting.set(false);
          }
        });
  }

  private @Nullable Sender admit(AsynchronousSocketChannel channel) {
    try {
      if (senders.size() < mostConnections) {
        Sender sender = new Sender(channel, requireNonNull(logs), this);
        senders.add(sender);
        return sender;
      }
      journal.tally(
          Kind.SENDERS_REFUSED,
          address,
          1,
          all -> "Senders to " + address + " were turned away: " + all + " of them.");
      journal.warnOnce(
          address
              + " has reached its limit of "
              + mostConnections
              + " senders; more are turned away.");
      channel.close();
    } catch (IOException goneAlready) {
      // Then it brings nothing.
    }
    return null;
  }

  private void checkWritten() throws IOException {
    IOException cause = failure;
    if (cause != null) {
      failure = null;
      throw cause;
    }
  }

  /**
   * Counts looks instead of time, so that a recorder that is held up does not take it for quiet.
   */
  private static void awaitQuiet(AtomicLong counter, Duration most, BooleanSupplier isDone) {
    long seen = -1;
    int quiet = 0;
    for (long left = most.dividedBy(LOOK); left > 0 && quiet < QUIET_LOOKS; left--) {
      if (isDone.getAsBoolean()) {
        return;
      }
      LockSupport.parkNanos(LOOK.toNanos());
      quiet = counter.get() == seen ? quiet + 1 : 0;
      seen = counter.get();
    }
  }
}
