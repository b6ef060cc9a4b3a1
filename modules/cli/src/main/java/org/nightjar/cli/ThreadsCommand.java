package org.nightjar.cli;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.threads.ProcessTable;
import org.nightjar.engine.threads.SampleTable;
import org.nightjar.engine.threads.Stack;
import org.nightjar.engine.threads.StackTable;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.threads.ThreadTable;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "Rank threads by CPU time, or list their samples or stacks.",
    description = {
      "%nReads recordings, the output of pidstat and top -H -b, CSV with the columns",
      "time,pid,tid,name,cpu_ns (cumulative), and JVM thread dumps, which give full names.",
      "%nFields: pid, tid, name, cpu_ns, user_ns, kernel_ns, wait_ns, switches, mean_pct, peak_pct.",
      "With --pools: also threads.",
      "With --series: time, epoch_ns, pid, tid, name, cpu_pct, avg_pct.",
      "With --stacks: time, epoch_ns, pid, tid, name, state, method, stack, wait_channel, note.",
      "With --processes: pid, name, cpu_ns, mean_pct, peak_pct, memory_bytes, threads, open_files,",
      "read_bytes, written_bytes, machine_pct, ports.%n"
    },
    footer = {
      "%nExamples:",
      "  nightjar threads night/ --since 03:10 --until 03:15 --top 5",
      "  nightjar threads night/ --pools --series --window 1m -o cpu.csv",
      "  nightjar threads pidstat.txt jstack.txt --stacks --top 1"
    })
final class ThreadsCommand extends TableCommand {
  @Option(names = "--series", description = "One row per thread and sample.")
  private boolean series;

  @Option(names = "--stacks", description = "One row per stack taken.")
  private boolean stacks;

  @Option(
      names = "--processes",
      description = "One row per process, with its memory, threads, open files and I/O.")
  private boolean processes;

  @Option(names = "--pools", description = "Add up threads whose names differ only in a number.")
  private boolean pools;

  @Option(
      names = "--thread",
      paramLabel = "TEXT",
      description = "Only threads with this in their name, or with this tid.")
  private String wanted = "";

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Only the N busiest threads of the range.")
  private int top = Integer.MAX_VALUE;

  @Mixin private WindowOption window = new WindowOption();

  ThreadsCommand(Console console) {
    super(console);
  }

  @Override
  Table table(Workspace workspace) {
    checkOptions();
    long windowNanos = window.nanos();
    List<ThreadSource> sources =
        input.sources(workspace, ThreadSource.class, "thread samples", console);
    sources.forEach(ThreadSource::advance);
    ThreadSet set = workspace.threads();
    if (!sources.isEmpty()) {
      warnIfEmpty(set);
    }
    if (processes) {
      return new ProcessTable(set);
    }
    Predicate<ThreadSeries> listed = listed(set, workspace);
    List<ThreadSeries> chosen =
        (pools ? set.pools() : set.threads()).stream().filter(listed).toList();
    if (stacks) {
      return new StackTable(set.stacks(), listedStacks(chosen, set));
    }
    return series ? new SampleTable(chosen, windowNanos) : new ThreadTable(set, pools, listed);
  }

  private void checkOptions() {
    if (top < 1) {
      throw new UsageException("--top needs a number of threads, such as 10.");
    }
    if (Stream.of(series, stacks, processes).filter(chosen -> chosen).count() > 1) {
      throw new UsageException("Choose one of --series, --stacks and --processes.");
    }
    if (processes && (pools || hasTop() || !wanted.isEmpty())) {
      throw new UsageException(
          "--processes lists every process; leave out --pools, --thread and --top.");
    }
  }

  private boolean hasTop() {
    return top < Integer.MAX_VALUE;
  }

  private void warnIfEmpty(ThreadSet set) {
    if (stacks && set.stacks().isEmpty()) {
      console.warn("There are no stacks in " + input.title() + "; a JVM thread dump gives some.");
    } else if (!stacks && set.threads().isEmpty()) {
      console.warn(
          set.stacks().isEmpty()
              ? "No thread in " + input.title() + " was sampled twice, so none has a CPU time."
              : "There are only stacks in " + input.title() + "; list them with --stacks.");
    }
  }

  private Predicate<ThreadSeries> listed(ThreadSet set, Workspace workspace) {
    Predicate<ThreadSeries> matching = ThreadTable.matching(wanted);
    if (!hasTop()) {
      return matching;
    }
    List<ThreadSeries> ranked =
        new ThreadTable(set, pools, matching).ranked(input.range(workspace));
    return Set.copyOf(ranked.subList(0, Math.min(top, ranked.size())))::contains;
  }

  /** A dump also has threads that were not sampled, which no ranking can choose. */
  private Predicate<Stack> listedStacks(List<ThreadSeries> chosen, ThreadSet set) {
    if (!hasTop()) {
      return stack -> stack.thread().matches(wanted);
    }
    return chosen.stream().flatMap(each -> set.stacksOf(each).stream()).collect(Collectors.toSet())
        ::contains;
  }
}
