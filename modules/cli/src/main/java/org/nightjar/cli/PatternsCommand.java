package org.nightjar.cli;

import java.util.List;
import java.util.function.Supplier;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.PatternCounts;
import org.nightjar.engine.patterns.PatternTable;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    header = "Group log messages by template, commonest first.",
    description = {
      "%nWhat varies within a template shows as <*>. The level is the worst of its records, with their number if others are milder.",
      "Fields: pattern_id, count, share_pct, level, first, last, pattern, example, errors, worst.%n"
    },
    footer = {
      "%nExamples:",
      "  nightjar patterns app.log",
      "  nightjar patterns 'logs/*.log' --level warn --since 03:10 --until 03:15"
    })
final class PatternsCommand extends TableCommand {
  @Mixin private LogFilterOptions filtering = new LogFilterOptions();

  PatternsCommand(Console console) {
    super(console);
  }

  @Override
  Table table(Workspace workspace) {
    List<LogSource> logs = input.sources(workspace, LogSource.class, "log records", console);
    // Learnt from every record, so that a pattern has one id whatever the filter.
    Supplier<Patterns> patterns = Patterns.whenAsked(logs);
    LogFilter filter = filtering.filter(workspace, logs, patterns);
    return new PatternTable(
        (range, cancellation) ->
            filter.rules().isEmpty() && range.equals(TimeRange.ALL)
                ? PatternCounts.ofAll(logs)
                : PatternCounts.of(patterns.get(), each -> filter.forEach(logs, range, each)),
        pattern -> true);
  }
}
