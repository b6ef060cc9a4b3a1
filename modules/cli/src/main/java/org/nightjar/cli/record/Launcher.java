package org.nightjar.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.nightjar.system.Machine;

/** Runs other commands of this Nightjar, each in a process of its own. */
record Launcher(String program) {
  /** What a recorder says first once every source runs. */
  static final String READY = "Recording ";

  static Launcher ofThisProcess() {
    return new Launcher(System.getProperty("nightjar.launcher", "nightjar"));
  }

  List<String> command(List<String> arguments) {
    List<String> words = new ArrayList<>(List.of(program));
    words.addAll(arguments);
    return words;
  }

  /**
   * Starts a recorder that outlives this process and its terminal, and passes on what it says until
   * it records. Returns 0 then, or else its status.
   */
  int detach(List<String> arguments, Consumer<String> lines)
      throws IOException, InterruptedException {
    Process recorder =
        new ProcessBuilder(Machine.local().launching().detached(command(arguments)))
            .redirectOutput(Redirect.DISCARD)
            .start();
    recorder.getOutputStream().close();
    try (BufferedReader said = recorder.errorReader(UTF_8)) {
      for (String line = said.readLine(); line != null; line = said.readLine()) {
        lines.accept(line);
        if (line.startsWith(READY)) {
          return 0;
        }
      }
    }
    return recorder.waitFor();
  }

  /** Writes a recording's report as the user who owns it, and returns whether that worked. */
  boolean report(Path folder, Path page) throws IOException, InterruptedException {
    List<String> arguments =
        List.of(
            "report", folder.toAbsolutePath().toString(), "-o", page.toAbsolutePath().toString());
    return Machine.local().users().command(command(arguments)).inheritIO().start().waitFor() == 0;
  }
}
