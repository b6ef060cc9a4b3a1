package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.logs.layout.Decoration;
import org.nightjar.engine.logs.layout.LogLayout;
import org.nightjar.engine.logs.layout.Sample;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Any text. It is asked last, so that text of a more particular kind is not taken for a log. */
public final class LogKind implements FileKind {
  private static final int BYTES_JUDGED = 4 << 10;
  private static final int ENOUGH_LINES = 2;

  @Override
  public boolean recognises(ByteBuffer head) {
    byte[] bytes = new byte[head.limit()];
    head.get(0, bytes);
    int start = Decoration.afterLeading(bytes, 0, bytes.length);
    if (start == bytes.length) {
      // A log that was truncated under its writer starts with a hole, which may outlast the head.
      return start >= BYTES_JUDGED;
    }
    return isText(bytes, start, Math.min(bytes.length, start + BYTES_JUDGED))
        || hasStampedLines(bytes);
  }

  private static boolean isText(byte[] bytes, int from, int end) {
    int controls = 0;
    for (int at = from; at < end; at++) {
      byte c = bytes[at];
      // Text may ring the bell, move the cursor, set colours and separate records.
      controls += (c >= 0 && c < 0x07) || (c > '\r' && c < ' ' && c != 0x1b && c != 0x1e) ? 1 : 0;
    }
    return controls * 30 < end - from;
  }

  /** A log may have binary stretches, but a binary file that quotes a date is no log. */
  private static boolean hasStampedLines(byte[] head) {
    try {
      Sample.Content content =
          (position, into) -> {
            int count = (int) Math.min(into.length, head.length - position);
            System.arraycopy(head, (int) position, into, 0, count);
            return count;
          };
      LogLayout layout = LogLayout.of(content, head.length, "", null, 0);
      RecordStarts starts = new RecordStarts(layout);
      int stamped = 0;
      for (int at = 0, end; layout.timed() && at < head.length; at = end + 1) {
        end = Bytes.find(layout.lineEnd(), head, at, head.length);
        if (starts.opens(head, at, end, head.length) && (at == 0 || isText(head, at, end))) {
          stamped += at == 0 && isText(head, 0, Math.max(1, starts.stampEnd)) ? ENOUGH_LINES : 1;
        }
      }
      return stamped >= ENOUGH_LINES;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<Source> open(
      List<InputFile> files, Surroundings surroundings, Cancellation cancellation) {
    List<LogBytes> opened = new ArrayList<>();
    try {
      IdentityHashMap<InputFile, LogOpener> openers = new IdentityHashMap<>();
      for (InputFile file : files) {
        cancellation.check();
        openers.put(file, opener(file, opened));
      }
      checkFormats(files, openers, surroundings);
      List<Source> sources = new ArrayList<>();
      for (List<InputFile> set : RotatedSets.of(files)) {
        sources.addAll(place(set, openers, surroundings));
      }
      return sources;
    } catch (RuntimeException e) {
      opened.forEach(IOUtils::closeQuietly);
      throw e;
    }
  }

  private static LogOpener opener(InputFile file, List<LogBytes> opened) {
    try {
      LogBytes bytes = new FileBytes(file.path());
      opened.add(bytes);
      return new LogOpener(file.name(), bytes, file.timing(), Nanos.of(file.modified()));
    } catch (IOException e) {
      throw InputException.reading(file.name(), e);
    }
  }

  /** A format given for several logs need not fit them all, but it must fit one. */
  private static void checkFormats(
      List<InputFile> files,
      IdentityHashMap<InputFile, LogOpener> openers,
      Surroundings surroundings) {
    Set<String> fitting = new HashSet<>();
    for (InputFile file : files) {
      if (requireNonNull(openers.get(file)).isTimed() && file.timing().timeFormat() != null) {
        fitting.add(file.timing().timeFormat());
      }
    }
    for (InputFile file : files) {
      String format = file.timing().timeFormat();
      LogOpener opener = requireNonNull(openers.get(file));
      if (format == null || opener.isTimed() || file.head().limit() == 0) {
        continue;
      }
      String misfit = "The time format '" + format + "' fits no line of " + file.name();
      if (!fitting.contains(format)) {
        String line =
            UTF_8
                .decode(file.head().slice(0, Math.min(file.head().limit(), 60)))
                .toString()
                .lines()
                .findFirst()
                .orElse("");
        throw new UsageException(misfit + ", which starts with '" + line + "'.");
      }
      surroundings.warn(misfit + ", whose layout is worked out instead.");
      try {
        openers.put(file, opener.withFormat(null));
      } catch (IOException e) {
        throw InputException.reading(file.name(), e);
      }
    }
  }

  /**
   * A given year dates a set from its oldest file on; otherwise it is dated back from its newest.
   */
  private static List<Source> place(
      List<InputFile> set,
      IdentityHashMap<InputFile, LogOpener> openers,
      Surroundings surroundings) {
    boolean forwards = set.get(0).timing().year() != null;
    Source[] sources = new Source[set.size()];
    TimeRange neighbour = TimeRange.ALL;
    for (int step = 0; step < set.size(); step++) {
      int index = forwards ? step : set.size() - 1 - step;
      LogOpener opener = requireNonNull(openers.get(set.get(index)));
      try {
        Log log =
            neighbour.isAll()
                ? opener.alone()
                : forwards
                    ? opener.between(neighbour.end(), Long.MAX_VALUE)
                    : opener.between(Long.MIN_VALUE, neighbour.start());
        log.assumptions().forEach(surroundings::warn);
        sources[index] = new LogSource(log, opener, surroundings::warn);
      } catch (IOException e) {
        throw InputException.reading(set.get(index).name(), e);
      }
      neighbour = opener.span();
    }
    return List.of(sources);
  }
}
