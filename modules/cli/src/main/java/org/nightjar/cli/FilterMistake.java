package org.nightjar.cli;

import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.packets.DisplayFilters;

/** A wrong display filter, which is shown with carets under the place. */
final class FilterMistake extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Of a long filter, about this much is shown before the place, of it, and after it. */
  private static final int CONTEXT = 36;

  private final String before;
  private final String place;
  private final String after;

  FilterMistake(String filter, DisplayFilters.Fault fault) {
    super(fault.message());
    int from = Math.max(0, fault.start() - 2 * CONTEXT);
    int end = Math.min(fault.end(), fault.start() + CONTEXT);
    int to = Math.min(filter.length(), end + CONTEXT);
    before = (from > 0 ? "  ..." : "  ") + shown(filter.substring(from, fault.start()));
    place = shown(filter.substring(fault.start(), end));
    after = shown(filter.substring(end, to)) + (to < filter.length() ? "..." : "");
  }

  void show(Console console) {
    console.say("nightjar: " + getMessage());
    console.say(before + place + after);
    console.say(" ".repeat(width(before)) + "^".repeat(Math.max(1, width(place))));
  }

  private static String shown(String text) {
    return PlainText.escape(text.replaceAll("\\s", " "));
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
