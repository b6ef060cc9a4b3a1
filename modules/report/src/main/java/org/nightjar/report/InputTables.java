package org.nightjar.report;

import static j2html.TagCreator.table;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.patterns.PatternTable;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.threads.ThreadTable;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Histogram;
import org.nightjar.engine.workspace.Workspace;

/** The tables under the findings: the first rows of what the inputs hold. */
final class InputTables {
  private final Report report;
  private final Cancellation cancellation;
  private final Workspace workspace;
  private final TimeRange range;
  private final List<DomContent> sections = new ArrayList<>();

  InputTables(Report report, Cancellation cancellation) {
    this.cancellation = cancellation;
    this.report = report;
    this.workspace = report.workspace();
    this.range = report.examination().range();
  }

  List<DomContent> sections() {
    Table threads = new ThreadTable(workspace.threads().threads());
    add("Busiest threads", threads, threads.shownColumns());
    addPatterns();
    add("Reply times, to the first byte", replyTimes());
    add("What the recorder noted", events());
    add("Sources", sources());
    return sections;
  }

  private void addPatterns() {
    List<LogSource> logs = workspace.sources(LogSource.class);
    PatternTable patterns =
        new PatternTable(
            (within, never) -> report.patterns().count(logs, within, cancellation),
            pattern -> true);
    add(
        "Log messages, the worst first",
        patterns.sortedBy(patterns.column("level"), /* descending= */ false).orElseThrow(),
        List.of("worst", "count", "first", "last", "pattern").stream()
            .map(patterns::column)
            .toList());
  }

  private Page replyTimes() {
    Grid whole = new Grid(range.start(), range.length(), 1);
    Map<String, Histogram> servers = new HashMap<>();
    for (PacketSource capture : workspace.sources(PacketSource.class)) {
      capture
          .tracks()
          .replyTimes()
          .forEach(
              (server, times) ->
                  servers
                      .computeIfAbsent(server, first -> new Histogram())
                      .addAll(times.over(whole).at(0)));
    }
    PageBuilder page =
        new PageBuilder(
            List.of(
                column("Server", Column.Type.TEXT),
                column("Replies", Column.Type.INTEGER),
                column("Median", Column.Type.DURATION),
                column("p90", Column.Type.DURATION),
                column("p99", Column.Type.DURATION)));
    servers.entrySet().stream()
        .filter(server -> server.getValue().count() > 0)
        .sorted(Comparator.comparingLong(server -> -server.getValue().count()))
        .forEach(
            server -> {
              Histogram times = server.getValue();
              page.cell(0).add(server.getKey());
              page.cell(1).add(times.count());
              page.cell(2).add(Math.round(times.median()));
              page.cell(3).add(Math.round(times.quantile(0.9)));
              page.cell(4).add(Math.round(times.quantile(0.99)));
              page.endRow();
            });
    return page.build();
  }

  private Page events() {
    PageBuilder page =
        new PageBuilder(
            List.of(column("Time", Column.Type.TIME), column("Event", Column.Type.TEXT)));
    for (Event event : workspace.events()) {
      TimeRange when = event.when();
      if (event.kind() != Event.Kind.NOTE
          && when.end() >= range.start()
          && when.start() <= range.end()) {
        page.cell(0).add(when.start());
        page.cell(1).add(event.sentence());
        page.endRow();
      }
    }
    return page.build();
  }

  private Page sources() {
    PageBuilder page =
        new PageBuilder(
            List.of(
                column("Source", Column.Type.TEXT),
                column("Holds", Column.Type.TEXT),
                column("From", Column.Type.TIME),
                column("To", Column.Type.TIME)));
    for (Source source : workspace.sources(Source.class)) {
      Source.Status status = source.status();
      page.cell(0).add(source.name());
      page.cell(1).add(Plurals.count(status.rows(), source.rowNoun()));
      if (status.extent() != null) {
        page.cell(2).add(status.extent().start());
        page.cell(3).add(status.extent().end());
      }
      page.endRow();
    }
    return page.build();
  }

  private static Column column(String label, Column.Type type) {
    return new Column(label, label, type, 0, 0);
  }

  private void add(String heading, Table table, List<Column> columns) {
    try (Rows rows = table.scan(range, columns)) {
      Page first = rows.next();
      if (first != null) {
        long count = first.rows();
        for (Page page = rows.next(); page != null; page = rows.next()) {
          count += page.rows();
        }
        sections.add(RowsCard.of(heading, first, count, report.zone()));
      }
    }
  }

  private void add(String heading, Page page) {
    if (page.rows() > 0) {
      sections.add(RowsCard.of(heading, page, page.rows(), report.zone()));
    }
  }
}
