package org.nightjar.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** One input of the fuzzer as several pieces, and those as files. */
final class Pieces {
  static final String SEPARATOR = "====\n";

  /** The script puts it in memory, since a disk would take most of each input's time. */
  static final Path FOLDER = Path.of(System.getProperty("nightjar.fuzz.folder"), "input");

  /** Files without years are dated by this, so a finding comes back on any day. */
  private static final FileTime MODIFIED = FileTime.from(Instant.parse("2025-03-02T00:00:00Z"));

  private Pieces() {}

  /** At least one. The last takes what is beyond {@code most}. */
  static List<byte[]> of(byte[] input, int most) {
    return Arrays.stream(new String(input, ISO_8859_1).split(SEPARATOR, most))
        .map(piece -> piece.getBytes(ISO_8859_1))
        .toList();
  }

  /** Makes these the only files in {@link #FOLDER}. Names may be left over. */
  static List<Path> write(List<byte[]> pieces, List<String> names) throws IOException {
    FileUtils.deleteDirectory(FOLDER.toFile());
    List<Path> files = new ArrayList<>();
    for (byte[] piece : pieces) {
      Path file = FOLDER.resolve(names.get(files.size()));
      FileUtils.writeByteArrayToFile(file.toFile(), piece);
      files.add(Files.setLastModifiedTime(file, MODIFIED));
    }
    return files;
  }
}
