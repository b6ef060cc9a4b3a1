package org.nightjar.cli.record;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.cli.Console;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.time.Durations;
import org.nightjar.recorder.Plan;
import org.nightjar.recording.common.Sizes;
import org.nightjar.system.capture.CaptureRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    header = "Record thread CPU, packets and logs into a folder.",
    customSynopsis = "nightjar record -o DIR [OPTIONS] [-- COMMAND...]",
    description = {
      "%nAny one source is enough, and the folder can be opened while it grows. Ctrl+C, SIGTERM or",
      "'nightjar stop DIR' ends the recording, and a launched command with it, with status 0.",
      "If the command ends first, so does the recording, with the command's status.%n"
    },
    footer = {
      "%nExamples:",
      "  nightjar record -o night --pid 4242 --log '/var/log/shop/*.log' --duration 8h",
      "  nightjar record -o night --pid 4242 -i eth0 -f 'tcp port 8080' --snaplen 256",
      "  nightjar record -o night --name shop --listen 5140 --max-size 50GB --detach",
      "  nightjar record -o run1 -- java -jar shop.jar"
    })
public final class RecordCommand implements Callable<Integer> {
  private static final String DETACHED = "--detached";

  private final Console console;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder to make. It must be new or empty.")
  private @Nullable Path folder;

  @Option(
      names = {"-p", "--pid"},
      paramLabel = "PID",
      split = ",",
      description = "Sample every thread of this process. May be repeated.")
  private List<Integer> pids = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description =
          "Sample the processes of this name: wait for them, and find them again after a restart. May be repeated.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--no-stacks", description = "Take no stacks when a JVM's thread turns hot.")
  private boolean noStacks;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      description = "The time between thread samples. Default: 1s.")
  private String interval = "1s";

  @Option(
      names = {"-i", "--interface"},
      paramLabel = "NAME",
      description = "Capture on this interface, or on any. May be repeated.")
  private List<String> interfaces = new ArrayList<>();

  @Option(
      names = {"-f", "--filter"},
      paramLabel = "BPF",
      description = "Capture only what passes this filter, written as for tcpdump.")
  private @Nullable String filter;

  @Option(
      names = {"-s", "--snaplen"},
      paramLabel = "N",
      description = "Keep the first N bytes of each packet. Default: all.")
  private @Nullable Integer snapLength;

  @Option(
      names = "--promiscuous",
      description = "Also capture what is addressed to other machines, as on a mirror port.")
  private boolean promiscuous;

  @Option(
      names = "--log",
      paramLabel = "GLOB",
      arity = "1..*",
      description =
          "Follow log files from now on, across rotation. Quote a wildcard so that it also finds files made later.")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--listen",
      paramLabel = "[HOST:]PORT",
      description =
          "Receive log lines or syslog over TCP. Without a host, such as 0.0.0.0, only from this machine.")
  private List<String> listen = new ArrayList<>();

  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      description =
          "Give up the oldest packets, then logs, to keep the folder under this size. Their charts remain. Default: 10GB.")
  private @Nullable String maxSize;

  @Option(names = "--report", description = "Write DIR/report.html at the end.")
  private boolean report;

  @Option(names = "--detach", description = "Return once it records, and go on in the background.")
  private boolean detach;

  /** Set in the process that {@code --detach} starts. */
  @Option(names = DETACHED, hidden = true)
  private boolean detached;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "Stop after this long, such as 90s or 8h.")
  private @Nullable String duration;

  @Parameters(
      paramLabel = "COMMAND",
      description = "After --: a command to launch and sample, with its descendants.")
  private List<String> command = new ArrayList<>();

  RecordCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    List<String> words = requireNonNull(spec).commandLine().getParseResult().originalArgs();
    Plan plan = plan(words);
    if (!detach || detached) {
      return new RecordRun(plan, detached, report, console).run();
    }
    List<String> again = new ArrayList<>(words);
    again.add(1, DETACHED);
    try {
      return Launcher.ofThisProcess().detach(again, console::say);
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  private Plan plan(List<String> words) {
    int dashes = words.indexOf("--");
    // A stray word, such as the rest of an unquoted filter, must never be run.
    if (command.size() > (dashes < 0 ? 0 : words.size() - dashes - 1)) {
      throw new UsageException(
          "'"
              + command.get(0)
              + "' belongs to no option; quote a filter, and put -- before a command.");
    }
    if (interfaces.isEmpty() && (filter != null || snapLength != null || promiscuous)) {
      throw new UsageException(
          "-f, --snaplen and --promiscuous need an interface; add -i, such as -i any.");
    }
    String bpf = filter == null ? "" : filter;
    int bytes = snapLength == null || snapLength == 0 ? CaptureRequest.MAX_SNAP_LENGTH : snapLength;
    return new Plan(
        requireNonNull(folder),
        pids,
        names,
        command,
        Duration.ofNanos(Durations.parse(interval)),
        !noStacks,
        interfaces.stream().map(name -> new CaptureRequest(name, bpf, bytes, promiscuous)).toList(),
        logs,
        listen,
        duration == null ? null : Duration.ofNanos(Durations.parse(duration)),
        maxSize == null ? Plan.USUAL_MAX_BYTES : bytesIn(maxSize),
        Launcher.ofThisProcess().command(List.of(SummarizeCommand.NAME)),
        Stream.concat(Stream.of("nightjar"), words.stream().filter(not(DETACHED::equals)))
            .toList());
  }

  private static long bytesIn(String size) {
    return Sizes.parse(size)
        .orElseThrow(
            () -> new UsageException("'" + size + "' is not a size; write it like 500MB or 10GB."));
  }
}
