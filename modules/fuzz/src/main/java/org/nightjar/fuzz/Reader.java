package org.nightjar.fuzz;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.export.Format;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RecordFilter;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.LogTable;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.table.View;
import org.nightjar.engine.threads.ProcessTable;
import org.nightjar.engine.threads.SampleTable;
import org.nightjar.engine.threads.StackTable;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadSet;
import org.nightjar.engine.threads.ThreadSource;
import org.nightjar.engine.threads.ThreadTable;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Track;
import org.nightjar.engine.workspace.Workspace;

/** Opens inputs and reads their tables and tracks, as the commands and the desktop do. */
final class Reader {
  /** Its clocks change twice a year. */
  static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  static final ReadOptions OPTIONS = new ReadOptions(ZONE, Map.of(), Map.of(), null, Map.of());

  private static final int BUCKETS = 50;

  private Reader() {}

  static void readAll(List<Path> inputs, ReadOptions options) throws IOException {
    try (Workspace workspace = new Workspace(options, warning -> {})) {
      workspace.add(inputs, Cancellation.NEVER);
      workspace.indexAll();
      for (LogSource log : workspace.sources(LogSource.class)) {
        read(log);
      }
      if (!workspace.sources(ThreadSource.class).isEmpty()) {
        read(workspace.threads());
      }
      workspace
          .extent()
          .map(extent -> Grid.covering(extent, BUCKETS))
          .ifPresent(grid -> tracksOf(workspace).forEach(track -> track.over(grid)));
    } catch (InputException refusal) {
      Check.that(String.valueOf(refusal.getMessage()).endsWith("."), "a refusal is a sentence");
    }
  }

  private static void read(LogSource log) throws IOException {
    long[] records = {0};
    log.forEach(
        RecordFilter.ALL,
        TimeRange.ALL,
        Cancellation.NEVER,
        record -> {
          record.forEachField(
              (key, value) -> Check.that(value.length() >= 0, "a value ends after its start"));
          records[0]++;
        });
    LogTable table = new LogTable(List.of(log), LogFilter.ALL);
    View view = table.view(TimeRange.ALL, Cancellation.NEVER);
    Check.same(records[0], (long) view.size(), "a pass and the index find the same records");
    Check.same(records[0], table.count(TimeRange.ALL), "a count finds them too");
    view.page(0, view.size(), table.shownColumns());
    export(table);
  }

  private static void read(ThreadSet set) throws IOException {
    for (ThreadSeries thread : set.threads()) {
      Check.that(thread.watched().length() > 0, "a thread was watched for some time");
    }
    export(new ThreadTable(set.threads()));
    export(new ThreadTable(set.pools()));
    export(new ProcessTable(set));
    export(new SampleTable(set.threads(), ThreadSeries.DEFAULT_WINDOW));
    export(new StackTable(set.stacks(), stack -> true));
  }

  private static Stream<Track> tracksOf(Workspace workspace) {
    ThreadSet set = workspace.threads();
    return Stream.<Stream<? extends Track>>of(
            set.threads().stream(),
            set.total().stream(),
            set.gauges().stream(),
            workspace.sources(LogSource.class).stream()
                .flatMap(log -> log.records().values().stream()),
            workspace.sources(PacketSource.class).stream().map(each -> each.tracks().bytes()))
        .flatMap(tracks -> tracks);
  }

  private static void export(Table table) throws IOException {
    List<Column> columns = table.exportedColumns();
    try (Rows rows = table.scan(TimeRange.ALL, columns)) {
      Format.JSONL.write(rows, columns, ZONE, OutputStream.nullOutputStream());
    }
  }
}
