package org.nightjar.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** Files opened together, of which some cannot be read. */
class OpeningTest extends Fixtures {
  @Test
  void aFileThatFailsAfterItsKindIsKnownCostsOnlyItself() throws IOException {
    Path log = file("a.log", Inputs.log(3, "fine"));
    Path top = top("good.top", "10:00:00", "10:00:01");
    Path capture = file("good.pcap.gz", gzip(Inputs.capture(5, 0)));
    Path oneFrame = top("short.top", "11:00:00");
    Path cut = file("cut.pcap", Arrays.copyOf(Inputs.capture(1, 0), 10));
    List<Path> all = List.of(log, oneFrame, top, cut, capture);
    Workspace workspace = open();

    assertThatThrownBy(() -> workspace.add(all, Cancellation.NEVER))
        .hasMessageContaining("cut.pcap");
    workspace.addReadable(all, Cancellation.NEVER);
    workspace.indexAll();

    assertThat(workspace.sources(Source.class))
        .map(source -> source.name() + " " + source.status().rows())
        .containsExactlyInAnyOrder("a.log 3", "good.top 1", "good.pcap.gz 5");
    assertThat(warnings)
        .anyMatch(warning -> warning.contains(oneFrame + " has fewer than two"))
        .anyMatch(warning -> warning.contains(cut.toString()));
  }

  @Test
  void withNothingReadableTheFirstFailureIsTheError() throws IOException {
    List<Path> files = List.of(top("a.top", "10:00:00"), top("b.top", "11:00:00"));

    assertThatThrownBy(() -> open().addReadable(files, Cancellation.NEVER))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("a.top has fewer than two");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aSkippedFileIsGuardedAndCanBeAddedOnceItHasLines() throws IOException {
    List<Path> files = List.of(file("a.log", Inputs.log(3, "a")), file("b.log", new byte[0]));
    Workspace workspace = open();
    workspace.addReadable(files, Cancellation.NEVER);
    workspace.addReadable(files, Cancellation.NEVER);
    assertThatThrownBy(() -> workspace.checkNotAnInput(files.get(1)))
        .isInstanceOf(UsageException.class);

    file("b.log", Inputs.log(2, "b"));
    workspace.addReadable(files, Cancellation.NEVER);

    assertThat(logs(workspace).count(TimeRange.ALL)).isEqualTo(5);
  }

  @Test
  void eachSourceKnowsItsOwnFiles() throws IOException {
    Path first = top("1.top", "10:00:00", "10:00:01");
    Path second = top("2.top", "10:00:02", "10:00:03", "10:00:04", "10:00:05");
    Path overlapping = top("3.top", "10:00:03", "10:00:04");
    Workspace workspace = open(first, second, overlapping);

    assertThat(workspace.sources(Source.class))
        .map(workspace::inputsOf)
        .containsExactly(List.of(first, second), List.of(overlapping));
  }

  @Test
  void aModificationTimeCenturiesAheadDoesNotDateALog() throws IOException {
    Path log =
        file(
            "syslog", "Mar  1 10:00:00 host app: a\nMar  1 10:00:01 host app: b\n".getBytes(UTF_8));
    Files.setLastModifiedTime(log, FileTime.from(Instant.parse("2250-01-01T00:00:00Z")));
    long now = Nanos.of(Instant.now());

    assertThat(open(log).scanExtent().orElseThrow().start())
        .isBetween(now - 367 * Nanos.DAY, now + 2 * Nanos.DAY);
  }

  private Path top(String name, String... times) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String time : times) {
      text.append("top - " + time + " up 1 day,  1 user,  load average: 0.00, 0.00, 0.00\n\n")
          .append("  PID USER      PR  NI    VIRT    RES    SHR S  %CPU  %MEM     TIME+ COMMAND\n")
          .append("    7 shop      20   0    1000    100     10 S   0.0   0.1   0:01.00 shop\n\n");
    }
    return Files.setLastModifiedTime(
        file(name, text.toString().getBytes(UTF_8)),
        FileTime.from(Instant.parse("2025-03-01T12:00:00Z")));
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }
}
