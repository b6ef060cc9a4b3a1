package org.nightjar.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.query.FieldRule;
import org.nightjar.engine.query.LogFields;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.Rule;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TypedTime;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Option;

/** Which log records a command is about. */
final class LogFilterOptions {
  @Option(
      names = {"-g", "--grep"},
      paramLabel = "REGEX",
      description =
          "Only records with a match, in RE2's syntax, on any of their lines. Repeat it to demand several.")
  private List<String> wanted = new ArrayList<>();

  @Option(
      names = {"-v", "--exclude"},
      paramLabel = "REGEX",
      description = "Leave out records with a match.")
  private List<String> unwanted = new ArrayList<>();

  @Option(
      names = {"-F", "--fixed-strings"},
      description = "Take --grep and --exclude as plain text.")
  private boolean literal;

  @Option(
      names = {"-i", "--ignore-case"},
      description = "Let --grep and --exclude match either case.")
  private boolean ignoreCase;

  @Option(
      names = "--level",
      paramLabel = "LEVEL",
      description = "Only this level or worse: trace, debug, info, warn, error or fatal.")
  private @Nullable String level;

  @Option(
      names = "--thread",
      paramLabel = "NAME",
      description = "Only this thread. Repeat it for more.")
  private List<String> threads = new ArrayList<>();

  @Option(names = "--exclude-thread", paramLabel = "NAME", description = "Leave out this thread.")
  private List<String> unwantedThreads = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description =
          "A field, one of = != ~ !~ < <= > >=, and a value: 'status>=500', 'took>1.5s', 'thread~^http'.")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--pattern",
      paramLabel = "ID",
      description = "Only this pattern, as 'nightjar patterns' lists it. Repeat it for more.")
  private List<String> patternIds = new ArrayList<>();

  @Option(names = "--exclude-pattern", paramLabel = "ID", description = "Leave out this pattern.")
  private List<String> unwantedPatternIds = new ArrayList<>();

  @Option(
      names = "--exclude-range",
      paramLabel = "FROM..UNTIL",
      description = "Leave out these times, written as for --since and --until.")
  private List<String> unwantedRanges = new ArrayList<>();

  /** Asks for the patterns only if a rule is about one, and after all else has been checked. */
  LogFilter filter(Workspace workspace, List<LogSource> logs, Supplier<Patterns> patterns) {
    List<Rule> rules = new ArrayList<>();
    wanted.forEach(
        text ->
            rules.add(new Rule.Text(new Regex(text, literal, ignoreCase), /* excludes= */ false)));
    unwanted.forEach(
        text ->
            rules.add(new Rule.Text(new Regex(text, literal, ignoreCase), /* excludes= */ true)));
    if (level != null) {
      rules.add(new Rule.LeastLevel(Level.parse(level)));
    }
    threads.forEach(name -> rules.add(new FieldRule("thread", FieldRule.Operator.IS, name)));
    unwantedThreads.forEach(
        name -> rules.add(new FieldRule("thread", FieldRule.Operator.IS_NOT, name)));
    conditions.forEach(typed -> rules.add(FieldRule.parse(typed)));
    unwantedRanges.forEach(typed -> rules.add(new Rule.Outside(range(typed, workspace))));
    patternIds.forEach(id -> rules.add(patternRule(patterns.get(), id, /* excludes= */ false)));
    unwantedPatternIds.forEach(
        id -> rules.add(patternRule(patterns.get(), id, /* excludes= */ true)));
    LogFilter filter = new LogFilter(rules);
    filter.rules(FieldRule.class).forEach(rule -> LogFields.check(rule.field(), logs));
    return filter;
  }

  private static TimeRange range(String typed, Workspace workspace) {
    List<String> ends = List.of(typed.split("\\.\\.", -1));
    if (ends.size() != 2 || ends.contains("")) {
      throw new UsageException("'" + typed + "' is not a range; write it like 03:10..03:15.");
    }
    return new TypedTime(workspace.zone(), () -> workspace.scanExtent().orElse(new TimeRange(0, 1)))
        .range(ends.get(0), ends.get(1));
  }

  private static Rule patternRule(Patterns patterns, String id, boolean excludes) {
    return new Rule.OfPattern(patterns, patterns.named(id), excludes);
  }
}
