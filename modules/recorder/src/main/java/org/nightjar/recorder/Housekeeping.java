package org.nightjar.recorder;

import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.nightjar.proto.recording.Event.Kind;
import org.nightjar.recording.Content;
import org.nightjar.recording.GivenUp;
import org.nightjar.recording.Storage;
import org.nightjar.recording.common.Sizes;

/** Keeps room under the cap, and says what the cap or a full disk has cost. */
final class Housekeeping implements Chore {
  private final Plan plan;
  private final Storage storage;
  private final BooleanSupplier isSummarizing;
  private final Journal journal;
  private final Map<Content, Long> pausedSinceEpochNs = new EnumMap<>(Content.class);

  Housekeeping(Plan plan, Storage storage, BooleanSupplier isSummarizing, Journal journal) {
    this.plan = plan;
    this.storage = storage;
    this.isSummarizing = isSummarizing;
    this.journal = journal;
  }

  @Override
  public String name() {
    return "watching the disk";
  }

  @Override
  public Duration period() {
    return Duration.ofSeconds(1);
  }

  @Override
  public boolean step() throws IOException {
    tidy(isSummarizing.getAsBoolean());
    return true;
  }

  @Override
  public void finish() throws IOException {
    tidy(/* awaitTracks= */ true);
    pausedSinceEpochNs.forEach(this::notePause);
  }

  private void tidy(boolean awaitTracks) throws IOException {
    // Before the storage looks again, or a short pause would go untold.
    for (Content content : plan.contents()) {
      watchRoom(content);
    }
    storage.tidy(awaitTracks).forEach(this::note);
    journal.writeDue();
  }

  private void watchRoom(Content content) {
    if (storage.hasRoomFor(content)) {
      Long since = pausedSinceEpochNs.remove(content);
      if (since != null) {
        notePause(content, since);
        journal.warn(
            "The disk has space again, and " + content.noun() + " are recorded after a gap.");
      }
    } else if (pausedSinceEpochNs.putIfAbsent(content, WallClock.epochNs()) == null) {
      notePause(content, WallClock.epochNs());
      journal.warn(
          "The disk is full, so no "
              + content.noun()
              + " are recorded until it has space again; what was recorded is kept.");
    }
  }

  private void notePause(Content content, long sinceEpochNs) {
    journal.noteSince(
        sinceEpochNs,
        Kind.DISK_FULL,
        content.word(),
        "The disk was full, so no " + content.noun() + " were recorded.",
        0);
  }

  private void note(GivenUp data) {
    String tracks =
        switch (data.content()) {
          case PACKETS, LOGS ->
              data.summarized() ? "; their tracks remain." : ", before their tracks were stored.";
          case SUMMARIES, THREADS -> ".";
        };
    journal.givenUp(
        data,
        "Some "
            + data.content().noun()
            + " were given up to stay under "
            + Sizes.format(plan.maxBytes())
            + tracks);
  }
}
