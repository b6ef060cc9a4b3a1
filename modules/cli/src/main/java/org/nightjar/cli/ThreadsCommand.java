package org.nightjar.cli;

import java.util.List;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.threads.SampleTable;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.threads.ThreadTable;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "Rank threads by CPU time, or list their samples.",
    description = {
      "%nReads recordings, and CSV with the columns time,pid,tid,name,cpu_ns (cumulative).",
      "Fields: pid, tid, name, cpu_ns, user_ns, kernel_ns, wait_ns, switches, mean_pct, peak_pct.",
      "With --series: time, epoch_ns, pid, tid, name, cpu_pct, avg_pct.%n"
    },
    footer = {
      "%nExamples:",
      "  nightjar threads night/ --since 03:10 --until 03:15 --top 5",
      "  nightjar threads night/ --series --window 1m -o cpu.csv"
    })
final class ThreadsCommand extends TableCommand {
  @Option(names = "--series", description = "One row per thread and sample.")
  private boolean series;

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
    if (top < 1) {
      throw new UsageException("--top needs a number of threads, such as 10.");
    }
    long windowNanos = window.nanos();
    List<ThreadSource> sources =
        input.sources(workspace, ThreadSource.class, "thread samples", console);
    sources.forEach(ThreadSource::advance);
    List<ThreadSeries> threads = ThreadSource.threadsOf(sources);
    if (threads.isEmpty() && !sources.isEmpty()) {
      console.warn("No thread in " + input.title() + " was sampled twice, so none has a CPU time.");
    }
    if (top < threads.size()) {
      threads =
          new ThreadTable(threads).ranked(input.range(workspace)).stream().limit(top).toList();
    }
    return series ? new SampleTable(threads, windowNanos) : new ThreadTable(threads);
  }
}
