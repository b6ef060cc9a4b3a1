package org.nightjar.desktop.shell;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JLabel;
import org.nightjar.desktop.widgets.Dialogs;
import org.nightjar.desktop.widgets.SearchableList;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;
import org.nightjar.engine.workspace.Workspace;

/** Lists of time zones to choose from. */
final class ZoneList {
  private ZoneList() {}

  /** Each with the offset that it had at the start of the workspace's data. */
  static SearchableList<ZoneId> of(Workspace data) {
    long when = data.extent().map(TimeRange::start).orElseGet(() -> Nanos.of(Instant.now()));
    List<ZoneId> places =
        ZoneId.getAvailableZoneIds().stream()
            .filter(id -> id.contains("/") && !id.matches("(SystemV|Etc)/.*"))
            .sorted()
            .map(ZoneId::of)
            .toList();
    Stream<ZoneOffset> offsets =
        places.stream()
            .map(place -> Nanos.at(when, place).getOffset())
            .filter(offset -> !offset.equals(ZoneOffset.UTC))
            .distinct()
            .sorted(Comparator.reverseOrder());
    SearchableList<ZoneId> zones =
        new SearchableList<>("zones", "Search by city or offset, such as Berlin or +01:00");
    zones.offer(
        Stream.of(Stream.of(ZoneId.of("UTC")), places.stream(), offsets)
            .<ZoneId>flatMap(each -> each)
            .toList(),
        zone -> zone.getId().replace('_', ' '),
        zone ->
            zone instanceof ZoneOffset
                ? ""
                : Nanos.at(when, zone).getOffset().getId().replace("Z", "+00:00"));
    return zones;
  }

  static void askForDisplayZone(OpenWorkspace model) {
    SearchableList<ZoneId> zones = of(model.data());
    JLabel question =
        Widgets.label(
            "Times are shown in " + TimeText.zone(model.displayZone()) + ". Show them in:");
    while (Dialogs.ask("Display Zone", new Object[] {question, zones}, zones, new JButton("OK"))) {
      if (zones.chosen().size() == 1) {
        model.showTimesIn(zones.chosen().get(0));
        return;
      }
      question.setText("Choose one zone from the list:");
    }
  }
}
