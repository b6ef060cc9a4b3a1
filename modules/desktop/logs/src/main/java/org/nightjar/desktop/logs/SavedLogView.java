package org.nightjar.desktop.logs;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.numbers.Measure;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.Rule;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.search.Regex;

/**
 * Keeps the search, rules and number charts in the workspace file, and brings them back. Those
 * about a pattern wait until the logs have it.
 */
final class SavedLogView {
  private static final String KEY = "logs";
  private static final String RULES = "rules";
  private static final String CHARTS = "charts";

  private final WorkspaceModel model;
  private final LogView view;
  private final NumberCharts numbers;
  private final Background<Patterns> learning;
  private List<Saved> waitingRules = List.of();
  private List<Saved> waitingCharts = List.of();

  SavedLogView(WorkspaceModel model, LogView view, NumberCharts numbers) {
    this.model = model;
    this.view = view;
    this.numbers = numbers;
    learning = new Background<>(this::restore, model::notice);
  }

  void start() {
    Saved saved = model.saved().get(KEY);
    waitingRules = saved.parts(RULES);
    waitingCharts = saved.parts(CHARTS);
    attempt(() -> view.setText(SavedRules.regexIn(saved.part("search")).orElse(null)));
    saved.choice("leastLevel", Level.class).ifPresent(view::setLeastLevel);
    view.setFileOrder(saved.flag("fileOrder"));
    restore(null);
    view.setInContext(saved.flag("inContext"));
    view.onChange(this::save);
    numbers.onChange(this::save);
    model.on(WorkspaceModel.Change.DATA, this::learnIfNeeded);
    model.on(WorkspaceModel.Change.CLOSED, learning::cancel);
    learnIfNeeded();
  }

  private void learnIfNeeded() {
    if (!model.isLoading() && !(waitingRules.isEmpty() && waitingCharts.isEmpty())) {
      List<LogSource> logs = view.logs();
      learning.request(cancellation -> view.patterns().learnAll(logs, cancellation));
    }
  }

  private void restore(@Nullable Patterns patterns) {
    Predicate<Saved> ruleWaits =
        rule -> SavedRules.needsPatterns(rule) && SavedRules.ruleIn(rule, patterns).isEmpty();
    Predicate<Saved> chartWaits = chart -> chart.parts(RULES).stream().anyMatch(ruleWaits);
    List<Saved> rules = waitingRules.stream().filter(ruleWaits.negate()).toList();
    List<Saved> charts = waitingCharts.stream().filter(chartWaits.negate()).toList();
    waitingRules = waitingRules.stream().filter(ruleWaits).toList();
    waitingCharts = waitingCharts.stream().filter(chartWaits).toList();
    for (Saved rule : rules) {
      attempt(() -> view.add(List.of(ruleIn(rule, patterns))));
    }
    for (Saved chart : charts) {
      attempt(
          () -> {
            Regex regex = SavedRules.regexIn(chart.part("expression")).orElse(null);
            List<Rule> kept =
                chart.parts(RULES).stream().map(rule -> ruleIn(rule, patterns)).toList();
            numbers.restore(
                new Measure(chart.text("name").orElse(""), regex),
                view.search(new LogFilter(kept)));
          });
    }
  }

  private static Rule ruleIn(Saved saved, @Nullable Patterns patterns) {
    return SavedRules.ruleIn(saved, patterns)
        .orElseThrow(() -> new UsageException("The logs have nothing like " + saved + "."));
  }

  private void attempt(Runnable restoring) {
    try {
      restoring.run();
    } catch (UsageException e) {
      model.notice("A saved filter or chart was left out. " + Messages.sentence(e));
    }
  }

  private void save() {
    Saved saved =
        Saved.EMPTY
            .with("search", view.text().map(SavedRules::of).orElse(Saved.EMPTY))
            .with("leastLevel", view.leastLevel() == Level.NONE ? null : view.leastLevel().name())
            .with("inContext", view.isInContext())
            .with("fileOrder", view.isInFileOrder())
            .withParts(
                RULES, Stream.concat(saved(view.rules()).stream(), waitingRules.stream()).toList())
            .withParts(
                CHARTS,
                Stream.concat(
                        numbers.all().stream().map(SavedLogView::saved), waitingCharts.stream())
                    .toList());
    model.saved().put(KEY, saved);
  }

  private static List<Saved> saved(List<Rule> rules) {
    return rules.stream().map(SavedRules::of).toList();
  }

  private static Saved saved(NumberCharts.Chart chart) {
    Regex regex = chart.measure().regex();
    return Saved.EMPTY
        .with("name", chart.measure().name())
        .with("expression", regex == null ? Saved.EMPTY : SavedRules.of(regex))
        .withParts(RULES, saved(chart.filter().rules()));
  }
}
