package org.nightjar.engine.threads;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;

/** CSV with the columns {@code time,pid,tid,name,cpu_ns}. */
public final class SampleCsvKind implements FileKind {
  @Override
  public boolean recognises(ByteBuffer head) {
    return CsvHeader.find(head).isPresent();
  }

  @Override
  public List<Source> open(List<InputFile> files, Surroundings surroundings) {
    List<Source> sources = new ArrayList<>();
    for (InputFile file : files) {
      SampleCsv csv =
          new SampleCsv(file, CsvHeader.find(file.head()).orElseThrow(), surroundings::warn);
      sources.add(new ThreadSource(() -> Names.of(file.name()), csv::threads));
    }
    return sources;
  }
}
