package org.nightjar.engine.logs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.source.Timing;
import org.nightjar.engine.time.StampClock;

/** Text in which lines carry timestamps. */
public final class LogKind implements FileKind {
  @Override
  public boolean recognises(ByteBuffer head) {
    return LogLayout.of(head).stamps() != null;
  }

  @Override
  public List<Source> open(
      List<InputFile> files, Surroundings surroundings, Cancellation cancellation) {
    List<Source> sources = new ArrayList<>();
    for (InputFile file : files) {
      try {
        sources.add(open(file, surroundings::warn, cancellation));
      } catch (RuntimeException e) {
        sources.forEach(Source::close);
        throw e;
      }
    }
    return sources;
  }

  private static LogSource open(
      InputFile file, Consumer<String> warnings, Cancellation cancellation) {
    LogLayout layout = LogLayout.of(file.head());
    StampFinder stamps = requireNonNull(layout.stamps());
    Timing timing = file.timing();
    try {
      LocalDate firstDay;
      try (LogBytes bytes = new FileBytes(file.path())) {
        firstDay =
            new FirstDay(bytes, layout.lineEnd(), stamps, timing)
                .endingBy(file.modified(), file.name(), warnings, cancellation);
      }
      Supplier<LineTimes> times =
          () -> LineTimes.stamped(stamps, new StampClock(timing.zone(), firstDay));
      return new LogSource(
          new Log(file.name(), new FileBytes(file.path()), layout, times, timing), warnings);
    } catch (IOException e) {
      throw InputException.reading(file.name(), e);
    }
  }
}
