package org.nightjar.engine.packets;

import java.time.ZoneId;
import java.time.ZoneOffset;

/** A display filter, and the zone of any dates in it. An empty one passes every packet. */
public record ZonedFilter(String text, ZoneId zone) {
  public static final ZonedFilter NONE = new ZonedFilter("", ZoneOffset.UTC);

  public ZonedFilter {
    text = text.strip();
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }
}
