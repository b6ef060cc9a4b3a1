package org.nightjar.engine.threads.imports;

import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Placement;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.threads.LooseSamples;
import org.nightjar.engine.threads.ThreadSource;

/** CSV with the columns {@code time,pid,tid,name,cpu_ns}. */
public final class SampleCsvKind implements FileKind {
  @Override
  public boolean recognises(ByteBuffer head) {
    return CsvHeader.find(head).isPresent();
  }

  @Override
  public List<Source> open(
      List<InputFile> files, Surroundings surroundings, Cancellation cancellation) {
    // Files opened together are one run, so that a thread goes on from one to the next.
    LooseSamples samples = new LooseSamples();
    for (InputFile file : files) {
      new SampleCsv(file, CsvHeader.find(file.head()).orElseThrow(), surroundings::warn)
          .readInto(samples, cancellation);
    }
    return List.of(
        new ThreadSource(Placement.of(files, /* namesZone= */ true), samples.gathered()));
  }
}
