package org.nightjar.recording;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a recording's folder holds.
 *
 * @param maxBytes the cap, or {@link #NO_CAP}
 * @param capturedBytes all packets so far, also those that were given up
 */
public record FolderUsage(long bytes, Map<Content, Long> held, long maxBytes, long capturedBytes) {
  public static final long NO_CAP = Long.MAX_VALUE;

  /** Less says nothing about the rate. */
  private static final long LEAST_CAPTURED_BYTES = 1000;

  static FolderUsage of(Path folder, long maxBytes, long givenUpPacketBytes) {
    Map<Content, Long> held = new EnumMap<>(Content.class);
    for (Content content : Content.values()) {
      held.put(content, sizeOf(folder.resolve(content.word()).toFile()));
    }
    long captured = held.getOrDefault(Content.PACKETS, 0L) + givenUpPacketBytes;
    return new FolderUsage(sizeOf(folder.toFile()), held, maxBytes, captured);
  }

  /** A file that goes meanwhile counts as empty. */
  static long sizeOf(File file) {
    File[] entries = file.listFiles();
    if (entries == null) {
      return file.length();
    }
    long bytes = 0;
    for (File entry : entries) {
      bytes += Files.isSymbolicLink(entry.toPath()) ? 0 : sizeOf(entry);
    }
    return bytes;
  }

  public long held(Content content) {
    return held.getOrDefault(content, 0L);
  }

  /** How long a stretch of packets fits beside the rest, at their mean rate so far. */
  public Optional<Duration> packetsHeld(Duration recorded) {
    if (maxBytes == NO_CAP || capturedBytes < LEAST_CAPTURED_BYTES) {
      return Optional.empty();
    }
    long room = maxBytes - Budget.headroom(maxBytes) - (bytes - held(Content.PACKETS));
    double share = (double) Math.max(0, room) / (double) capturedBytes;
    return Optional.of(Duration.ofNanos((long) (share * (double) recorded.toNanos())));
  }
}
