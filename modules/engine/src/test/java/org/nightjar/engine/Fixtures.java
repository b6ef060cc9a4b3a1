package org.nightjar.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.nightjar.engine.export.Spelling;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.LogTable;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** Opens real files the way the commands do, and reads tables back as text. */
public abstract class Fixtures {
  @TempDir protected Path folder;
  protected final List<String> warnings = new CopyOnWriteArrayList<>();
  private final List<Workspace> opened = new ArrayList<>();

  @AfterEach
  void closeWorkspaces() {
    opened.forEach(Workspace::close);
  }

  protected Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  protected Path file(String name, byte[] bytes) throws IOException {
    return Files.write(folder.resolve(name), bytes);
  }

  protected Workspace open(Path... paths) {
    return open(options("UTC"), paths);
  }

  protected Workspace open(ReadOptions options, Path... paths) {
    Workspace workspace = new Workspace(options, warnings::add);
    opened.add(workspace);
    workspace.add(List.of(paths), Cancellation.NEVER);
    return workspace;
  }

  protected static ReadOptions options(String... zones) {
    return ReadOptions.parse(List.of(zones), List.of(), null);
  }

  protected static LogTable logs(Workspace workspace) {
    return new LogTable(workspace.sources(LogSource.class), LogFilter.ALL);
  }

  public static long at(String instant) {
    return Nanos.of(Instant.parse(instant));
  }

  protected static List<Column> columns(Table table, String... fields) {
    return Arrays.stream(fields).map(table::column).toList();
  }

  /** One string a row, with its cells joined by "|". */
  protected static List<String> rows(Table table, TimeRange range, String... fields) {
    List<String> lines = new ArrayList<>();
    try (Rows rows = table.scan(range, columns(table, fields))) {
      for (Page page = rows.next(); page != null; page = rows.next()) {
        lines.addAll(lines(page));
      }
    }
    return lines;
  }

  protected static List<String> rows(Table table, String... fields) {
    return rows(table, TimeRange.ALL, fields);
  }

  protected static List<String> lines(Page page) {
    Spelling spelling = Spelling.forMachines(ZoneOffset.UTC);
    return IntStream.range(0, page.rows())
        .mapToObj(
            row ->
                IntStream.range(0, page.columns().size())
                    .mapToObj(column -> spelling.cell(page, column, row))
                    .collect(Collectors.joining("|")))
        .toList();
  }
}
