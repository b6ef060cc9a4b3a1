package org.nightjar.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a target's first inputs. Those that are text lie in the module's seeds/TARGET.txt. */
public final class Seeds {
  private static final String BETWEEN_SEEDS = "\n####\n";

  private final Path root;
  private final List<byte[]> seeds = new ArrayList<>();

  private Seeds(Path root) {
    this.root = root;
  }

  /** Takes the checkout, the target's name, and the folder to fill. */
  public static void main(String[] arguments) throws IOException {
    Seeds found = new Seeds(Path.of(arguments[0]));
    switch (arguments[1]) {
      case "timestamps" -> found.timestamps();
      case "importers" -> found.importers();
      case "recording" -> found.recording();
      case "compressed" -> found.compressed();
      default -> found.textsFor(arguments[1]).forEach(found::add);
    }
    for (int i = 0; i < found.seeds.size(); i++) {
      Files.write(Path.of(arguments[2], "seed-" + i), found.seeds.get(i));
    }
  }

  private void timestamps() throws IOException {
    textsFor("timestamps").forEach(text -> add(text.strip()));
    // In the hours that Berlin skips and repeats.
    for (String time : List.of("2025-03-30T02:30:09.5+05:30", "2025-10-26T02:59:59-03:00")) {
      TimestampsTarget.SPELLINGS.forEach(
          spelling -> add(spelling.judge().format(OffsetDateTime.parse(time))));
    }
  }

  private void importers() throws IOException {
    List<String> files = textsFor("importers");
    for (int i = 0; i < files.size(); i++) {
      add(files.get(i));
      for (String other : files.subList(i, files.size())) {
        add(files.get(i) + Pieces.SEPARATOR + other);
      }
    }
  }

  private void recording() throws IOException {
    seeds.addAll(RecordingSeeds.of(root.resolve("modules/recording/src/test/resources/format-1")));
    seeds.addAll(RecordingSeeds.of(root.resolve("modules/engine/src/test/resources/format-2")));
  }

  private void compressed() throws IOException {
    seeds.addAll(CompressedSeeds.of(textsFor("logs").get(0)));
  }

  private List<String> textsFor(String target) throws IOException {
    Path file = root.resolve("modules/fuzz/seeds/" + target + ".txt");
    return Arrays.stream(Files.readString(file).stripTrailing().split(BETWEEN_SEEDS, -1))
        .map(text -> text + "\n")
        .toList();
  }

  private void add(String text) {
    seeds.add(text.getBytes(UTF_8));
  }
}
