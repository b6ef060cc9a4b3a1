package org.nightjar.engine.threads;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.ListTable;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** One row per process, with its CPU and its gauges within the range; busiest first. */
public final class ProcessTable extends ListTable<ThreadTable.Row> {
  private static final Column NAME = Column.of("name", "Process", Column.Type.TEXT, 20);
  private static final Column MEMORY =
      Column.of("memory_bytes", "Peak memory", Column.Type.BYTES, 11);
  private static final Column THREADS =
      Column.of("threads", "Peak threads", Column.Type.INTEGER, 12);
  private static final Column FILES =
      Column.of("open_files", "Peak files", Column.Type.INTEGER, 10);
  private static final Column READ = Column.of("read_bytes", "Read", Column.Type.BYTES, 9);
  private static final Column WRITTEN = Column.of("written_bytes", "Written", Column.Type.BYTES, 9);
  private static final Column MACHINE =
      Column.of("machine_pct", "Machine %", Column.Type.PERCENT, 9);
  private static final Column PORTS = Column.of("ports", "Listens on", Column.Type.TEXT, 18);
  private static final Map<Column, Gauge> GAUGES =
      Map.of(
          MEMORY, Gauge.MEMORY,
          THREADS, Gauge.THREADS,
          FILES, Gauge.OPEN_FILES,
          READ, Gauge.READ,
          WRITTEN, Gauge.WRITTEN,
          MACHINE, Gauge.MACHINE_CPU);

  private final Map<Long, List<GaugeSeries>> gauges;
  private final Map<Long, List<ProcessPort>> ports;
  private final List<ThreadSeries> processes;

  public ProcessTable(ThreadSet set) {
    Map<Long, String> names = set.processes();
    gauges = set.gauges().stream().collect(Collectors.groupingBy(GaugeSeries::pid));
    ports =
        set.ports().stream()
            .distinct()
            .sorted(Comparator.comparingInt(ProcessPort::port).thenComparing(ProcessPort::udp))
            .collect(Collectors.groupingBy(ProcessPort::pid));
    processes =
        set.threads().stream()
            .collect(
                Collectors.groupingBy(
                    thread -> thread.id().pid(), TreeMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(each -> ThreadSeries.sum(names.getOrDefault(each.getKey(), ""), each.getValue()))
            .toList();
  }

  @Override
  public Column column(String name) {
    return Column.named(name, exportedColumns());
  }

  @Override
  public List<Column> shownColumns() {
    List<Gauge> known =
        gauges.values().stream().flatMap(List::stream).map(GaugeSeries::gauge).distinct().toList();
    return exportedColumns().stream()
        .filter(column -> !GAUGES.containsKey(column) || known.contains(GAUGES.get(column)))
        .filter(column -> !column.equals(PORTS) || !ports.isEmpty())
        .toList();
  }

  @Override
  public List<Column> exportedColumns() {
    return List.of(
        ThreadTable.PID,
        NAME,
        ThreadTable.CPU,
        ThreadTable.MEAN,
        ThreadTable.PEAK,
        MEMORY,
        THREADS,
        FILES,
        READ,
        WRITTEN,
        MACHINE,
        PORTS);
  }

  @Override
  protected List<ThreadTable.Row> rows(TimeRange range, Cancellation cancellation) {
    return processes.stream()
        .filter(process -> process.watchedIn(range) > 0)
        .map(process -> new ThreadTable.Row(process, range, process.cpuIn(range)))
        .sorted(Comparator.comparingLong(ThreadTable.Row::cpu).reversed())
        .toList();
  }

  @Override
  protected long id(ThreadTable.Row row) {
    return row.series().id().pid();
  }

  @Override
  protected void fill(CellsBuilder cell, Column column, ThreadTable.Row row) {
    ThreadSeries process = row.series();
    if (column.equals(PORTS)) {
      for (ProcessPort each : ports.getOrDefault(process.id().pid(), List.of())) {
        cell.add(each.port() + (each.udp() ? "/udp" : "/tcp"));
      }
      return;
    }
    Gauge gauge = GAUGES.get(column);
    if (gauge == null) {
      ThreadTable.addFigure(
          cell, column.equals(NAME) ? ThreadTable.NAME : column, process, row.range());
      return;
    }
    TimeRange range = row.range().intersection(process.watched());
    List<GaugeSeries> series =
        gauges.getOrDefault(gauge == Gauge.MACHINE_CPU ? 0 : process.id().pid(), List.of()).stream()
            .filter(each -> each.gauge() == gauge && each.watchedIn(range) > 0)
            .toList();
    if (series.isEmpty()) {
      return;
    }
    switch (gauge.unit()) {
      case PERCENT -> cell.addPercent(series.get(0).meanIn(range));
      case BYTES_PER_SECOND ->
          cell.add(
              Math.round(
                  series.stream()
                          .mapToDouble(each -> each.meanIn(range) * each.watchedIn(range))
                          .sum()
                      / Nanos.SECOND));
      default ->
          cell.add(
              Math.round(series.stream().mapToDouble(each -> each.peakIn(range)).max().orElse(0)));
    }
  }
}
