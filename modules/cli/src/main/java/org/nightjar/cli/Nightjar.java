package org.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nightjar.cli.record.AllowCaptureCommand;
import org.nightjar.cli.record.InterfacesCommand;
import org.nightjar.cli.record.RecordCommand;
import org.nightjar.cli.record.StatusCommand;
import org.nightjar.cli.record.StopCommand;
import org.nightjar.cli.record.SummarizeCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of every command. The launcher starts the desktop itself. */
@Command(
    name = "nightjar",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class Nightjar {
  private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("packets", PacketsCommand.class);
    COMMANDS.put("conversations", ConversationsCommand.class);
    COMMANDS.put("protocols", ProtocolsCommand.class);
    COMMANDS.put("follow", FollowCommand.class);
    COMMANDS.put("decode", DecodeCommand.class);
    COMMANDS.put("logs", LogsCommand.class);
    COMMANDS.put("patterns", PatternsCommand.class);
    COMMANDS.put("threads", ThreadsCommand.class);
    COMMANDS.put("findings", FindingsCommand.class);
    COMMANDS.put("report", ReportCommand.class);
    COMMANDS.put("chart", ChartCommand.class);
    COMMANDS.put("compare", CompareCommand.class);
    COMMANDS.put("fields", FieldsCommand.class);
    COMMANDS.put("record", RecordCommand.class);
    COMMANDS.put(SummarizeCommand.NAME, SummarizeCommand.class);
    COMMANDS.put("status", StatusCommand.class);
    COMMANDS.put("stop", StopCommand.class);
    COMMANDS.put("interfaces", InterfacesCommand.class);
    COMMANDS.put("allow-capture", AllowCaptureCommand.class);
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  // Not inherited, since -V has another meaning for packets.
  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean version;

  private Nightjar() {}

  public static void main(String[] arguments) {
    // System.out would swallow a full disk or a closed pipe.
    System.exit(run(new FileOutputStream(FileDescriptor.out), System.err, arguments));
  }

  static boolean isCommand(String word) {
    return COMMANDS.containsKey(word);
  }

  /** Runs one command and returns its status. */
  public static int run(OutputStream out, OutputStream err, String... arguments) {
    // Reading a command's annotations is most of a short run's time, so only the one named is read.
    boolean named = arguments.length > 0 && isCommand(arguments[0]);
    WarmUp warmUp =
        new WarmUp(named ? COMMANDS.getOrDefault(arguments[0], Nightjar.class) : Nightjar.class);
    warmUp.start();
    Console console = new Console(out, err);
    CommandLine command = withCommands(named ? List.of(arguments[0]) : COMMANDS.keySet(), console);
    command
        .getCommandSpec()
        .usageMessage()
        .customSynopsis(
            "nightjar [INPUT...]          open the desktop",
            "       nightjar COMMAND [OPTIONS]   work without a display")
        .description("%nPackets, logs and per-thread CPU time on one time axis.%n")
        .footer(
            "%nAn INPUT is a file, a recording folder, a wildcard or - for standard input.",
            "'nightjar COMMAND --help' tells more, with examples.");
    // Set after the commands were added, since each would call it at once.
    if (!named) {
      command.getCommandSpec().versionProvider(new Version());
    }
    warmUp.await();
    return command
        .setOut(new PrintWriter(new OutputStreamWriter(out, UTF_8), true))
        .setErr(console.errors())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((failure, words) -> Failures.wrongCall(failure, console))
        .setExecutionStrategy(
            parsed -> Failures.guarded(() -> new CommandLine.RunLast().execute(parsed), console))
        .execute(arguments);
  }

  /** For the manual page and the shell's completion. */
  public static CommandLine everyCommand() {
    Console silent = new Console(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    return withCommands(COMMANDS.keySet(), silent);
  }

  private static CommandLine withCommands(Collection<String> names, Console console) {
    CommandLine command = new CommandLine(new Nightjar());
    for (String name : names) {
      command.addSubcommand(name, new CommandLine(COMMANDS.get(name), console));
    }
    return command;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      try (InputStream text = requireNonNull(Nightjar.class.getResourceAsStream("version.txt"))) {
        return new String[] {"Nightjar " + new String(text.readAllBytes(), UTF_8).strip()};
      }
    }
  }
}
