package org.nightjar.engine.workspace;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.InputException;
import org.nightjar.engine.logs.LogKind;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.CaptureKind;
import org.nightjar.engine.packets.CapturePart;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.source.Timing;
import org.nightjar.engine.threads.imports.PidstatKind;
import org.nightjar.engine.threads.imports.SampleCsvKind;
import org.nightjar.engine.threads.imports.ThreadDumpKind;
import org.nightjar.engine.threads.imports.TopKind;
import org.nightjar.engine.unpack.StreamedContent;

/** Tells each file's kind by its content, and opens it. */
final class FileOpener {
  /** What becomes of files that cannot be read as they are. */
  enum Leniency {
    NONE,
    SKIP_UNREADABLE,
    EMPTY_IS_LOG
  }

  private static final FileKind LOG = new LogKind();
  private static final ThreadDumpKind DUMP = new ThreadDumpKind();

  /** In the order they are asked. Logs come last, since most things have a timestamp in them. */
  private static final List<FileKind> KINDS =
      List.of(new SampleCsvKind(), new PidstatKind(), new TopKind(), DUMP, LOG);

  private final Surroundings surroundings;
  private final Scratch scratch;
  private final Leniency leniency;
  private final Cancellation cancellation;
  private final List<InputException> skipped = new ArrayList<>();
  private final Map<FileKind, List<InputFile>> found = new LinkedHashMap<>();
  private final List<CapturePart> captures = new ArrayList<>();

  FileOpener(
      Surroundings surroundings, Scratch scratch, Leniency leniency, Cancellation cancellation) {
    this.scratch = scratch;
    this.surroundings = surroundings;
    this.leniency = leniency;
    this.cancellation = cancellation;
  }

  void add(Path path, Timing timing) {
    cancellation.check();
    try {
      recognise(path, timing);
    } catch (InputException e) {
      if (leniency != Leniency.SKIP_UNREADABLE) {
        throw e;
      }
      skipped.add(e);
    }
  }

  private void recognise(Path path, Timing timing) {
    if (Files.isDirectory(path)) {
      throw new InputException(
          path + " is a folder that holds no recording; open the files in it instead.");
    }
    try (UnpackedFile file = new UnpackedFile(path, surroundings)) {
      if (CaptureKind.recognises(file.readStart())) {
        addCapture(file, path, timing);
        return;
      }
      ByteBuffer head = file.readTextHead();
      if (head.limit() == 0 && leniency != Leniency.EMPTY_IS_LOG) {
        // A rotated set often has a fresh, empty member, which must not keep the rest from opening.
        skipped.add(new InputException(file.name() + " is empty."));
        return;
      }
      FileKind kind = head.limit() == 0 ? LOG : kindOf(file.name(), head);
      Path plain = file.seekableText(cancellation);
      InputFile input = new InputFile(file.name(), plain, head, file.modified(), timing);
      found.computeIfAbsent(kind, each -> new ArrayList<>()).add(input);
      if (kind.equals(LOG) && DUMP.isWithin(head)) {
        found.computeIfAbsent(DUMP, each -> new ArrayList<>()).add(input);
      }
    } catch (IOException e) {
      throw InputException.reading(path, e);
    }
  }

  private static FileKind kindOf(String name, ByteBuffer head) {
    ForeignFormats.refuse(name, head);
    return KINDS.stream()
        .filter(each -> each.recognises(head))
        .findFirst()
        .orElseThrow(() -> unrecognised(name));
  }

  private void addCapture(UnpackedFile file, Path path, Timing timing) throws IOException {
    StreamedContent streamed = file.streamed();
    if (streamed != null) {
      scratch.own(streamed);
    }
    captures.add(
        new CapturePart(path, file.name(), timing.shift(), CapturePart.Vantage.UNKNOWN, streamed));
  }

  /** {@code opened} gets each source, with the files that it reads. */
  void open(BiConsumer<Source, List<Path>> opened, boolean othersOpened) {
    if (!skipped.isEmpty() && found.isEmpty() && captures.isEmpty() && !othersOpened) {
      throw skipped.get(0);
    }
    skipped.forEach(failure -> surroundings.warn(FailureText.of(failure)));
    if (!captures.isEmpty()) {
      opened.accept(
          CaptureKind.open(captures, surroundings),
          captures.stream().map(CapturePart::path).toList());
    }
    found.forEach(
        (kind, files) ->
            kind.open(files, surroundings, cancellation)
                .forEach(source -> opened.accept(source, readBy(source, files))));
  }

  /** A source is named after its file, unless it joins all that were opened together. */
  private static List<Path> readBy(Source source, List<InputFile> files) {
    List<Path> all = files.stream().map(file -> Path.of(file.name())).toList();
    List<Path> own =
        all.stream()
            .filter(
                path ->
                    source instanceof LogSource log
                        ? path.toAbsolutePath().normalize().toString().equals(log.path())
                        : Names.of(path.toString()).equals(Names.of(source.name())))
            .toList();
    return own.isEmpty() ? all : own;
  }

  private static InputException unrecognised(String name) {
    return new InputException(
        name + " is not a pcap or pcapng capture, a text log or thread samples.");
  }
}
