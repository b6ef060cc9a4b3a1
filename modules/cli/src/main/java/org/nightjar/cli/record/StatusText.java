package org.nightjar.cli.record;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.nightjar.engine.time.Durations;
import org.nightjar.recorder.Progress;
import org.nightjar.recording.Content;
import org.nightjar.recording.FolderUsage;
import org.nightjar.recording.common.Sizes;

/** How a recording is doing, in words. */
final class StatusText {
  private static final Duration AS_GOOD_AS_ENDLESS = Duration.ofDays(30);

  private StatusText() {}

  /** One short line, the most pressing first. */
  static String line(Progress progress) {
    List<String> parts = new ArrayList<>();
    parts.add(Durations.format(Duration.ofSeconds(progress.length().toSeconds()).toNanos()));
    if (progress.diskIsFull()) {
      parts.add("DISK FULL");
    }
    if (progress.droppedPackets() > 0) {
      parts.add(String.format(Locale.ROOT, "%,d packets dropped", progress.droppedPackets()));
    }
    parts.add(size(progress.usage()));
    packetsHeld(progress.usage(), progress.length())
        .ifPresent(held -> parts.add("the cap holds " + held));
    return String.join(" | ", parts);
  }

  static String size(FolderUsage usage) {
    return Sizes.format(usage.bytes())
        + (usage.maxBytes() == FolderUsage.NO_CAP ? "" : " of " + Sizes.format(usage.maxBytes()));
  }

  /** Such as "1.2 GB of packets, 40 MB of log lines". */
  static String contents(FolderUsage usage) {
    return Arrays.stream(Content.values())
        .filter(content -> usage.held(content) > 0)
        .map(content -> Sizes.format(usage.held(content)) + " of " + content.noun())
        .collect(Collectors.joining(", "));
  }

  static Optional<String> packetsHeld(FolderUsage usage, Duration length) {
    return usage
        .packetsHeld(length)
        .map(
            held ->
                held.compareTo(AS_GOOD_AS_ENDLESS) > 0
                    ? "over a month of packets"
                    : "about " + Durations.format(held.toNanos()) + " of packets");
  }
}
