package org.nightjar.charts;

import java.awt.Color;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.nightjar.charts.CpuSeries.Shown;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/**
 * The CPU panel as a row for each thread or pool, coloured by its highest sample. Its namesake in
 * another run has the row below.
 */
final class HeatMap {
  private record Row(String name, Series series, String statistic, Values peaks) {}

  static final int ROW_HEIGHT = 12;

  private static final int FEWEST_ROWS = 8;
  private static final int MOST_ROWS = 64;
  private static final int PIXELS_PER_CELL = 3;
  private static final double ROW_GAP = 0.05;

  private final PanelRequest request;
  private final CpuReader reader;
  private final Grid grid;
  private final boolean raw;

  HeatMap(PanelRequest request, CpuReader reader) {
    this.request = request;
    this.reader = reader;
    this.grid = request.grid(PIXELS_PER_CELL);
    this.raw = CpuReader.showsEachSample(request.workspace(), grid);
  }

  Panel fill() {
    int room = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, request.height() / ROW_HEIGHT));
    int most = room / (request.settings().otherRun() == null ? 1 : 2) - 1;
    CpuSeries chosen = new CpuSeries(request, reader.counter(), most);
    Map<Shown, List<Row>> named = new LinkedHashMap<>();
    chosen.named().forEach(each -> named.put(each, rowsOf(each, namesakeOf(each))));
    double[] steps =
        steps(
            named.values().stream().mapToDouble(HeatMap::highest).max().orElse(0),
            request.theme().heat().size());

    Set<ThreadSeries> faint = new HashSet<>();
    named.forEach(
        (each, rows) -> {
          if (highest(rows) < steps[0] && !each.series().isHighlighted()) {
            faint.add(each.samples());
          }
        });
    if (!faint.isEmpty()) {
      chosen = new CpuSeries(request, reader.counter(), most, faint);
      named.keySet().removeIf(each -> faint.contains(each.samples()));
    }
    List<Row> rows = new ArrayList<>();
    named.values().forEach(rows::addAll);
    List<Row> rest = rowsOfRest(chosen);
    if (rows.isEmpty() || highest(rest) >= steps[0]) {
      rows.addAll(rest);
    }

    Panel panel = draw(rows, steps);
    chosen.hidden().forEach(panel::addSeries);
    chosen.others().map(Shown::series).filter(Series::isHidden).ifPresent(panel::addSeries);
    return panel;
  }

  private List<Row> rowsOf(Shown mine, Optional<ThreadSeries> theirs) {
    Series series = mine.series();
    String name = series.isHighlighted() ? "► " + series.label() : series.label();
    Row own = new Row(name, series, raw ? "sample" : "peak", reader.peaks(mine.samples(), grid));
    return Stream.concat(
            Stream.of(own), otherRow("in the " + PanelRequest.OTHER_RUN, series, theirs).stream())
        .toList();
  }

  private List<Row> rowsOfRest(CpuSeries chosen) {
    List<ThreadSeries> namesakes =
        chosen.named().stream().flatMap(each -> namesakeOf(each).stream()).distinct().toList();
    Optional<ThreadSeries> theirs = otherRun().flatMap(run -> run.threads().rest(namesakes));
    Optional<Shown> mine = chosen.others();
    if (mine.isPresent()) {
      return mine.get().series().isHidden() ? List.of() : rowsOf(mine.get(), theirs);
    }
    String name = "rest of the " + PanelRequest.OTHER_RUN;
    SeriesId id = new SeriesId(CpuPanel.ID, name);
    Series series = new Series(id, name, request.theme().text(), Series.State.PLAIN, List.of());
    return otherRow(name, series, theirs).stream().toList();
  }

  private Optional<Row> otherRow(String name, Series series, Optional<ThreadSeries> theirs) {
    return theirs
        .flatMap(samples -> request.ofOtherRun(grid, (run, moved) -> reader.peaks(samples, moved)))
        .map(peaks -> new Row(name, series, PanelRequest.OTHER_RUN, peaks));
  }

  private Optional<ThreadSeries> namesakeOf(Shown shown) {
    return otherRun()
        .flatMap(run -> CpuSeries.namesake(shown, run, request.settings().layout().cpu()));
  }

  private Optional<Workspace> otherRun() {
    return Optional.ofNullable(request.settings().otherRun()).map(OtherRun::workspace);
  }

  private static double highest(List<Row> rows) {
    return rows.stream().mapToDouble(row -> row.peaks.highest()).max().orElse(0);
  }

  private Panel draw(List<Row> rows, double[] steps) {
    List<Color> colors = request.theme().heat();
    Panel panel =
        request.panel(
            CpuPanel.ID,
            reader.measure()
                + (raw ? ", each sample" : ", peak per " + Durations.format(grid.width())),
            new RowAxis(rows.stream().map(Row::name).toList()),
            Math.max(1, rows.size()));
    for (int step = 0; step < steps.length; step++) {
      panel.addShade("≥" + reader.unit().format(steps[step]), colors.get(step));
    }
    for (int at = 0; at < rows.size(); at++) {
      Row row = rows.get(at);
      panel.report(row.series, row.statistic, row.peaks, reader.unit());
      double bottom = rows.size() - at - 1 + ROW_GAP;
      double top = rows.size() - at - ROW_GAP;
      for (int step = 0; step < steps.length; step++) {
        double next = step + 1 < steps.length ? steps[step + 1] : Double.POSITIVE_INFINITY;
        panel.add(
            new Layer.Cells(row.peaks, steps[step], next, bottom, top), colors.get(step), null);
      }
    }
    return panel;
  }

  /** Round amounts such as 2, 5 and 10, ascending to the last that is well below the highest. */
  private static double[] steps(double highest, int count) {
    int[] digits = {1, 2, 5};
    double[] steps = new double[count];
    int last = (int) Math.floor(3 * Math.log10(Math.max(highest, 1) * 0.8));
    for (int i = 0; i < count; i++) {
      int step = last - (count - 1 - i);
      steps[i] = digits[Math.floorMod(step, 3)] * Math.pow(10, Math.floorDiv(step, 3));
    }
    return steps;
  }
}
