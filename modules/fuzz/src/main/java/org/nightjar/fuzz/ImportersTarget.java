package org.nightjar.fuzz;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.threads.imports.PidstatKind;
import org.nightjar.engine.threads.imports.SampleCsvKind;
import org.nightjar.engine.threads.imports.ThreadDumpKind;
import org.nightjar.engine.threads.imports.TopKind;

/** The output of pidstat and top, samples in CSV, and thread dumps. Each piece is a file. */
public final class ImportersTarget {
  private static final List<String> NAMES = List.of("a.txt", "b.txt", "c.txt");
  private static final List<FileKind> KINDS =
      List.of(new SampleCsvKind(), new PidstatKind(), new TopKind(), new ThreadDumpKind());

  private ImportersTarget() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    // The rest would be read as logs, and draw the fuzzer's time there.
    List<byte[]> imports =
        Pieces.of(input, NAMES.size()).stream().filter(ImportersTarget::isImport).toList();
    if (!imports.isEmpty()) {
      Reader.readAll(Pieces.write(imports, NAMES), Reader.OPTIONS);
    }
  }

  private static boolean isImport(byte[] piece) {
    return KINDS.stream().anyMatch(kind -> kind.recognises(ByteBuffer.wrap(piece)));
  }
}
