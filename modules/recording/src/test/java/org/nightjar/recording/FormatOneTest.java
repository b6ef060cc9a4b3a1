package org.nightjar.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.nightjar.proto.recording.Arrival;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Event.Kind;

/**
 * A recording by the first release, which every later one must read the same way. Its script sent
 * one packet, spent 150 ms in a short-lived thread, renamed itself and rotated its log.
 */
class FormatOneTest {
  private Recording recording;

  @BeforeEach
  void open() throws IOException {
    recording = Recording.open(Path.of("src/test/resources/format-1"));
  }

  @Test
  void manifestStateAndPackets() throws IOException {
    assertThat(recording.state()).isEqualTo(Recording.State.FINISHED);
    assertThat(recording.manifest().getHost()).isEqualTo("fixture");
    assertThat(recording.manifest().getZone()).isEqualTo("UTC");
    assertThat(recording.manifest().getStartEpochNs()).isEqualTo(1798201703183549207L);
    assertThat(recording.manifest().getCaptures(0).getFilter()).isEqualTo("udp port 7001");
    assertThat(recording.manifest().getInterfaces(0).getAddresses(0).toByteArray())
        .containsExactly(127, 0, 0, 1);
    assertThat(recording.packetSegments()).map(path -> path.toFile().length()).containsExactly(86L);
  }

  @Test
  void threads() throws IOException {
    assertThat(Transcript.next(recording.threadReader()))
        .containsExactly(
            "sample 1798201703239322461",
            "process 1 26 work ./work",
            "process renamed 1 work /usr/bin/python3 ./work",
            "born 2 26 26 work",
            "counters 2 32644878 30000000 0 31636115 79",
            "sample 1798201703779473811",
            "process renamed 1 renamed /usr/bin/python3 ./work",
            "renamed 2 renamed",
            "counters 2 33403869 30000000 0 32183580 86",
            "exited 1 26 146596131",
            "sample 1798201704282493865",
            "sample 1798201704777988388",
            "ended 2",
            "sample 1798201705100143725");
  }

  @Test
  void log() throws IOException {
    RecordedLog log = recording.logs().get(0);
    List<Arrival> arrivals = new ArrayList<>();
    log.arrivalReader().read(arrivals::add, Assertions::fail);

    assertThat(log.origin()).isEqualTo("/srv/app.log");
    assertThat(log.segments().get(0).path())
        .hasContent("2026-01-01 10:00:00 INFO first\n2026-01-01 10:00:01 WARN second\n");
    assertThat(arrivals)
        .map(Arrival::getOffset, Arrival::getEpochNs)
        .containsExactly(tuple(0L, 1798201703483909820L), tuple(31L, 1798201704291360550L));
  }

  @Test
  void events() throws IOException {
    List<Event> events = new ArrayList<>();
    recording.eventReader().read(events::add, Assertions::fail);

    assertThat(events)
        .map(Event::getKind, Event::getSubject)
        .containsExactly(
            tuple(Kind.LOG_ROTATED, "/srv/app.log"),
            tuple(Kind.PROCESS_ENDED, "./work"),
            tuple(Kind.STOPPED, ""));
  }
}
