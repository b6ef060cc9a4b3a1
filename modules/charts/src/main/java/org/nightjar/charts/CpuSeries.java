package org.nightjar.charts;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/** Chooses the threads or pools that the CPU panel names, and their labels and colours. */
final class CpuSeries {
  /** A series with its samples. */
  record Shown(Series series, ThreadSeries samples) {}

  private static final String OTHERS = "(others)";
  private static final int MOMENTS = 200;

  private final TimelineLayout layout;
  private final Theme theme;
  private final List<ThreadSeries> overall;
  private final List<ThreadSeries> hidden;
  private final List<ThreadSeries> named;
  private final int unnamed;
  private final Optional<ThreadSeries> rest;

  /** Names at most so many: those that are highlighted or stand out, and then the busiest. */
  CpuSeries(PanelRequest request, Counter counter, int most) {
    this(request, counter, most, Set.of());
  }

  /** Of those, the {@code faint} ones are counted among the others. */
  CpuSeries(PanelRequest request, Counter counter, int most, Set<ThreadSeries> faint) {
    this.layout = request.settings().layout();
    this.theme = request.theme();
    ThreadSet threads = request.workspace().threads();
    List<ThreadSeries> all = candidates(threads, layout.cpu());
    List<ThreadSeries> busy = ThreadSet.busiest(all, counter, request.range());
    overall = ThreadSet.busiest(all, Counter.CPU, TimeRange.ALL);
    hidden = among(all, layout.hidden(), /* byMembers= */ false);
    Set<ThreadSeries> ranked = new LinkedHashSet<>(among(busy, layout.highlighted(), true));
    among(all, layout.highlighted(), true).stream()
        .filter(each -> each.watchedIn(request.range()) > 0)
        .forEach(ranked::add);
    Set<ThreadSeries> first = new LinkedHashSet<>(ranked);
    first.addAll(among(busy, request.ofFindings(CpuPanel.ID), true));
    burst(request, counter, busy, most).ifPresent(first::add);
    first.addAll(busy);
    hidden.forEach(first::remove);
    Set<ThreadSeries> chosen =
        first.stream()
            .limit(most)
            .filter(each -> !faint.contains(each))
            .collect(Collectors.toSet());
    ranked.addAll(busy);
    hidden.forEach(ranked::remove);
    named = ranked.stream().filter(chosen::contains).toList();
    unnamed = ranked.size() - named.size();
    rest =
        ranked.isEmpty() && hidden.isEmpty()
            ? threads.total()
            : unnamed == 0
                ? Optional.empty()
                : threads.rest(Stream.concat(named.stream(), hidden.stream()).toList());
  }

  /**
   * The one that far outdid the usual leaders at the busiest moment. Ten minutes of spinning add up
   * to less than a night of light work, and would otherwise go unnamed.
   */
  private static Optional<ThreadSeries> burst(
      PanelRequest request, Counter counter, List<ThreadSeries> busy, int most) {
    if (busy.size() <= most) {
      return Optional.empty();
    }
    Grid grid = Grid.covering(request.range(), MOMENTS);
    Buckets total = request.workspace().threads().total().orElseThrow().track(counter).over(grid);
    int top =
        IntStream.range(0, grid.count()).boxed().max(Comparator.comparing(total::sum)).orElse(0);
    TimeRange moment = new TimeRange(grid.startOf(top), grid.startOf(top + 1));
    ToLongFunction<ThreadSeries> used = each -> each.growthIn(counter, moment).orElse(0);
    long usual = busy.stream().limit(most).mapToLong(used).max().orElse(0);
    return ThreadSet.busiest(busy, counter, moment).stream()
        .findFirst()
        .filter(each -> used.applyAsLong(each) > 2 * usual);
  }

  static List<ThreadSeries> candidates(ThreadSet threads, CpuView view) {
    return view.grouping() == CpuView.Grouping.POOLS ? threads.pools() : threads.threads();
  }

  /** The busiest of that name in a run. */
  static Optional<ThreadSeries> namesake(Shown shown, Workspace run, CpuView view) {
    String name = shown.samples().id().name();
    List<ThreadSeries> alike =
        candidates(run.threads(), view).stream()
            .filter(each -> each.id().name().equals(name))
            .toList();
    return Stream.concat(
            ThreadSet.busiest(alike, Counter.CPU, TimeRange.ALL).stream(), alike.stream())
        .findFirst();
  }

  private static List<ThreadSeries> among(
      List<ThreadSeries> all, Set<SeriesId> wanted, boolean byMembers) {
    return wanted.isEmpty()
        ? List.of()
        : all.stream()
            .filter(
                each ->
                    isIn(each.id(), wanted)
                        || (byMembers
                            && each.members().stream().anyMatch(part -> isIn(part.id(), wanted))))
            .toList();
  }

  private static boolean isIn(ThreadId id, Set<SeriesId> wanted) {
    return wanted.contains(SeriesId.thread(id)) || wanted.contains(SeriesId.thread(id.name()));
  }

  /** The busiest first. */
  List<Shown> named() {
    List<Color> colors = theme.byRank(named.stream().map(this::overallRank).toList());
    List<ThreadSeries> highlighted = among(named, layout.highlighted(), true);
    List<Shown> all = new ArrayList<>();
    for (ThreadSeries each : named) {
      Series.State state =
          highlighted.contains(each) ? Series.State.HIGHLIGHTED : Series.State.PLAIN;
      all.add(shown(each, colors.get(all.size()), state));
    }
    return all;
  }

  /** A few of those that the user has hidden, so that the legend can bring them back. */
  List<Series> hidden() {
    return hidden.stream()
        .limit(theme.series().size())
        .map(each -> shown(each, theme.neutral(), Series.State.HIDDEN).series)
        .toList();
  }

  /** All that are neither named nor hidden, added up, if any of them was busy or all are idle. */
  Optional<Shown> others() {
    SeriesId id = SeriesId.thread(OTHERS);
    String label =
        unnamed == 0 ? "all threads" : unnamed == 1 ? "1 other" : unnamed + " others together";
    return rest.map(
        sum ->
            new Shown(new Series(id, label, theme.neutral(), layout.stateOf(id), List.of()), sum));
  }

  private Shown shown(ThreadSeries samples, Color color, Series.State state) {
    ThreadId id = samples.id();
    boolean pool = samples.members().size() > 1;
    SeriesId key = pool ? SeriesId.thread(id.name()) : SeriesId.thread(id);
    boolean nameIsShared =
        Stream.concat(named.stream(), hidden.stream())
            .anyMatch(each -> !each.equals(samples) && each.id().name().equals(id.name()));
    String label =
        pool ? id.name() + " ×" + samples.members().size() : nameIsShared ? key.name() : id.name();
    List<ThreadId> threads = samples.members().stream().map(ThreadSeries::id).toList();
    return new Shown(new Series(key, label, color, state, threads), samples);
  }

  private int overallRank(ThreadSeries series) {
    int rank = overall.indexOf(series);
    return rank < 0 ? Integer.MAX_VALUE : rank;
  }
}
