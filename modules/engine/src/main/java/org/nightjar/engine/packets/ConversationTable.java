package org.nightjar.engine.packets;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.PageBuilder;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.core.Conversation;
import org.nightjar.proto.core.OrderConversations;
import org.nightjar.proto.core.ReadConversations;
import org.nightjar.proto.core.ReportReply;
import org.nightjar.proto.core.ReportRequest;

/** A capture's TCP and UDP conversations, counting the packets that pass a filter. */
public final class ConversationTable implements ReportTable {
  private static final int PAGE_ROWS = 4096;

  private final CaptureReport report;
  private final AtomicReference<@Nullable Ordered> latest;
  private final OrderConversations order;

  /** They come in order of appearance. */
  public ConversationTable(PacketSource source, ZonedFilter filter) {
    this(
        new CaptureReport(
            source, filter, step -> ReportRequest.newBuilder().setCountConversations(step)),
        new AtomicReference<>(),
        OrderConversations.getDefaultInstance());
  }

  private ConversationTable(
      CaptureReport report, AtomicReference<@Nullable Ordered> latest, OrderConversations order) {
    this.latest = latest;
    this.report = report;
    this.order = order;
  }

  @Override
  public Column column(String name) {
    return Column.named(name, ConversationField.columns());
  }

  @Override
  public List<Column> shownColumns() {
    return ConversationField.columns().stream()
        .filter(column -> !column.name().matches(".*_packets|replies"))
        .toList();
  }

  @Override
  public List<Column> exportedColumns() {
    return ConversationField.columns();
  }

  /** The sorted table shares this one's reading, and closes with it. */
  @Override
  public Optional<BrowsableTable> sortedBy(Column column, boolean descending) {
    return Optional.of(
        new ConversationTable(
            report,
            latest,
            OrderConversations.newBuilder()
                .setKey(ConversationField.of(column).key())
                .setDescending(descending)
                .build()));
  }

  @Override
  public View view(TimeRange range, Cancellation cancellation) {
    CaptureReport.Turn turn = report.takeTurn(range, cancellation);
    // The grid asks again at every step of indexing, and sorting a million rows is not free.
    Ordered before = latest.get();
    if (before != null && before.turn.equals(turn) && before.key.equals(order)) {
      return before;
    }
    Ordered now = ordered(turn);
    latest.set(now);
    return now;
  }

  @Override
  public Rows scan(TimeRange range, List<Column> columns) {
    View all = ordered(report.readAll(range));
    return new Rows() {
      private int first;

      @Override
      public @Nullable Page next() {
        int count = Math.min(PAGE_ROWS, all.size() - first);
        first += count;
        return count == 0 ? null : all.page(first - count, count, columns);
      }
    };
  }

  private Ordered ordered(CaptureReport.Turn turn) {
    ReportReply ids = turn.pass().ask(ReportRequest.newBuilder().setOrderConversations(order));
    return new Ordered(turn, order, ids);
  }

  @Override
  public void close() {
    report.close();
  }

  /** The core keeps the numbers, so those of a partial view may be newer than its order. */
  private record Ordered(CaptureReport.Turn turn, OrderConversations key, ReportReply order)
      implements View {
    @Override
    public double progress() {
      return turn.progress();
    }

    @Override
    public int size() {
      return order.getNumbersCount();
    }

    @Override
    public long total() {
      return size();
    }

    @Override
    public long id(int row) {
      return order.getNumbers(row);
    }

    @Override
    public OptionalInt rowOf(long id) {
      return IntStream.range(0, size()).filter(row -> id(row) == id).findFirst();
    }

    @Override
    public Page page(int first, int count, List<Column> columns) {
      ReadConversations.Builder read =
          ReadConversations.newBuilder()
              .addAllIds(order.getNumbersList().subList(first, first + count));
      List<ConversationField> fields = columns.stream().map(ConversationField::of).toList();
      PageBuilder page = new PageBuilder(columns);
      for (Conversation conversation :
          turn.pass()
              .ask(ReportRequest.newBuilder().setReadConversations(read))
              .getConversationsList()) {
        for (int column = 0; column < fields.size(); column++) {
          fields.get(column).addTo(page.cell(column), conversation);
        }
        page.endRow();
      }
      return page.build();
    }

    @Override
    public Optional<Details> details(int row) {
      return Optional.empty();
    }
  }
}
