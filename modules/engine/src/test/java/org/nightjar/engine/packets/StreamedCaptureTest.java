package org.nightjar.engine.packets;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.unpack.Packing;
import org.nightjar.engine.workspace.Workspace;

@Timeout(60)
class StreamedCaptureTest extends Fixtures {
  private static final long START = at("2025-01-01T22:00:00Z");
  private static final int PACKETS = 30_000;
  private static final List<Column> NAME =
      List.of(PacketFields.named("dns.qry.name", Decoding.PLAIN));

  private static byte[] queries(long first) {
    return Captures.dnsQueries(LongStream.range(0, PACKETS).map(i -> first + 2 * i).toArray());
  }

  private static byte[] packed(Packing packing, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = packing.pack(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private static List<CapturePart> parts(Workspace workspace) {
    return workspace.sources(PacketSource.class).get(0).parts().files();
  }

  private PacketQuery query(List<CapturePart> parts, String filter) {
    return new PacketQuery(
        new PacketSource.Parts(parts, false),
        Decoding.PLAIN,
        filter,
        ZoneOffset.UTC,
        TimeRange.ALL,
        Long.MAX_VALUE,
        warnings::add);
  }

  private static List<String> names(PacketQuery query) {
    List<String> names = new ArrayList<>();
    try (Rows rows = query.scan(NAME)) {
      for (Page page = rows.next(); page != null; page = rows.next()) {
        names.addAll(lines(page));
      }
    }
    return names;
  }

  @Test
  void compressedFilesMergeByTimeAndCanBeReadAgain() throws IOException {
    List<CapturePart> parts =
        parts(
            open(
                file("a", packed(Packing.GZIP, queries(START))),
                file("b", packed(Packing.ZSTD, queries(START + 1)))));
    assertThat(query(parts, "").count()).isEqualTo(2 * PACKETS);
    assertThat(names(query(parts, "frame.number in {1, 2, 59999, 60000}")))
        .containsExactly(
            "host0.example", "host0.example", "host29999.example", "host29999.example");
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "ZSTD"})
  void archivesJoinedEndToEndAreOneAndACutOneGivesWhatItHolds(Packing packing) throws IOException {
    byte[] capture = queries(START);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(packed(packing, Arrays.copyOf(capture, 1000)));
    joined.write(packed(packing, Arrays.copyOfRange(capture, 1000, capture.length)));
    assertThat(query(parts(open(file("whole", joined.toByteArray()))), "").count())
        .isEqualTo(PACKETS);
    assertThat(warnings).isEmpty();

    Path cut = file("cut", Arrays.copyOf(joined.toByteArray(), joined.size() / 2));
    assertThat(query(parts(open(cut)), "").count()).isBetween(PACKETS / 3L, PACKETS - 1L);
    assertThat(warnings)
        .anyMatch(warning -> warning.endsWith("is cut off; what came before is read."));
  }

  @Test
  void aLaterGzipHeaderThatIsCutOrDamagedIsTold() throws IOException {
    byte[] first = packed(Packing.GZIP, Captures.dnsQueries(START));
    byte[] cut = Arrays.copyOf(first, first.length + 1);
    cut[first.length] = first[0];
    assertThat(query(parts(open(file("cut", cut))), "").count()).isEqualTo(1);
    byte[] damaged = Arrays.copyOf(first, first.length + 30);
    assertThat(query(parts(open(file("damaged", damaged))), "").count()).isEqualTo(1);
    assertThat(warnings)
        .satisfiesExactly(
            warning -> assertThat(warning).contains("cut is cut off"),
            warning -> assertThat(warning).contains("damaged is damaged"));
  }

  @Test
  void aWrongChecksumIsTold() throws IOException {
    byte[] archive = packed(Packing.GZIP, queries(START));
    archive[archive.length - 6] ^= 1;
    assertThat(query(parts(open(file("a", archive))), "").count()).isEqualTo(PACKETS);
    assertThat(warnings).singleElement().asString().contains("is damaged");
  }

  @Test
  void rowsComeWhileThePipeIsStillOpen() throws IOException {
    byte[] two = Captures.dnsQueries(START, START + 1);
    Pipe pipe = Pipe.open();
    CapturePart live =
        CapturePart.live(Channels.newInputStream(pipe.source()), CapturePart.Vantage.UNKNOWN);
    try (Rows rows = query(List.of(live), "").scan(NAME)) {
      pipe.sink().write(ByteBuffer.wrap(two, 0, two.length - 1));
      assertThat(lines(requireNonNull(rows.next()))).containsExactly("host0.example");
      pipe.sink().write(ByteBuffer.wrap(two, two.length - 1, 1));
      assertThat(lines(requireNonNull(rows.next()))).containsExactly("host1.example");
      pipe.sink().close();
      assertThat(rows.next()).isNull();
    }
  }

  @Test
  void anIndexedArchiveIsReadInAnyOrderAndSavedWholeOrNotAtAll() throws IOException {
    List<CapturePart> parts = parts(open(file("a", packed(Packing.ZSTD, queries(START)))));
    Path saved = folder.resolve("saved.pcapng.gz");
    try (CaptureSession session =
        CaptureSession.indexing(parts, Decoding.PLAIN, folder.resolve("index"), warnings::add)) {
      boolean exhausted = false;
      while (!exhausted) {
        exhausted = session.scan(List.of(), TimeRange.ALL, 10_000, false).getExhausted();
      }
      assertThat(lines(session.read(new int[] {PACKETS - 1, 0}, NAME)))
          .containsExactly("host29999.example", "host0.example");
      assertThat(session.save(IntStream.of(7, 20_000).iterator(), saved, Cancellation.NEVER))
          .isEqualTo(2);
      assertThatThrownBy(() -> session.save(IntStream.of(1).iterator(), saved, () -> true))
          .isInstanceOf(CancellationException.class);
    }
    assertThat(names(query(parts(open(saved)), "")))
        .containsExactly("host7.example", "host20000.example");
    assertThat(folder).isDirectoryNotContaining("glob:**.part");
  }

  @Test
  void aFiltersFaultIsPlacedInChars() {
    String filter = "dns.qry.name == \"🐦\" && tcp.prot";
    DisplayFilters.Fault fault = DisplayFilters.check(filter, Decoding.PLAIN).orElseThrow();
    assertThat(filter.substring(fault.start(), fault.end())).isEqualTo("tcp.prot");
    assertThat(DisplayFilters.check("tcp.port == 80", Decoding.PLAIN)).isEmpty();
  }
}
