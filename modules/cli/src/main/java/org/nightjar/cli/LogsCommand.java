package org.nightjar.cli;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogFilter;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.LogTable;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    header = "List log records, merged by time.",
    description = {
      "%nA line without a timestamp, such as one of a stack trace, continues the record before it.",
      "Fields: time, epoch_ns, file, line, level, thread, logger, message, text.%n"
    },
    footer = {
      "%nExamples:",
      "  nightjar logs app.log --level error --count",
      "  nightjar logs 'logs/*.log' --zone db.log=America/Chicago --since +2h -o late.csv"
    })
final class LogsCommand extends TableCommand {
  @Option(
      names = "--level",
      paramLabel = "LEVEL",
      description = "Only this level or worse: trace, debug, info, warn, error or fatal.")
  private @Nullable String level;

  @Option(names = "--thread", paramLabel = "NAME", description = "Only the records of this thread.")
  private @Nullable String thread;

  LogsCommand(Console console) {
    super(console);
  }

  @Override
  Table table(Workspace workspace) {
    LogFilter filter = new LogFilter(level == null ? Level.NONE : Level.parse(level), thread);
    return new LogTable(input.sources(workspace, LogSource.class, "log records", console), filter);
  }
}
