package org.nightjar.charts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.nightjar.charts.TimelineLayout.Presence;
import org.nightjar.engine.threads.Counter;

/** A layout as lines such as {@code panel pinned cpu} and {@code highlight cpu main}. */
final class LayoutText {
  private LayoutText() {}

  static List<String> write(TimelineLayout layout) {
    List<String> lines = new ArrayList<>();
    layout.order().forEach(panel -> lines.add("order " + panel));
    new TreeMap<>(layout.panels())
        .forEach((panel, presence) -> lines.add("panel " + word(presence) + " " + panel));
    CpuView cpu = layout.cpu();
    if (!cpu.equals(CpuView.DEFAULT)) {
      lines.add("grouping " + word(cpu.grouping()));
      lines.add("style " + word(cpu.style()));
      lines.add("counter " + word(cpu.counter()));
    }
    if (cpu.window() != CpuView.FITTED) {
      lines.add("window_ns " + cpu.window());
    }
    lines.addAll(seriesLines("hide", layout.hidden()));
    lines.addAll(seriesLines("highlight", layout.highlighted()));
    return lines;
  }

  private static List<String> seriesLines(String key, Set<SeriesId> all) {
    return all.stream().map(id -> key + " " + id.panel() + " " + id.name()).sorted().toList();
  }

  static TimelineLayout read(List<String> lines) {
    List<String> order = new ArrayList<>();
    Map<String, Presence> panels = new HashMap<>();
    CpuView cpu = CpuView.DEFAULT;
    Set<SeriesId> hidden = new HashSet<>();
    Set<SeriesId> highlighted = new HashSet<>();
    for (String line : lines) {
      String[] words = line.split(" ", 3);
      String value = words.length > 1 ? words[1] : "";
      String rest = words.length > 2 ? words[2] : "";
      switch (words[0]) {
        case "order" -> order.add(value);
        case "panel" -> named(value, Presence.values()).ifPresent(each -> panels.put(rest, each));
        case "grouping" ->
            cpu = cpu.with(named(value, CpuView.Grouping.values()).orElse(cpu.grouping()));
        case "style" -> cpu = cpu.with(named(value, CpuView.Style.values()).orElse(cpu.style()));
        case "counter" -> cpu = cpu.with(named(value, Counter.values()).orElse(cpu.counter()));
        case "window_ns" ->
            cpu = value.matches("[1-9]\\d{0,17}") ? cpu.withWindow(Long.parseLong(value)) : cpu;
        case "hide" -> hidden.add(new SeriesId(value, rest));
        case "highlight" -> highlighted.add(new SeriesId(value, rest));
        default -> {}
      }
    }
    return new TimelineLayout(order, panels, cpu, hidden, highlighted);
  }

  private static String word(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  private static <E extends Enum<E>> Optional<E> named(String word, E[] choices) {
    return Arrays.stream(choices).filter(choice -> word(choice).equals(word)).findAny();
  }
}
