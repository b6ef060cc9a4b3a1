package org.nightjar.charts;

import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;
import org.nightjar.engine.track.RoundSteps;

/** Round times in a zone, and their labels. The repeated autumn hour gets its ticks twice. */
final class TimeTicks {
  record Tick(long time, String label) {}

  private TimeTicks() {}

  static List<Tick> within(TimeRange range, ZoneId zone, int most) {
    long step = RoundSteps.atLeast(range.length() / Math.max(1, most));
    List<Tick> ticks = new ArrayList<>();
    for (long time = next(range.start() - 1, step, zone);
        time <= range.end() && time >= range.start();
        time = next(time, step, zone)) {
      ticks.add(new Tick(time, label(time, step, zone)));
    }
    return ticks;
  }

  private static long next(long after, long step, ZoneId zone) {
    long next = nextAtOffset(after, step, offset(after, zone));
    long changed = offset(next, zone);
    if (step <= Nanos.HOUR || changed == offset(after, zone)) {
      return next;
    }
    // The clocks changed on the way, so the round time is at the new offset.
    return nextAtOffset(Math.max(after, next - step / 2), step, changed);
  }

  private static long nextAtOffset(long after, long step, long offset) {
    return after + step - Math.floorMod(after + offset, step);
  }

  private static long offset(long time, ZoneId zone) {
    return Nanos.at(time, zone).getOffset().getTotalSeconds() * Nanos.SECOND;
  }

  private static String label(long time, long step, ZoneId zone) {
    boolean midnight = Nanos.at(time, zone).toLocalTime().equals(LocalTime.MIDNIGHT);
    if (step >= Nanos.DAY || (midnight && step >= Nanos.MINUTE)) {
      return TimeText.date(time, zone);
    }
    if (step >= Nanos.MINUTE) {
      return TimeText.clock(time, zone, 0).substring(0, "HH:mm".length());
    }
    int digits = 0;
    for (long unit = Nanos.SECOND; step % unit != 0; unit /= 10) {
      digits++;
    }
    return TimeText.clock(time, zone, digits);
  }
}
