package org.nightjar.engine.source;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ReadOptions} that apply to one input.
 *
 * @param ownZone whether the zone was given for this input by name, and so overrules its format's
 */
public record Timing(
    ZoneId zone, boolean ownZone, long shift, @Nullable Integer year, @Nullable String timeFormat) {
  public Timing withTimeFormat(@Nullable String format) {
    return new Timing(zone, ownZone, shift, year, format);
  }
}
