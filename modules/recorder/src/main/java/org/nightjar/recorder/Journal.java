package org.nightjar.recorder;

import java.io.IOException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recording.GivenUp;
import org.nightjar.recording.RecordingWriter;
import org.nightjar.recording.common.FileErrors;
import org.nightjar.system.capture.InterfaceInfo;

/** Writes events into the recording, and tells the user of those that need attention. */
public final class Journal {
  private final Consumer<String> warnings;
  private final Set<String> told = new HashSet<>();
  private final RepeatedEvents repeated = new RepeatedEvents(this::add);
  private @Nullable RecordingWriter recording;
  private volatile long droppedPackets;
  private int failures;

  public Journal(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  public synchronized void writeTo(RecordingWriter recording) {
    this.recording = recording;
  }

  public void warn(String sentence) {
    warnings.accept(sentence);
  }

  public synchronized void warnOnce(String sentence) {
    if (told.add(sentence)) {
      warn(sentence);
    }
  }

  public synchronized void note(Kind kind, String subject, String sentence) {
    add(event(kind, subject).setMessage(sentence).build());
  }

  /** Notes something that began earlier and ends now. */
  synchronized void noteSince(
      long sinceEpochNs, Kind kind, String subject, String sentence, long count) {
    add(event(kind, subject).setEpochNs(sinceEpochNs).setMessage(sentence).setCount(count).build());
  }

  /** Notes something that may happen very often. {@code sentence} words it for any count. */
  public synchronized void tally(
      Kind kind, String subject, long count, LongFunction<String> sentence) {
    repeated.add(event(kind, subject).setCount(count), sentence, System.nanoTime());
  }

  /** Says that a thread has just turned hot, so that the data around this time is given up last. */
  synchronized void threadTurnedHot() {
    if (recording != null) {
      recording.storage().keepAround(WallClock.epochNs());
    }
  }

  public synchronized void failure(String subject, String sentence) {
    failures++;
    note(Kind.SOURCE_FAILED, subject, sentence);
    warn(sentence);
  }

  synchronized void dropped(String interfaceName, long count, long sinceEpochNs) {
    repeated.add(
        event(Kind.PACKETS_DROPPED, interfaceName).setEpochNs(sinceEpochNs).setCount(count),
        all ->
            String.format(Locale.ROOT, "The kernel dropped %,d packets on %s.", all, interfaceName),
        System.nanoTime());
    warnOnce(
        "Packets on "
            + interfaceName
            + " come faster than they can be written; narrow -f or lower --snaplen.");
    droppedPackets += count;
  }

  /** Packet segments after number {@code lastSegment} are of the interface as it is now. */
  synchronized void interfaceUp(
      InterfaceInfo info, long sinceEpochNs, String sentence, int lastSegment) {
    add(
        event(Kind.INTERFACE_UP, info.name())
            .setEpochNs(sinceEpochNs)
            .setMessage(sentence)
            .setCount(lastSegment)
            .setInterface(Manifests.describe(info))
            .build());
  }

  synchronized void givenUp(GivenUp data, String sentence) {
    repeated.add(
        event(Kind.DATA_GIVEN_UP, data.content().word())
            .setEpochNs(data.firstEpochNs())
            .setEndEpochNs(data.lastEpochNs())
            .setCount(data.bytes())
            .setSummarized(data.summarized()),
        bytes -> sentence,
        System.nanoTime());
  }

  /** Writes the repeated events that have waited long enough for more of their kind. */
  synchronized void writeDue() {
    repeated.writeDue(System.nanoTime());
  }

  public synchronized void stopped(String reason) {
    repeated.writeAll();
    note(Kind.STOPPED, "", reason);
  }

  long droppedPackets() {
    return droppedPackets;
  }

  synchronized int failures() {
    return failures;
  }

  private static Event.Builder event(Kind kind, String subject) {
    long now = WallClock.epochNs();
    return Event.newBuilder().setEpochNs(now).setEndEpochNs(now).setKind(kind).setSubject(subject);
  }

  private synchronized void add(Event event) {
    try {
      if (recording != null) {
        recording.addEvent(event);
      }
    } catch (IOException e) {
      warnOnce("Cannot write the recording's events: " + FileErrors.reason(e) + ".");
    }
  }
}
