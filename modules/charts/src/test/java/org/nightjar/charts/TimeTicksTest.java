package org.nightjar.charts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

class TimeTicksTest {
  private static List<String> labels(String start, long length, String zone, int most) {
    long from = Nanos.of(Instant.parse(start));
    return TimeTicks.within(new TimeRange(from, from + length), ZoneId.of(zone), most).stream()
        .map(TimeTicks.Tick::label)
        .toList();
  }

  @Test
  void theRepeatedAutumnHourIsLabelledTwice() {
    assertThat(labels("2025-10-25T23:30:00Z", 150 * Nanos.MINUTE, "Europe/Berlin", 5))
        .containsExactly("01:30", "02:00", "02:30", "02:00", "02:30", "03:00");
  }

  @Test
  void daysStayOnLocalMidnightAcrossAChangeOfClocks() {
    assertThat(labels("2025-10-24T12:00:00Z", 4 * Nanos.DAY, "Europe/Berlin", 4))
        .containsExactly("2025-10-25", "2025-10-26", "2025-10-27", "2025-10-28");
  }

  @Test
  void ticksAreRoundInAHalfHourZoneAndBelowAMillisecond() {
    assertThat(labels("2025-01-01T17:00:00Z", 3 * Nanos.HOUR, "Asia/Kolkata", 3))
        .containsExactly("23:00", "2025-01-02", "01:00");
    assertThat(labels("2025-01-01T10:00:00Z", Nanos.MILLISECOND, "UTC", 2))
        .containsExactly("10:00:00.0000", "10:00:00.0005", "10:00:00.0010");
  }
}
