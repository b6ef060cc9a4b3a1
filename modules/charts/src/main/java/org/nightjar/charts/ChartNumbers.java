package org.nightjar.charts;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.nightjar.engine.export.Format;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.track.Grid;

/** A chart's numbers as CSV, one to a row, since the panels' buckets differ in width. */
final class ChartNumbers {
  private static final double MILLION = 1e6;

  private ChartNumbers() {}

  static void write(List<PlacedPanel> panels, ZoneId zone, OutputStream out) throws IOException {
    Queue<Page> pages = new ArrayDeque<>();
    for (PlacedPanel panel : panels) {
      panel.readings().stream()
          .map(reading -> page(panel.choice().title(), reading))
          .filter(page -> page.rows() > 0)
          .forEach(pages::add);
    }
    Format.CSV.write(pages::poll, columns(Column.Type.DECIMAL), zone, out);
  }

  private static List<Column> columns(Column.Type ofValue) {
    return List.of(
        column("time", Column.Type.TIME),
        column("epoch_ns", Column.Type.INTEGER),
        column("duration_ns", Column.Type.INTEGER),
        column("panel", Column.Type.TEXT),
        column("series", Column.Type.TEXT),
        column("statistic", Column.Type.TEXT),
        column("value", ofValue),
        column("unit", Column.Type.TEXT));
  }

  private static Column column(String name, Column.Type type) {
    return Column.of(name, name, type, 0);
  }

  private static Page page(String panel, SeriesStatistic reading) {
    Values values = reading.values();
    Grid grid = values.grid();
    boolean fitsDecimal = Math.max(values.highest(), -values.lowest()) < Long.MAX_VALUE / MILLION;
    PageBuilder page =
        new PageBuilder(columns(fitsDecimal ? Column.Type.DECIMAL : Column.Type.TEXT));
    for (int bucket = 0; bucket < grid.count(); bucket++) {
      double value = values.get(bucket);
      if (!Double.isNaN(value)) {
        page.cell(0).add(grid.startOf(bucket));
        page.cell(1).add(grid.startOf(bucket));
        page.cell(2).add(grid.width());
        page.cell(3).add(panel);
        page.cell(4).add(reading.series().label());
        page.cell(5).add(reading.statistic());
        if (fitsDecimal) {
          page.cell(6).add(Math.round(value * MILLION));
        } else {
          page.cell(6).add(BigDecimal.valueOf(value).toString());
        }
        page.cell(7).add(reading.unit().symbol());
        page.endRow();
      }
    }
    return page.build();
  }
}
