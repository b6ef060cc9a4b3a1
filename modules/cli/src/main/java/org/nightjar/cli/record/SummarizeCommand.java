package org.nightjar.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nightjar.cli.Console;
import org.nightjar.engine.InputException;
import org.nightjar.engine.workspace.Summarizer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(hidden = true, header = "The recorder's child: answers segment names with their tracks.")
public final class SummarizeCommand implements Runnable {
  public static final String NAME = "summarize-segments";

  private final Console console;

  @Parameters(paramLabel = "DIR")
  private @Nullable Path folder;

  SummarizeCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    try (Summarizer summarizer = new Summarizer(requireNonNull(folder));
        BufferedReader names = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String name = names.readLine(); name != null; name = names.readLine()) {
        summarizer.summarize(name).writeDelimitedTo(console.out());
        console.out().flush();
      }
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }
}
