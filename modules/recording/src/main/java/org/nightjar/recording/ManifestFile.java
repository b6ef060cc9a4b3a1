package org.nightjar.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Manifest;

/** The manifest: a line of text with the format version, then one block. */
final class ManifestFile {
  /** {@code damage} is a sentence for the user. */
  record Read(Manifest manifest, @Nullable String damage) {}

  private static final int VERSION = 2;
  private static final String TITLE = "Nightjar recording, format ";
  private static final Pattern FIRST_LINE = Pattern.compile(TITLE + "([1-9]\\d{0,8})\n");

  private ManifestFile() {}

  static byte[] bytes(Manifest manifest) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write((TITLE + VERSION + "\n").getBytes(US_ASCII));
    bytes.write(Blocks.frame(manifest));
    return bytes.toByteArray();
  }

  static boolean isIn(Path folder) {
    try {
      return head(folder).startsWith(TITLE) || hasItsNeighbours(folder);
    } catch (IOException e) {
      return Files.isDirectory(folder);
    }
  }

  /** The events are created after it, so beside them it is not still being written. */
  private static boolean hasItsNeighbours(Path folder) {
    return Stream.of(Layout.MANIFEST, Layout.LOCK, Layout.EVENTS)
        .allMatch(name -> Files.isRegularFile(folder.resolve(name)));
  }

  static Read read(Path folder) throws IOException {
    Path file = folder.resolve(Layout.MANIFEST);
    boolean written = hasItsNeighbours(folder);
    Matcher line = FIRST_LINE.matcher(head(folder));
    boolean titled = line.lookingAt();
    if (titled) {
      checkVersion(folder, Integer.parseInt(line.group(1)));
    } else if (!written) {
      throw new IOException(folder + " is not a recording: it has no Nightjar manifest.");
    }
    Optional<Manifest> found = BlockReader.first(file, Manifest.parser(), titled ? line.end() : 0);
    if (found.isPresent()) {
      return new Read(
          found.get(), titled ? null : file + " is damaged in its first line; nothing was lost.");
    }
    if (!written) {
      throw new IOException(
          "The manifest of "
              + folder
              + " is damaged; its .pcap and .log files can still be opened one by one.");
    }
    return new Read(
        LostManifest.standIn(folder),
        file
            + " is damaged, so the machine's name, time zone and addresses are lost;"
            + " UTC is used unless --zone gives another.");
  }

  private static void checkVersion(Path folder, int version) throws IOException {
    if (version > VERSION) {
      throw new IOException(
          folder
              + " is in recording format "
              + version
              + ", and this Nightjar reads up to format "
              + VERSION
              + "; open it with a newer Nightjar.");
    }
  }

  private static String head(Path folder) throws IOException {
    Path file = folder.resolve(Layout.MANIFEST);
    if (!Files.exists(folder)) {
      throw new IOException(folder + " does not exist.");
    }
    if (Files.isDirectory(folder) && !Files.isExecutable(folder)) {
      throw denied(folder);
    }
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(64), US_ASCII);
    } catch (AccessDeniedException e) {
      throw denied(folder);
    }
  }

  private static IOException denied(Path folder) {
    return new IOException("You may not read " + folder + "; ask its owner for a copy.");
  }
}
