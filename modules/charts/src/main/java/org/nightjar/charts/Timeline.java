package org.nightjar.charts;

import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** The panels of a workspace over one range, filled and ready to be placed one above the other. */
public final class Timeline {
  private record Filled(Panels.Entry entry, PanelPlot plot) {}

  private static final int USUAL_PIXELS = 1000;
  private static final int USUAL_PIXELS_PER_WEIGHT = 32;
  private static final int LEAST_PIXELS_PER_WEIGHT = 9;
  private static final int LEAST_PLOT_HEIGHT = 28;
  private static final int PANEL_FRAME = Heading.LINE + 2 * PlacedPanel.PADDING;

  private final ChartSettings settings;
  private final TimeScale scale;
  private final List<TimeMark> marks;
  private final List<PanelChoice> choices;
  private final List<Filled> panels = new ArrayList<>();

  /**
   * Reads the data, which may take long, so keep it off the event thread.
   *
   * @param height about what the panels will have together, or 0 for as much as suits them
   */
  Timeline(Workspace workspace, ChartSettings settings, int width, int height) {
    this.settings = settings;
    this.marks =
        Stream.of(
                settings.marks().stream(),
                TimeMark.ofEvents(workspace.events()),
                workspace.extent().stream()
                    .flatMap(all -> ClockChanges.marksIn(all, settings.zone())))
            .flatMap(each -> each)
            .toList();
    List<Panels.Entry> all =
        Panels.arranged(workspace, settings.numbers(), settings.layout(), marks);
    List<Panels.Entry> shown = all.stream().filter(entry -> entry.choice().isShown()).toList();
    this.choices = all.stream().map(Panels.Entry::choice).toList();
    boolean heat =
        settings.layout().cpu().style() == CpuView.Style.HEAT
            && shown.stream().anyMatch(entry -> entry.choice().isCpu());
    this.scale = TimeScale.of(settings.range(), width, heat);
    List<TimeMark> inView = marks.stream().filter(mark -> scale.shows(mark.when())).toList();
    int weights = shown.stream().mapToInt(Panels.Entry::weight).sum();
    for (Panels.Entry entry : shown) {
      int share =
          height == 0
              ? 2 * USUAL_PIXELS_PER_WEIGHT * entry.weight()
              : (height - shown.size() * PANEL_FRAME) * entry.weight() / weights;
      Panel panel =
          entry.kind().fill(new PanelRequest(workspace, settings, scale.plotWidth(), share));
      Optional<String> lacking =
          panel.isBlank() ? Optional.of("no " + entry.kind().noun()) : Optional.empty();
      Backdrop backdrop = new Backdrop(DataGaps.notes(entry.kind(), workspace), inView, lacking);
      panels.add(new Filled(entry, new PanelPlot(panel, backdrop, scale, settings)));
    }
  }

  /**
   * What to show of a workspace's extent. A single instant gets a second around it, and a log gets
   * room for its first and last bars.
   */
  public static TimeRange fit(Workspace workspace, TimeRange extent) {
    TimeRange range = extent.widenedIfMoment();
    return workspace.sources(LogSource.class).stream()
            .anyMatch(log -> log.status().extent() != null)
        ? LogPanel.grid(workspace, range, USUAL_PIXELS).range()
        : range;
  }

  public ChartSettings settings() {
    return settings;
  }

  public TimeScale scale() {
    return scale;
  }

  /**
   * Those of the settings, the workspace's events and changes of the clocks, whether in view or
   * not.
   */
  public List<TimeMark> marks() {
    return marks;
  }

  /** Every panel that there is data for, from the top down. */
  public List<PanelChoice> choices() {
    return choices;
  }

  /** Such as "no log records, no packets", if no panel has anything to draw. */
  Optional<String> lacking() {
    List<String> each =
        panels.stream().flatMap(filled -> filled.plot.backdrop().lacking().stream()).toList();
    return each.size() < panels.size()
        ? Optional.empty()
        : Optional.of(String.join(", ", new LinkedHashSet<>(each)));
  }

  /**
   * Shares out a height, or with 0 gives each panel what suits it. No panel gets less than it can
   * be read at, so together they may be higher.
   */
  List<PlacedPanel> place(Graphics2D measurer, int height) {
    List<Heading> headings = new ArrayList<>();
    int spare = height;
    int weights = 0;
    for (Filled each : panels) {
      Heading heading =
          new Heading(
              measurer, each.entry.choice().title(), each.plot.panel(), scale, settings.theme());
      headings.add(heading);
      spare -= roomFor(heading, each) + PlacedPanel.PADDING * 3 / 2 + leastHeight(each);
      weights += each.entry.weight();
    }
    List<PlacedPanel> placed = new ArrayList<>();
    for (int i = 0; i < panels.size(); i++) {
      Filled each = panels.get(i);
      int weight = each.entry.weight();
      int extra = Math.max(0, spare) * weight / weights;
      spare -= extra;
      weights -= weight;
      int least = leastHeight(each) + roomFor(headings.get(i), each) - headings.get(i).height();
      int plotHeight =
          height == 0 ? Math.max(least, weight * USUAL_PIXELS_PER_WEIGHT) : least + extra;
      placed.add(new PlacedPanel(each.entry.choice(), headings.get(i), each.plot, plotHeight));
    }
    return placed;
  }

  /** The legend of threads changes as one pans, and its second line should move no other panel. */
  private static int roomFor(Heading heading, Filled filled) {
    return Math.max(heading.height(), filled.entry.choice().isCpu() ? Heading.TWO_LINES : 0);
  }

  private static int leastHeight(Filled filled) {
    Panel panel = filled.plot.panel();
    return Math.max(
        LEAST_PLOT_HEIGHT,
        panel.hasRows()
            ? panel.readings().size() * HeatMap.ROW_HEIGHT
            : filled.entry.weight() * LEAST_PIXELS_PER_WEIGHT);
  }
}
