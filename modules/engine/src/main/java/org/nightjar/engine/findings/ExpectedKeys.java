package org.nightjar.engine.findings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.nightjar.engine.InputException;
import org.nightjar.engine.unpack.MarkedText;

/** Reads a text file with one {@link Finding#key} on each line, and comments that start with #. */
public final class ExpectedKeys {
  private static final int LARGEST = 4 << 20;

  private ExpectedKeys() {}

  public static Set<String> read(Path file) {
    Set<String> keys = new HashSet<>();
    List<String> lines = text(file).lines().map(String::strip).toList();
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      if (!line.isEmpty() && !line.startsWith("#")) {
        String[] parts = line.split(":", 2);
        Optional<FindingKind> kind =
            Arrays.stream(FindingKind.values())
                .filter(each -> parts.length == 2 && each.word().equalsIgnoreCase(parts[0].strip()))
                .findAny();
        if (kind.isEmpty()) {
          throw new InputException(
              file
                  + ", line "
                  + (at + 1)
                  + ": this is not a finding's key, such as spin:worker-*; start a comment with #.");
        }
        keys.add(Finding.key(kind.get(), parts[1]));
      }
    }
    return keys;
  }

  private static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      if (bytes.length > LARGEST) {
        throw new InputException(file + " is too large for a list of keys; the limit is 4 MiB.");
      }
      return MarkedText.decode(bytes);
    } catch (IOException e) {
      throw InputException.reading(file, e);
    }
  }
}
