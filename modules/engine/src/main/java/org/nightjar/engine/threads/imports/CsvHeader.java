package org.nightjar.engine.threads.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The header of a CSV file of thread samples, which a title may precede.
 *
 * @param line counts from 1
 * @param names in lower case
 */
record CsvHeader(int line, char separator, List<String> names) {
  static final List<String> REQUIRED = List.of("time", "pid", "tid", "name", "cpu_ns");

  private static final int SEARCHED_BYTES = 8 << 10;

  /** Found by its tid and cpu_ns, so that a file lacking another column is told so. */
  static Optional<CsvHeader> find(ByteBuffer head) {
    List<String> lines =
        UTF_8
            .decode(head.slice(0, Math.min(head.limit(), SEARCHED_BYTES)))
            .toString()
            .lines()
            .toList();
    for (int line = 0; line < lines.size(); line++) {
      // Every log is asked too, and splitting all its first lines would delay it noticeably.
      if (!lines.get(line).toLowerCase(Locale.ROOT).contains("cpu")) {
        continue;
      }
      for (char separator : new char[] {',', ';', '\t', '|'}) {
        List<String> names =
            Arrays.stream(lines.get(line).split(Pattern.quote(String.valueOf(separator)), -1))
                .map(
                    name ->
                        name.replace("\"", "")
                            .strip()
                            .replaceAll("[ -]", "_")
                            .toLowerCase(Locale.ROOT))
                .toList();
        if (names.contains("tid") && names.contains("cpu_ns")) {
          return Optional.of(new CsvHeader(line + 1, separator, names));
        }
      }
    }
    return Optional.empty();
  }
}
