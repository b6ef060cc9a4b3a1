package org.nightjar.recorder;

import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.recording.Content;
import org.nightjar.recording.common.Sizes;
import org.nightjar.system.capture.CaptureRequest;
import org.nightjar.system.capture.Interfaces;

/**
 * What to record.
 *
 * @param names processes to wait for, and to find again after a restart
 * @param command a command to launch, or empty
 * @param interval the time between thread samples
 * @param stacks whether to take the stacks of hot threads
 * @param logs files and wildcards
 * @param listen where to receive log lines, each as [HOST:]PORT
 * @param duration null to record until stopped
 * @param maxBytes the cap on the folder's size
 * @param summarizer the command that stores the tracks of segments before they go, or empty
 * @param commandLine the user's words, for the manifest
 */
public record Plan(
    Path folder,
    List<Integer> pids,
    List<String> names,
    List<String> command,
    Duration interval,
    boolean stacks,
    List<CaptureRequest> captures,
    List<String> logs,
    List<String> listen,
    @Nullable Duration duration,
    long maxBytes,
    List<String> summarizer,
    List<String> commandLine) {

  public static final long USUAL_MAX_BYTES = 10_000_000_000L;

  private static final long LEAST_BYTES_PER_CAPTURE = 1_000_000;
  private static final Duration MIN_INTERVAL = Duration.ofMillis(10);
  private static final Duration MAX_INTERVAL = Duration.ofHours(1);
  private static final Duration MAX_DURATION = Duration.ofDays(3650);

  public Plan {
    pids = pids.stream().distinct().toList();
    names = names.stream().distinct().toList();
    captures = captures.stream().distinct().toList();
  }

  boolean watchesThreads() {
    return !pids.isEmpty() || !names.isEmpty() || !command.isEmpty();
  }

  /** What it asks to have recorded. */
  Set<Content> contents() {
    Set<Content> contents = EnumSet.noneOf(Content.class);
    if (!captures.isEmpty()) {
      contents.add(Content.PACKETS);
    }
    if (!logs.isEmpty() || !listen.isEmpty() || !command.isEmpty()) {
      contents.add(Content.LOGS);
    }
    if (watchesThreads()) {
      contents.add(Content.THREADS);
    }
    return contents;
  }

  void check() throws WrongCallException {
    require(
        !contents().isEmpty(),
        "There is nothing to record; give --pid, --name, -i, --log, --listen or a command after --.");
    require(pids.stream().allMatch(pid -> pid > 0), "--pid must be a positive number.");
    require(names.stream().noneMatch(String::isBlank), "--name must not be empty.");
    require(
        interval.compareTo(MIN_INTERVAL) >= 0 && interval.compareTo(MAX_INTERVAL) <= 0,
        "--interval must be from 10ms to 1h.");
    require(
        duration == null
            || (duration.compareTo(Duration.ZERO) > 0 && duration.compareTo(MAX_DURATION) <= 0),
        "--duration must be more than zero and at most 3650d.");
    long leastBytes = LEAST_BYTES_PER_CAPTURE * Math.max(1, captures.size());
    require(
        maxBytes >= leastBytes, "--max-size must be at least " + Sizes.format(leastBytes) + ".");
    for (CaptureRequest capture : captures) {
      require(
          !capture.promiscuous() || !capture.interfaceName().equals(Interfaces.ANY),
          "--promiscuous does not work with -i any; name each interface.");
      require(
          capture.snapLength() > 0 && capture.snapLength() <= CaptureRequest.MAX_SNAP_LENGTH,
          "--snaplen must be from 1 to " + CaptureRequest.MAX_SNAP_LENGTH + ".");
    }
  }

  private static void require(boolean holds, String otherwise) throws WrongCallException {
    if (!holds) {
      throw new WrongCallException(otherwise);
    }
  }
}
