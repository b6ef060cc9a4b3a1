package org.nightjar.engine.threads.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.threads.Stack;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampClock;
import org.nightjar.engine.time.TimestampParser;
import org.nightjar.recording.common.DumpedThread;
import org.nightjar.recording.common.ThreadDumpParser;

/** Reads the dumps in one file, each with the time and the pid that stand above it. */
final class ThreadDumpReader {
  private static final Pattern PID = Pattern.compile("\\d{1,9}:");
  private static final String NO_FRAMES = "It was running no Java code.";

  private final InputFile file;
  private final BiConsumer<ThreadId, Long> births;
  private final StampClock clock;
  private final TimestampParser dates = new TimestampParser(DateLayout.ISO);
  private final Stamp stamp = new Stamp();
  private final List<Stack> stacks = new ArrayList<>();
  private final Map<String, String> sharedFrames = new HashMap<>();
  private final ThreadDumpParser parser = new ThreadDumpParser(this::add);
  private long time;
  private long pid;

  /** {@code births} hears when each thread began, unless the user has placed the file in time. */
  ThreadDumpReader(InputFile file, BiConsumer<ThreadId, Long> births) {
    this.births = births;
    this.file = file;
    this.clock = new StampClock(file.timing().zone(), LocalDate.EPOCH);
    this.time = Nanos.of(file.modified());
  }

  List<Stack> read(Cancellation cancellation) throws IOException {
    String above = "";
    String aboveThat = "";
    try (Lines lines = new Lines(file.path())) {
      while (lines.next()) {
        cancellation.check();
        String line = lines.text();
        if (line.stripLeading().startsWith("Full thread dump")) {
          parser.finish();
          beginDump(above.strip(), aboveThat.strip());
        }
        parser.accept(line);
        if (lines.count() > 0) {
          aboveThat = above;
          above = line;
        }
      }
    }
    parser.finish();
    return stacks;
  }

  private void beginDump(String dateLine, String pidLine) {
    byte[] date = dateLine.getBytes(UTF_8);
    if (dates.parse(date, 0, date.length, stamp) && stamp.hasYear()) {
      time = clock.resolve(stamp);
    }
    pid = PID.matcher(pidLine).matches() ? Long.parseLong(pidLine.replace(":", "")) : 0;
  }

  private void add(DumpedThread thread) {
    List<String> frames =
        thread.frames().stream().map(frame -> sharedFrames.computeIfAbsent(frame, f -> f)).toList();
    ThreadId id = new ThreadId(pid, thread.nid(), thread.name());
    if (thread.ageNs() >= 0 && !file.timing().ownZone() && file.timing().shift() == 0) {
      births.accept(id, time - thread.ageNs());
    }
    stacks.add(
        new Stack(
            time + file.timing().shift(),
            id,
            thread.state(),
            frames,
            "",
            frames.isEmpty() ? NO_FRAMES : ""));
  }
}
