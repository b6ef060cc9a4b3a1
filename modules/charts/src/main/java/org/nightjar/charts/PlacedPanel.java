package org.nightjar.charts;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A filled panel at its size. Its places count from its own top left corner. */
public final class PlacedPanel {
  /**
   * What a series was at some time.
   *
   * @param value its main number, with its unit
   * @param more its other numbers, such as "p99 12 ms"; may be empty
   */
  public record Readout(String label, Color color, String value, String more) {}

  /** Above and below the plot, for half a label of its axis. */
  static final int PADDING = 6;

  private final PanelChoice choice;
  private final Heading heading;
  private final PanelPlot plot;
  private final Rectangle area;

  PlacedPanel(PanelChoice choice, Heading heading, PanelPlot plot, int plotHeight) {
    this.choice = choice;
    this.heading = heading;
    this.plot = plot;
    TimeScale scale = plot.scale();
    this.area =
        new Rectangle(scale.left(), heading.height() + PADDING / 2, scale.plotWidth(), plotHeight);
  }

  public PanelChoice choice() {
    return choice;
  }

  public int height() {
    return area.y + area.height + PADDING;
  }

  public Rectangle plotArea() {
    return new Rectangle(area);
  }

  /** Those of its legend and of its rows. */
  public List<Series> series() {
    Panel panel = plot.panel();
    return Stream.concat(
            panel.legend().stream(),
            readings().stream().filter(row -> panel.hasRows()).map(SeriesStatistic::series))
        .distinct()
        .toList();
  }

  /** The entry of the legend, or the name of a row, at a place. */
  public Optional<Series> seriesAt(Point point) {
    return point.x < area.x ? rowAt(point.y) : heading.seriesAt(point);
  }

  private Optional<Series> rowAt(int y) {
    List<SeriesStatistic> rows = readings();
    return plot.panel().hasRows() && y >= area.y && y < area.y + area.height && !rows.isEmpty()
        ? Optional.of(rows.get((y - area.y) * rows.size() / area.height).series())
        : Optional.empty();
  }

  /** Every series that has a number at a time; of a heat map, the row at {@code y} if any is. */
  public List<Readout> readAt(long time, int y) {
    Optional<Series> row = rowAt(y);
    Map<Series, List<SeriesStatistic>> bySeries = new LinkedHashMap<>();
    for (SeriesStatistic reading : readings()) {
      if (!Double.isNaN(reading.values().at(time))
          && row.map(reading.series()::equals).orElse(true)) {
        bySeries.computeIfAbsent(reading.series(), first -> new ArrayList<>()).add(reading);
      }
    }
    return bySeries.values().stream().map(all -> readout(all, time)).toList();
  }

  private static Readout readout(List<SeriesStatistic> all, long time) {
    SeriesStatistic main = all.get(0);
    boolean onlyTheirs = main.statistic().equals(PanelRequest.OTHER_RUN);
    String value = onlyTheirs ? "–" : main.unit().format(main.values().at(time));
    List<String> more = new ArrayList<>();
    for (SeriesStatistic reading : all.subList(onlyTheirs ? 0 : 1, all.size())) {
      more.add(reading.statistic() + " " + reading.unit().format(reading.values().at(time)));
    }
    return new Readout(
        main.series().label(), main.series().color(), value, String.join(", ", more));
  }

  List<SeriesStatistic> readings() {
    return plot.panel().readings();
  }

  void draw(Graphics2D graphics, int top) {
    heading.paint(graphics, top);
    plot.draw(graphics, new Rectangle(area.x, top + area.y, area.width, area.height));
  }
}
