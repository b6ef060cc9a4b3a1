package org.nightjar.cli;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.query.Excerpt;
import org.nightjar.engine.query.FollowedLogs;
import org.nightjar.engine.query.LogSearch;
import org.nightjar.engine.query.LogTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    header = "List, search and follow log records, merged by time.",
    description = {
      "%nA line without a timestamp, such as one of a stack trace, continues the record before it.",
      "Fields: time, epoch_ns, file, line, level, thread, logger, message, text, pattern, pattern_id,",
      "and every key of JSON, logfmt, CSV or key=value text.%n"
    },
    footer = {
      "%nExamples:",
      "  nightjar logs app.log --level error --count",
      "  nightjar logs app.log --level error -m 1 -B 20",
      "  nightjar logs app.log -i --grep 'timed? ?out' --exclude healthcheck",
      "  nightjar logs api.json --where 'status>=500' -e time -e path --follow --tail 10",
      "  nightjar logs 'logs/*.log' --zone db.log=America/Chicago --since +2h -o late.csv"
    })
final class LogsCommand extends TableCommand {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LogFilterOptions filtering = new LogFilterOptions();
  @Mixin private ExcerptOptions excerpting = new ExcerptOptions();

  @Option(
      names = "--file-order",
      description = "Keep each log's records as written, even where their times go back.")
  private boolean fileOrder;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on printing as the logs grow or are rotated, until Ctrl+C.")
  private boolean follow;

  @Option(
      names = "--tail",
      paramLabel = "N",
      description = "With --follow, start at each log's last N records. Default: all.")
  private @Nullable Long tail;

  LogsCommand(Console console) {
    super(console);
  }

  @Override
  public void run() {
    if (tail != null && (!follow || tail < 0)) {
      throw new UsageException("--tail goes with --follow, and takes a count of 0 or more.");
    }
    if (excerpting.excerpt().isPresent() && (follow || onlyCounts())) {
      throw new UsageException("-m, -A, -B and -C do not go with --count or --follow.");
    }
    if (follow && !printsAsItGoes()) {
      throw new UsageException(
          "--follow never ends, so it takes no --count, -o or Parquet; redirect its output instead.");
    }
    if (follow && spec.positionalParameters().get(0).originalStringValues().contains("-")) {
      throw new UsageException(
          "--follow takes files and recordings; standard input is read to its end first.");
    }
    if (follow) {
      input.willBeFollowed();
      ClosedPipe.watch(console);
    }
    super.run();
  }

  @Override
  Table table(Workspace workspace) {
    List<LogSource> logs = input.sources(workspace, LogSource.class, "log records", console);
    Supplier<Patterns> patterns = Patterns.whenAsked(logs);
    return new LogTable(
        logs, new LogSearch(filtering.filter(workspace, logs, patterns)), fileOrder, patterns);
  }

  @Override
  Rows rows(Workspace workspace, Table table, TimeRange range, List<Column> columns) {
    Optional<Excerpt> excerpt = excerpting.excerpt();
    if (excerpt.isPresent()) {
      List<LogSource> logs = workspace.sources(LogSource.class);
      return excerpt.get().of((LogTable) table, logs, range, columns);
    }
    return follow
        ? new FollowedLogs(
            workspace,
            (LogTable) table,
            range,
            columns,
            Objects.requireNonNullElse(tail, Long.MAX_VALUE))
        : table.scan(range, columns);
  }
}
