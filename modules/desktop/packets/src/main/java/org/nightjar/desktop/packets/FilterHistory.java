package org.nightjar.desktop.packets;

import java.util.List;
import java.util.prefs.Preferences;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nightjar.desktop.widgets.Widgets;
import org.openide.util.NbPreferences;

/** The filters that were applied lately, in any workspace and across restarts. */
final class FilterHistory {
  private static final String KEY = "filter.";
  private static final int MOST = 20;
  private static final int LONGEST_SHOWN = 90;

  private FilterHistory() {}

  /** The latest first. */
  static List<String> all() {
    return IntStream.range(0, MOST)
        .mapToObj(place -> preferences().get(KEY + place, ""))
        .filter(filter -> !filter.isEmpty())
        .toList();
  }

  static void add(String filter) {
    if (filter.isEmpty() || filter.length() > Preferences.MAX_VALUE_LENGTH) {
      return;
    }
    List<String> kept =
        Stream.concat(Stream.of(filter), all().stream()).distinct().limit(MOST).toList();
    for (int place = 0; place < kept.size(); place++) {
      preferences().put(KEY + place, kept.get(place));
    }
  }

  /** A filter as a menu shows it. */
  static String shortened(String filter) {
    return Widgets.shortened(filter, LONGEST_SHOWN);
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(FilterHistory.class);
  }
}
