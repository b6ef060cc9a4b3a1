package org.nightjar.desktop.shell;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JOptionPane;
import org.nightjar.desktop.api.SearchableList;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Asks in which zone a log was written. */
final class ZoneDialog {
  private ZoneDialog() {}

  static Optional<ZoneId> ask(LogSource log) {
    TimeRange extent = log.status().extent();
    long when = extent == null ? Nanos.of(Instant.now()) : extent.start();
    Stream<String> places =
        ZoneId.getAvailableZoneIds().stream()
            .filter(id -> id.contains("/") && !id.matches("(SystemV|Etc)/.*"))
            .sorted();
    SearchableList<ZoneId> zones =
        new SearchableList<>("zones", "Search by city or offset, such as Berlin or +01:00");
    zones.offer(
        Stream.concat(Stream.of("UTC"), places).map(ZoneId::of).toList(),
        zone ->
            zone.getId().replace('_', ' ')
                + "   "
                + Nanos.at(when, zone).getOffset().getId().replace("Z", "+00:00"));
    Object[] content = {
      Widgets.label(
          "Times in " + PlainText.escape(log.name()) + " that name no zone were written in:"),
      zones
    };
    while (JOptionPane.showConfirmDialog(
            Widgets.mainWindow(),
            content,
            "Time Zone",
            JOptionPane.OK_CANCEL_OPTION,
            JOptionPane.PLAIN_MESSAGE)
        == JOptionPane.OK_OPTION) {
      if (zones.chosen().size() == 1) {
        return Optional.of(zones.chosen().get(0));
      }
      content[0] =
          Widgets.label("Choose one zone from the list for " + PlainText.escape(log.name()) + ":");
    }
    return Optional.empty();
  }
}
