package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Opens logs that were named together, and dates those that were rotated by each other. */
final class LogSetOpener {
  private LogSetOpener() {}

  static List<Source> open(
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
