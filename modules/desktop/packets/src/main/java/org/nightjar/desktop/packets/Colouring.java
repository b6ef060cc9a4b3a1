package org.nightjar.desktop.packets;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.prefs.Preferences;
import javax.swing.JMenu;
import javax.swing.UIManager;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.DisplayFilters;
import org.openide.util.NbPreferences;

/**
 * Rules that colour packets. The first whose filter matches wins, and the user's own come first.
 */
final class Colouring {
  /** How far a colour stands out from the table. */
  enum Strength {
    FAINT,
    STRONG
  }

  /** Colours that are mixed into the table's background, so that they suit either theme. */
  enum Hue {
    RED(0xe5372f),
    ORANGE(0xf28c0f),
    YELLOW(0xe6c700),
    GREEN(0x3fae3a),
    TEAL(0x14b0a8),
    BLUE(0x2b8ce6),
    PURPLE(0x8a63e8),
    PINK(0xe055b5),
    GREY(0x7d8590);

    static final List<Hue> OFFERED = List.of(YELLOW, GREEN, TEAL, BLUE, PURPLE, PINK);

    private final int rgb;

    Hue(int rgb) {
      this.rgb = rgb;
    }

    String label() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }

    RowLook look(Strength strength) {
      Color table = UIManager.getColor("Table.background");
      return new RowLook(
          strength == Strength.STRONG ? Widgets.theme().text() : null,
          Theme.mix(table, new Color(rgb), strength == Strength.STRONG ? 0.36 : 0.12));
    }
  }

  private record Rule(String name, String filter, Hue hue, Strength strength) {}

  private static final String ON = "colouring";
  private static final List<Rule> USUAL =
      List.of(
          new Rule(
              "Malformed, or a bad checksum",
              "_ws.malformed || ip.checksum.status == 0 || tcp.checksum.status == 0 || udp.checksum.status == 0",
              Hue.PINK,
              Strength.STRONG),
          new Rule("TCP reset", "tcp.flags.reset == 1", Hue.RED, Strength.STRONG),
          new Rule(
              "TCP trouble",
              "tcp.analysis.flags && !tcp.analysis.window_update && !tcp.analysis.keep_alive && !tcp.analysis.keep_alive_ack",
              Hue.ORANGE,
              Strength.STRONG),
          new Rule(
              "ICMP error",
              "icmp.type in {3..5, 11, 12} || icmpv6.type in {1..4}",
              Hue.ORANGE,
              Strength.STRONG),
          new Rule("ICMP", "icmp || icmpv6", Hue.PINK, Strength.FAINT),
          new Rule("ARP", "arp", Hue.YELLOW, Strength.FAINT),
          new Rule("HTTP", "http || http2", Hue.GREEN, Strength.FAINT),
          new Rule(
              "TCP opening or closing",
              "tcp.flags.syn == 1 || tcp.flags.fin == 1",
              Hue.GREY,
              Strength.FAINT),
          new Rule("TCP with data", "tcp.len > 0", Hue.PURPLE, Strength.FAINT),
          new Rule("UDP", "udp", Hue.BLUE, Strength.FAINT));

  private final Runnable onChange;
  private final List<Rule> rules = new ArrayList<>(USUAL);
  private boolean on = preferences().getBoolean(ON, true);

  Colouring(Runnable onChange) {
    this.onChange = onChange;
  }

  List<String> filters() {
    return on ? rules.stream().map(Rule::filter).toList() : List.of();
  }

  /** {@code match} counts {@link #filters} from 1. Rows fetched before a change may be ahead. */
  RowLook look(int match) {
    if (match == 0 || match > rules.size()) {
      return RowLook.PLAIN;
    }
    Rule rule = rules.get(match - 1);
    return rule.hue.look(rule.strength);
  }

  boolean isOn() {
    return on;
  }

  void toggle() {
    on = !on;
    preferences().putBoolean(ON, on);
    onChange.run();
  }

  void add(String filter, Hue hue) {
    rules.removeIf(rule -> rule.filter.equals(filter) && !USUAL.contains(rule));
    rules.add(0, new Rule(filter, filter, hue, Strength.STRONG));
    on = true;
    onChange.run();
  }

  /** Drops the colours whose filters name fields that are gone. */
  void keepValid(Decoding decoding) {
    rules.removeIf(
        rule -> !USUAL.contains(rule) && DisplayFilters.check(rule.filter, decoding).isPresent());
  }

  boolean hasOwn() {
    return rules.size() > USUAL.size();
  }

  void removeOwn() {
    rules.retainAll(USUAL);
    onChange.run();
  }

  /** What each colour means. Choosing one applies its filter. */
  JMenu key(Consumer<String> apply) {
    JMenu menu = new JMenu("Filter by Colour");
    for (Rule rule : rules) {
      menu.add(
              Widgets.menuItem(FilterHistory.shortened(rule.name), () -> apply.accept(rule.filter)))
          .setIcon(new Swatch(rule.hue.look(rule.strength)));
    }
    return menu;
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(Colouring.class);
  }
}
