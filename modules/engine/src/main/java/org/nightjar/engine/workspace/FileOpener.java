package org.nightjar.engine.workspace;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.LogKind;
import org.nightjar.engine.packets.CaptureOpener;
import org.nightjar.engine.packets.CapturePart;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Placement;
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

  /** Makes sources of files of one kind. */
  private interface Opening<F> {
    List<Source> open(List<F> files, Surroundings surroundings);
  }

  private static final FileKind LOG = new LogKind();

  /** In the order they are asked. Logs come last, since most things have a timestamp in them. */
  private static final List<FileKind> KINDS =
      List.of(new SampleCsvKind(), new PidstatKind(), new TopKind(), new ThreadDumpKind(), LOG);

  private final Surroundings surroundings;
  private final Scratch scratch;
  private final Leniency leniency;
  private final Cancellation cancellation;
  private final List<InputException> skipped = new ArrayList<>();
  private final Map<FileKind, List<InputFile>> found = new LinkedHashMap<>();
  private final List<CapturePart> captures = new ArrayList<>();
  private final Map<String, Path> pathsByName = new HashMap<>();
  private final Set<Path> unread = new HashSet<>();

  FileOpener(
      Surroundings surroundings, Scratch scratch, Leniency leniency, Cancellation cancellation) {
    this.scratch = scratch;
    this.surroundings = surroundings;
    this.leniency = leniency;
    this.cancellation = cancellation;
  }

  void add(Path path, Timing timing) {
    cancellation.check();
    unread.add(path);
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
      if (CaptureOpener.recognises(file.readStart())) {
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
      pathsByName.put(file.name(), path);
      for (FileKind other : KINDS) {
        if (kind.equals(LOG) && other.isWithinLog(head)) {
          found.computeIfAbsent(other, each -> new ArrayList<>()).add(input);
        }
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

  /**
   * {@code opened} gets each source, with the files that it reads. With no source at all, here or
   * among others, the first file that was skipped is an error.
   */
  void open(BiConsumer<Source, List<Path>> opened, boolean othersOpened) {
    int given = unread.size();
    BiConsumer<Source, List<Path>> noted =
        opened.andThen((source, paths) -> paths.forEach(unread::remove));
    openReadable(
        captures,
        (parts, around) -> List.of(CaptureOpener.open(parts, around)),
        (source, parts) -> noted.accept(source, parts.stream().map(CapturePart::path).toList()));
    found.forEach(
        (kind, all) ->
            openReadable(
                all,
                (files, around) -> kind.open(files, around, cancellation),
                (source, files) -> noted.accept(source, readBy(source, files))));
    if (!skipped.isEmpty() && unread.size() == given && !othersOpened) {
      throw skipped.get(0);
    }
    skipped.forEach(failure -> surroundings.warn(FailureText.of(failure)));
  }

  /** The files that no source reads. */
  Set<Path> unread() {
    return unread;
  }

  /** Files of a kind open as a whole, so only trying each alone tells which of them failed. */
  private <F> void openReadable(
      List<F> files, Opening<F> opening, BiConsumer<Source, List<F>> opened) {
    if (files.isEmpty()) {
      return;
    }
    try {
      opening.open(files, surroundings).forEach(source -> opened.accept(source, files));
    } catch (InputException e) {
      if (leniency != Leniency.SKIP_UNREADABLE) {
        throw e;
      }
      List<F> sound =
          files.size() == 1
              ? files
              : files.stream().filter(file -> opensAlone(file, opening)).toList();
      if (sound.size() < files.size()) {
        openReadable(sound, opening, opened);
      } else {
        skipped.add(e);
      }
    }
  }

  private <F> boolean opensAlone(F file, Opening<F> opening) {
    Surroundings silent =
        new Surroundings() {
          @Override
          public void warn(String sentence) {}

          @Override
          public Path scratchFile() {
            return surroundings.scratchFile();
          }
        };
    try {
      opening.open(List.of(file), silent).forEach(Source::close);
      return true;
    } catch (UsageException e) {
      // A time format need fit only one of the logs, so it is judged when they open together.
      return true;
    } catch (InputException e) {
      skipped.add(e);
      return false;
    }
  }

  /** A source that does not say which files it has joins all that were opened together. */
  private List<Path> readBy(Source source, List<InputFile> files) {
    return source
        .placement()
        .map(Placement::paths)
        .orElseGet(() -> files.stream().map(InputFile::name).toList())
        .stream()
        .map(name -> requireNonNull(pathsByName.get(name)))
        .toList();
  }

  private static InputException unrecognised(String name) {
    return new InputException(
        name + " is not a pcap or pcapng capture, a text log or thread samples.");
  }
}
