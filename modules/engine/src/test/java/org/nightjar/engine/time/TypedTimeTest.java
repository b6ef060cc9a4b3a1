package org.nightjar.engine.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.UsageException;

class TypedTimeTest {
  /** 22:00:20 to 06:00 in Berlin. */
  private final TypedTime night =
      new TypedTime(
          ZoneId.of("Europe/Berlin"),
          () ->
              new TimeRange(
                  Fixtures.at("2025-01-01T21:00:20Z"), Fixtures.at("2025-01-02T05:00:00Z")));

  @ParameterizedTest
  @CsvSource({
    "03:10, 03:15, 2025-01-02T02:10:00Z, 2025-01-02T02:15:00Z",
    "22:00, 01:00, 2025-01-01T21:00:00Z, 2025-01-02T00:00:00Z",
    "21:55, 07:00, 2025-01-01T20:55:00Z, 2025-01-02T06:00:00Z",
    "+1h30m, 2025-01-02, 2025-01-01T22:30:20Z, 2025-01-01T23:00:00Z",
    "2025-01-05T03:10Z, 04:00, 2025-01-05T03:10:00Z, 2025-01-06T03:00:00Z"
  })
  void findsTimesInOrNearTheInput(String since, String until, String start, String end) {
    assertThat(night.range(since, until))
        .isEqualTo(new TimeRange(Fixtures.at(start), Fixtures.at(end)));
  }

  @Test
  void refusesWhatIsNoTime() {
    assertThatThrownBy(() -> night.range("25:00", null))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'25:00'");
  }
}
