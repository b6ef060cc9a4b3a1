package org.nightjar.charts;

import java.awt.Color;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.threads.GaugeSeries;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/** Figures of whole processes, or of the machine: each a line, shaded up to its peaks. */
record GaugePanel(String id, String title, String subtitle, List<Gauge> gauges)
    implements PanelKind {
  /** Those that tell most come first. */
  static final List<GaugePanel> ALL =
      List.of(
          new GaugePanel("memory", "Memory", "resident", List.of(Gauge.MEMORY, Gauge.SWAP)),
          new GaugePanel(
              "machine",
              "Machine CPU",
              "% of all cores",
              List.of(Gauge.MACHINE_CPU, Gauge.MACHINE_IO_WAIT, Gauge.MACHINE_STEAL)),
          new GaugePanel("threads", "Thread count", "alive", List.of(Gauge.THREADS)),
          new GaugePanel("files", "Open files", "with sockets", List.of(Gauge.OPEN_FILES)),
          new GaugePanel("io", "I/O", "bytes per second", List.of(Gauge.READ, Gauge.WRITTEN)));

  private static final int PIXELS_PER_BUCKET = 2;

  /** The ids of the panels that bear a finding out. */
  static Set<String> showing(Finding finding) {
    return finding.signs().stream()
        .flatMap(sign -> sign.evidence().stream())
        .filter(Evidence.OfGauge.class::isInstance)
        .map(evidence -> ((Evidence.OfGauge) evidence).gauge())
        .flatMap(name -> ALL.stream().filter(panel -> panel.has(name)))
        .map(GaugePanel::id)
        .collect(Collectors.toUnmodifiableSet());
  }

  private boolean has(String name) {
    return gauges.stream().anyMatch(gauge -> gauge.title().equalsIgnoreCase(name));
  }

  @Override
  public int weight(Workspace workspace) {
    return seriesOf(workspace).isEmpty() ? 0 : 2;
  }

  @Override
  public boolean isEssential() {
    return false;
  }

  @Override
  public List<ThreadSource> sources(Workspace workspace) {
    return workspace.sources(ThreadSource.class);
  }

  @Override
  public List<TimeRange> gaps(Workspace workspace) {
    return workspace.threads().gaps();
  }

  private List<GaugeSeries> seriesOf(Workspace workspace) {
    return workspace.threads().gauges().stream()
        .filter(series -> gauges.contains(series.gauge()))
        .toList();
  }

  @Override
  public Panel fill(PanelRequest request) {
    Unit unit =
        switch (gauges.get(0).unit()) {
          case BYTES -> Unit.BYTES;
          case COUNT -> Unit.COUNT;
          case BYTES_PER_SECOND -> Unit.BYTES_PER_SECOND;
          case PERCENT -> Unit.PERCENT;
        };
    List<Color> palette = request.theme().series();
    List<GaugeSeries> inView =
        seriesOf(request.workspace()).stream()
            .filter(each -> !each.watched().intersection(request.range()).isEmpty())
            .filter(each -> each.gauge() == gauges.get(0) || each.peakIn(TimeRange.ALL) > 0)
            .sorted(
                Comparator.comparing(GaugeSeries::gauge)
                    .thenComparingDouble(each -> -each.peakIn(TimeRange.ALL)))
            .toList();
    List<GaugeSeries> shown = inView.stream().limit(palette.size()).toList();
    String more = shown.size() < inView.size() ? ", the highest of " + inView.size() : "";
    Panel panel = request.panel(id, subtitle + more, new AmountAxis(unit, false), 1);
    Grid grid = request.grid(PIXELS_PER_BUCKET);
    for (int i = 0; i < shown.size(); i++) {
      GaugeSeries gauge = shown.get(i);
      // The palette's first colour is the one that alarms.
      Series series = panel.addSeries(nameOf(gauge, shown), palette.get((i + 1) % palette.size()));
      Buckets buckets = gauge.over(grid);
      Values means = new Values(grid, buckets::rate);
      Values peaks = new Values(grid, buckets::high);
      panel.addArea(series, peaks, 45);
      panel.addLine(series, means);
      panel.report(series, "mean", means, unit);
      panel.report(series, "peak", peaks, unit);
      request
          .ofOtherRun(grid, (run, moved) -> counterpart(gauge, request.workspace(), run, moved))
          .ifPresent(theirs -> panel.addOtherLine(series, theirs, theirs, unit));
    }
    return panel;
  }

  private String nameOf(GaugeSeries series, List<GaugeSeries> shown) {
    String what = series.gauge().title().toLowerCase(Locale.ROOT);
    if (series.pid() == 0) {
      return series.gauge() == Gauge.MACHINE_CPU
          ? "busy"
          : what.replace("machine ", "").replace("i/o", "I/O");
    }
    boolean several = shown.stream().anyMatch(other -> other.pid() != series.pid());
    String who =
        series.process().isEmpty()
            ? "process " + series.pid()
            : series.process() + (several ? " (" + series.pid() + ")" : "");
    return series.gauge() == gauges.get(0) && series.gauge() != Gauge.READ ? who : who + " " + what;
  }

  /** Processes of one name are paired by their rank. */
  private Values counterpart(GaugeSeries gauge, Workspace mine, Workspace other, Grid grid) {
    return namesakes(gauge, other).stream()
        .skip(Math.max(0, namesakes(gauge, mine).indexOf(gauge)))
        .findFirst()
        .map(each -> new Values(grid, each.over(grid)::rate))
        .orElseGet(() -> Values.constant(grid, Double.NaN));
  }

  private List<GaugeSeries> namesakes(GaugeSeries gauge, Workspace run) {
    return seriesOf(run).stream()
        .filter(each -> each.gauge() == gauge.gauge() && each.process().equals(gauge.process()))
        .sorted(Comparator.comparingDouble(each -> -each.peakIn(TimeRange.ALL)))
        .toList();
  }
}
