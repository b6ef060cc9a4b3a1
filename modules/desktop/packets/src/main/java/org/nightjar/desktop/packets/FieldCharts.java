package org.nightjar.desktop.packets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.JMenu;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.DisplayFilters;
import org.nightjar.engine.packets.PacketNumbers;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.saved.Saved;
import org.openide.util.RequestProcessor;

/** The packet fields that the user has put on the timeline, kept up with captures and decoding. */
final class FieldCharts {
  private record Chart(String field, String filter) {
    String title() {
      return filter.isEmpty() ? field : field + " where " + FilterHistory.shortened(filter);
    }
  }

  private record Turn(List<NumberTrack> tracks, boolean more) {}

  private static final String KEY = "packetCharts";
  private static final int MOST = 6;

  private final WorkspaceModel model;
  private final Background<Turn> scanning;
  private final List<Chart> charts = new ArrayList<>();
  private List<PacketNumbers> scans = List.of();
  private Decoding decoding = Decoding.PLAIN;
  private boolean owesSummary;

  FieldCharts(WorkspaceModel model) {
    this.model = model;
    this.scanning = new Background<>(this::show, model::notice);
    for (Saved chart : model.saved().get(KEY).parts("charts")) {
      charts.add(new Chart(chart.text("field").orElse(""), chart.text("filter").orElse("")));
    }
    model.on(WorkspaceModel.Change.DATA, this::scanOn);
    restart();
  }

  void decodeWith(Decoding chosen) {
    decoding = chosen;
    restart();
  }

  void add(String field, String filter) {
    if (charts.size() >= MOST) {
      model.notice("The timeline has room for " + MOST + " packet fields; remove one first.");
    } else if (DisplayFilters.looksAhead(
        filter.isEmpty() ? field : field + " && (" + filter + ")", decoding)) {
      model.notice("What depends on later packets cannot be charted; use the replies' reply.time.");
    } else if (!charts.contains(new Chart(field, filter))) {
      charts.add(new Chart(field, filter));
      owesSummary = true;
      changed();
    }
  }

  JMenu removalMenu() {
    JMenu menu = new JMenu("Remove from Timeline");
    for (Chart chart : charts) {
      menu.add(
          Widgets.menuItem(
              chart.title(),
              () -> {
                charts.remove(chart);
                changed();
              }));
    }
    menu.setEnabled(!charts.isEmpty());
    return menu;
  }

  private void changed() {
    List<Saved> parts =
        charts.stream()
            .map(chart -> Saved.EMPTY.with("field", chart.field).with("filter", chart.filter))
            .toList();
    model.saved().put(KEY, Saved.EMPTY.withParts("charts", parts));
    restart();
  }

  private void restart() {
    boolean hadAny = !scans.isEmpty();
    close();
    scans = charts.stream().flatMap(chart -> open(chart).stream()).toList();
    if (hadAny && scans.isEmpty()) {
      model.showNumbers(NumberTrack.Origin.PACKETS, List.of());
    }
    scanOn();
  }

  /** Empty while the definitions lack a field that it needs. */
  private Optional<PacketNumbers> open(Chart chart) {
    try {
      return DisplayFilters.check(chart.filter, decoding).isPresent()
          ? Optional.empty()
          : Optional.of(
              new PacketNumbers(
                  chart.field, new ZonedFilter(chart.filter, model.displayZone()), decoding));
    } catch (UsageException e) {
      return Optional.empty();
    }
  }

  private void scanOn() {
    List<PacketNumbers> running = scans;
    List<PacketSource> captures = model.data().sources(PacketSource.class);
    if (!running.isEmpty()) {
      scanning.request(
          cancellation -> {
            boolean more = false;
            for (PacketNumbers scan : running) {
              cancellation.check();
              more |= scan.advance(captures);
            }
            return new Turn(running.stream().map(PacketNumbers::track).toList(), more);
          });
    }
  }

  private void show(Turn turn) {
    model.showNumbers(NumberTrack.Origin.PACKETS, turn.tracks);
    if (turn.more) {
      scanOn();
    } else if (owesSummary) {
      owesSummary = false;
      model.tell(turn.tracks.get(turn.tracks.size() - 1).summary());
    }
  }

  /** A scan may be in the middle of its turn, which the event thread must not wait for. */
  void close() {
    scanning.cancel();
    List<PacketNumbers> ended = scans;
    scans = List.of();
    RequestProcessor.getDefault().execute(() -> ended.forEach(PacketNumbers::close));
  }
}
