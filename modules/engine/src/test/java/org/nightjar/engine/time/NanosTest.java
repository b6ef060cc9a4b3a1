package org.nightjar.engine.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NanosTest {
  @ParameterizedTest
  @CsvSource({
    "1969-12-31T23:59:59.5Z, -500000000",
    "2262-04-11T23:47:16.854775806Z, 9223372036854775806",
    "2262-04-11T23:47:17Z, 9223372036854775807",
    "9999-12-31T00:00:00Z, 9223372036854775807",
    "1677-09-21T00:12:43.145224193Z, -9223372036854775807",
    "1601-01-01T00:00:00Z, -9223372036854775808"
  })
  void anInstantBeyondTheAxisIsItsNearerEnd(Instant instant, long nanos) {
    assertThat(Nanos.of(instant)).isEqualTo(nanos);
  }
}
