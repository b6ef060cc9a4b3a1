package org.nightjar.desktop.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.api.History;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.Pattern;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.query.FieldRule;
import org.nightjar.engine.query.LoggedNames;
import org.nightjar.engine.query.Rule;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Takes the table of records to where links and the chosen finding lead. */
final class LogLinks {
  private static final int MOST_NAME_CHIPS = 3;
  private static final String KEY = "logEvidence";

  private final TableHost host;
  private final WorkspaceModel model;
  private final LogView view;
  private final Background<Runnable> looking;

  LogLinks(TableHost host, LogView view) {
    this.host = host;
    this.view = view;
    model = host.model();
    looking = new Background<>(Runnable::run, model::notice);
    model.on(WorkspaceModel.Change.CLOSED, looking::cancel);
    Findings.of(model).onChange(this::showEvidence);
    Links links = Links.of(model);
    links.serve(Link.ThreadLogs.class, link -> showThreads(link.threads()));
    links.serve(Link.PatternRecords.class, link -> showPattern(link.template()));
    links.serve(
        Link.LogsAround.class,
        link -> {
          seekOnly(List.of());
          host.goToTime(link.time());
        });
  }

  /** Where a record leads. */
  List<Link> from(Row row) {
    List<Link> links = new ArrayList<>();
    row.time()
        .ifPresent(
            time -> {
              links.add(new Link.PacketsAround(time));
              // A thread that logs as it starts or ends may have been sampled only after or before.
              TimeRange around = new TimeRange(time - Nanos.MINUTE, time + Nanos.MINUTE);
              List<ThreadSeries> threads =
                  model.data().threads().named(row.text("thread"), around).threads();
              if (!threads.isEmpty()) {
                links.add(new Link.Threads(threads.stream().map(ThreadSeries::id).toList()));
              }
            });
    return links;
  }

  private void showThreads(List<ThreadId> threads) {
    List<LogSource> logs = view.logs();
    ThreadSet sampled = model.data().threads();
    TimeRange range = model.selection().orElse(TimeRange.ALL);
    String who = Names.ofSeveral(threads.stream().map(ThreadId::name).toList());
    model.tell("Looking for the log lines of " + who + "…");
    looking.replace(
        cancellation -> {
          LoggedNames inRange = LoggedNames.of(threads, sampled, logs, range, cancellation);
          if (!inRange.names().isEmpty() || range.isAll()) {
            return () -> showNames(who, inRange);
          }
          LoggedNames ever = LoggedNames.of(threads, sampled, logs, TimeRange.ALL, cancellation);
          return () -> {
            showNames(who, ever);
            if (!ever.names().isEmpty()) {
              History.of(model).amend(() -> model.select(null));
              host.goToTime(range.start());
              model.tell(who + " logged nothing in the selection, so here is its nearest line.");
            }
          };
        });
  }

  private void showNames(String who, LoggedNames found) {
    List<String> names = found.names();
    if (names.isEmpty()) {
      model.tell("No log line names " + who + ".");
      return;
    }
    model.tell(
        found.uncertain() ? "The log shortens names, so some lines may be of other threads." : "");
    String anyOf = names.stream().map(Regex::quote).collect(Collectors.joining("|", "^(", ")$"));
    seekOnly(
        names.size() > MOST_NAME_CHIPS
            ? List.of(new FieldRule("thread", FieldRule.Operator.MATCHES, anyOf))
            : names.stream()
                .map(name -> new FieldRule("thread", FieldRule.Operator.IS, name))
                .toList());
    host.toFront();
  }

  private void showPattern(String template) {
    List<LogSource> logs = view.logs();
    looking.replace(
        cancellation -> {
          Patterns patterns = view.patterns().learnAll(logs, cancellation);
          Optional<Pattern> found = patterns.like(template, "");
          return () ->
              found.ifPresentOrElse(
                  pattern -> {
                    seekOnly(List.of(new Rule.OfPattern(patterns, pattern, /* excludes= */ false)));
                    host.toFront();
                  },
                  () -> model.tell("These logs have no record of that pattern."));
        });
  }

  /** What the user has hidden stays hidden. */
  private void seekOnly(List<? extends Rule> rules) {
    view.clearSeeking();
    view.add(rules);
  }

  /** A search of the user's own stays. */
  /** What was offered is saved, so that reopening does not bring back rules that were removed. */
  private void showEvidence() {
    List<Evidence.OfPattern> evidence = Findings.of(model).evidence(Evidence.OfPattern.class);
    Set<String> keys =
        evidence.stream()
            .map(each -> Long.toString(each.pattern().key()))
            .collect(Collectors.toSet());
    Set<String> offered = Set.copyOf(model.saved().get(KEY).texts("offered"));
    if (keys.equals(offered) || Findings.of(model).examination().isEmpty()) {
      return;
    }
    view.remove(
        view.patternRules().stream()
            .filter(
                rule -> !rule.excludes() && offered.contains(Long.toString(rule.pattern().key())))
            .toList());
    model.saved().put(KEY, Saved.EMPTY.withTexts("offered", keys));
    if (!view.seeks()) {
      view.add(
          evidence.stream()
              .filter(each -> view.ruleAbout(each.pattern()).isEmpty())
              .map(
                  each ->
                      new Rule.OfPattern(each.patterns(), each.pattern(), /* excludes= */ false))
              .toList());
    }
  }
}
