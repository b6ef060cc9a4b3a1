package org.nightjar.charts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.nightjar.charts.CpuSeries.Shown;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/** The busiest threads or pools of the visible range, and the rest as one band. */
final class CpuPanel implements PanelKind {
  static final String ID = "cpu";

  private static final int PIXELS_PER_BUCKET = 2;
  private static final int SHADED_FROM_ZERO = 2;
  private static final int OTHERS_ALPHA = 50;
  private static final double LEAST_REST = 0.01;
  private static final int PEAK_ALPHA = 70;

  /** Any fainter, and a spike in grey would pass for a line of the grid. */
  private static final int GREY_PEAK_ALPHA = 115;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String title() {
    return "Thread CPU";
  }

  @Override
  public String noun() {
    return "samples";
  }

  @Override
  public int weight(Workspace workspace) {
    return workspace.threads().threads().isEmpty() ? 0 : 5;
  }

  @Override
  public List<ThreadSource> sources(Workspace workspace) {
    return workspace.sources(ThreadSource.class);
  }

  @Override
  public List<TimeRange> gaps(Workspace workspace) {
    return workspace.threads().gaps();
  }

  @Override
  public Panel fill(PanelRequest request) {
    CpuView view = request.settings().layout().cpu();
    boolean counted =
        request.workspace().threads().threads().stream().anyMatch(each -> each.has(view.counter()));
    CpuReader reader = new CpuReader(counted ? view.counter() : Counter.CPU);
    if (view.style() == CpuView.Style.HEAT) {
      return new HeatMap(request, reader).fill();
    }
    Grid grid = request.grid(PIXELS_PER_BUCKET);
    // An average narrower than a bucket would only sample the data, and flicker.
    long window = Math.max(view.windowFor(request.range()), grid.width());
    boolean stacked = view.style() == CpuView.Style.STACK;
    String raw = CpuReader.showsEachSample(request.workspace(), grid) ? "sample" : "peak";
    String subtitle =
        reader.measure()
            + ", "
            + Durations.format(window)
            + (stacked ? " stacked average" : " average")
            + " over "
            + raw
            + "s";
    Panel panel = request.panel(ID, subtitle, new AmountAxis(reader.unit(), false), 1);

    CpuSeries chosen = new CpuSeries(request, reader.counter(), request.theme().series().size());
    List<Shown> all = new ArrayList<>(chosen.named());
    chosen.others().ifPresent(all::add);
    List<Panel.Part> averages = new ArrayList<>();
    List<Panel.Part> peaks = new ArrayList<>();
    for (Shown each : all) {
      Series series = panel.addSeries(each.series());
      Values average = reader.averages(each.samples(), grid, window);
      Values peak = reader.peaks(each.samples(), grid);
      panel.report(series, "average", average, reader.unit());
      panel.report(series, raw, peak, reader.unit());
      averages.add(new Panel.Part(series, average));
      peaks.add(new Panel.Part(series, peak));
    }
    chosen.hidden().forEach(panel::addSeries);
    if (stacked) {
      addStack(panel, request, reader, grid, averages);
    } else {
      addLines(panel, averages, peaks, chosen.named().size());
    }
    addOtherRun(panel, request, chosen, reader, grid, window);
    return panel;
  }

  /** Shadings over each other turn to mud, so most start at their line and not at zero. */
  private static void addLines(
      Panel panel, List<Panel.Part> averages, List<Panel.Part> peaks, int named) {
    List<Panel.Part> tallest =
        averages.stream()
            .limit(named)
            .sorted(
                Comparator.comparing((Panel.Part part) -> !part.series().isHighlighted())
                    .thenComparing(part -> -part.amounts().highest()))
            .limit(SHADED_FROM_ZERO)
            .toList();
    for (int rank = peaks.size() - 1; rank >= 0; rank--) {
      Panel.Part average = averages.get(rank);
      Values peak = peaks.get(rank).amounts();
      if (rank >= named) {
        panel.addArea(average.series(), average.amounts(), OTHERS_ALPHA);
        panel.addBand(average.series(), average.amounts(), peak, GREY_PEAK_ALPHA);
      } else if (tallest.contains(average)) {
        panel.addArea(average.series(), peak, PEAK_ALPHA);
      } else {
        panel.addBand(average.series(), average.amounts(), peak, PEAK_ALPHA);
      }
    }
    for (int rank = averages.size() - 1; rank >= 0; rank--) {
      panel.addLine(averages.get(rank).series(), averages.get(rank).amounts());
    }
  }

  /** The peaks are those of all threads together, and so are left out if some are hidden. */
  private static void addStack(
      Panel panel, PanelRequest request, CpuReader reader, Grid grid, List<Panel.Part> averages) {
    Optional<ThreadSeries> total = request.workspace().threads().total();
    if (total.isPresent() && panel.legend().stream().noneMatch(Series::isHidden)) {
      panel.add(
          new Layer.Band(Values.constant(grid, 0), reader.peaks(total.get(), grid)),
          Theme.translucent(request.theme().neutral(), GREY_PEAK_ALPHA),
          null);
    }
    panel.addSmoothStack(grid, averages);
  }

  /** Over a stack the other run's total, and beside lines its namesakes and all the rest. */
  private static void addOtherRun(
      Panel panel,
      PanelRequest request,
      CpuSeries chosen,
      CpuReader reader,
      Grid grid,
      long window) {
    if (request.settings().otherRun() == null) {
      return;
    }
    CpuView view = request.settings().layout().cpu();
    Optional<Values> total =
        request.ofOtherRun(
            grid, (run, moved) -> averages(run.threads().total(), reader, moved, window));
    if (view.style() == CpuView.Style.STACK) {
      total.ifPresent(all -> panel.addOtherTotal(all, reader.unit(), request.theme()));
      return;
    }
    Optional<Values> rest = total;
    for (Shown each : chosen.named()) {
      Optional<Values> theirs =
          request.ofOtherRun(
              grid,
              (run, moved) -> averages(CpuSeries.namesake(each, run, view), reader, moved, window));
      if (theirs.isPresent()) {
        panel.addOtherLine(each.series(), theirs.get(), theirs.get(), reader.unit());
        rest = rest.map(all -> all.plus(theirs.get().map(amount -> -amount)));
      }
    }
    rest.map(left -> left.map(amount -> Math.max(0, amount)))
        .filter(left -> left.highest() >= LEAST_REST)
        .ifPresent(left -> panel.addOtherRest(left, reader.unit(), request.theme()));
  }

  private static Values averages(
      Optional<ThreadSeries> samples, CpuReader reader, Grid grid, long window) {
    return samples
        .map(each -> reader.averages(each, grid, window))
        .orElseGet(() -> Values.constant(grid, Double.NaN));
  }
}
