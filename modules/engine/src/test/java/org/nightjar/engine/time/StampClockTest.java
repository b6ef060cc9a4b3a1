package org.nightjar.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.engine.Fixtures;

class StampClockTest {
  private static long resolve(StampClock clock, DateLayout layout, String text) {
    Stamp stamp = new Stamp();
    assertThat(new TimestampParser(layout).parse(text.getBytes(UTF_8), 0, text.length(), stamp))
        .isTrue();
    return clock.resolve(stamp);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "UTC"})
  void recoversEveryInstantOfYearsOfLocalTimes(String name) {
    ZoneId zone = ZoneId.of(name);
    Map<DateLayout, String> patterns =
        Map.of(
            DateLayout.ISO,
            "uuuu-MM-dd HH:mm:ss",
            DateLayout.MONTH_FIRST,
            "MMM d HH:mm:ss",
            DateLayout.NONE,
            "HH:mm:ss");
    patterns.forEach(
        (layout, pattern) -> {
          DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(zone);
          Instant time = Instant.parse("2015-06-01T12:00:00Z");
          StampClock clock = new StampClock(zone, LocalDate.ofInstant(time, zone));
          Random random = new Random(4);
          for (int i = 0; i < 60_000; i++) {
            assertThat(resolve(clock, layout, format.format(time))).isEqualTo(Nanos.of(time));
            time = time.plusSeconds(random.nextInt(1500));
          }
        });
  }

  @Test
  void aLateLineAtNewYearStaysInTheOldYear() {
    StampClock clock = new StampClock(ZoneOffset.UTC, LocalDate.of(2024, 1, 1));
    assertThat(
            Stream.of("Dec 31 23:59:58", "Jan 1 00:00:00", "Dec 31 23:59:59", "Jan 1 00:00:01")
                .map(text -> resolve(clock, DateLayout.MONTH_FIRST, text)))
        .containsExactly(
            Fixtures.at("2024-12-31T23:59:58Z"),
            Fixtures.at("2025-01-01T00:00:00Z"),
            Fixtures.at("2024-12-31T23:59:59Z"),
            Fixtures.at("2025-01-01T00:00:01Z"));
  }

  @Test
  void oneStrayStampDoesNotMoveTheLinesAfterIt() {
    StampClock years = new StampClock(ZoneOffset.UTC, LocalDate.of(2024, 1, 1));
    Stream.of("Mar 1 10:00:00", "Jan 5 10:00:00")
        .forEach(text -> resolve(years, DateLayout.MONTH_FIRST, text));
    assertThat(resolve(years, DateLayout.MONTH_FIRST, "Mar 1 10:00:01"))
        .isEqualTo(Fixtures.at("2024-03-01T10:00:01Z"));
    for (String stray : List.of("00:00:05", "22:00:00")) {
      StampClock days = new StampClock(ZoneOffset.UTC, LocalDate.of(2024, 1, 1));
      Stream.of("10:00:00", stray).forEach(text -> resolve(days, DateLayout.NONE, text));
      assertThat(resolve(days, DateLayout.NONE, "10:00:01"))
          .isEqualTo(Fixtures.at("2024-01-01T10:00:01Z"));
    }
  }
}
