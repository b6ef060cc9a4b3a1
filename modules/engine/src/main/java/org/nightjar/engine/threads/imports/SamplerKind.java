package org.nightjar.engine.threads.imports;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Placement;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.threads.ThreadSource;

/** The output of a tool that prints rates in rounds. Files that follow each other are one run. */
abstract class SamplerKind implements FileKind {
  /** Reads a file from its start. */
  interface Replay {
    void into(Consumer<Round> rounds) throws IOException;
  }

  /** A file that has been looked through. */
  record Output(InputFile file, RoundTimes times, Replay replay) {}

  private record NamedRun(RoundTotals run, List<InputFile> files) {}

  abstract Output survey(InputFile file, Consumer<String> warnings, Cancellation cancellation)
      throws IOException;

  @Override
  public final List<Source> open(
      List<InputFile> files, Surroundings surroundings, Cancellation cancellation) {
    List<Output> outputs = new ArrayList<>();
    for (InputFile file : files) {
      try {
        outputs.add(survey(file, surroundings::warn, cancellation));
      } catch (IOException e) {
        throw InputException.reading(file.name(), e);
      }
    }
    outputs.sort(Comparator.comparingLong(output -> output.times.first()));
    List<NamedRun> runs = new ArrayList<>();
    for (Output output : outputs) {
      try {
        output.replay.into(round -> add(round, output, runs));
      } catch (IOException e) {
        throw InputException.reading(output.file.name(), e);
      }
    }
    return runs.stream().map(SamplerKind::source).toList();
  }

  private static void add(Round round, Output output, List<NamedRun> runs) {
    if (runs.isEmpty() || !runs.get(runs.size() - 1).run.goesOnWith(round)) {
      runs.add(new NamedRun(new RoundTotals(), new ArrayList<>()));
    }
    NamedRun latest = runs.get(runs.size() - 1);
    if (!latest.files.contains(output.file)) {
      latest.files.add(output.file);
    }
    latest.run.add(round, output.times.usualInterval());
  }

  private static Source source(NamedRun run) {
    return new ThreadSource(Placement.of(run.files, /* namesZone= */ false), run.run.finish());
  }
}
