package org.nightjar.engine.packets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.table.View;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

class PacketReadingTest extends Fixtures {
  private static final long START = at("2025-01-01T22:00:00Z");

  private static PacketTable packets(Workspace workspace) {
    return new PacketTable(workspace.sources(PacketSource.class));
  }

  @Test
  void fieldsComeFromTheCoreInWiresharksSpelling() throws IOException {
    PacketTable table = packets(open(file("a.pcap", Captures.dnsQueries(START + 5))));
    assertThat(
            rows(
                table,
                "frame.time_epoch",
                "frame.time",
                "ip.dst",
                "udp.dstport",
                "tcp.srcport",
                "dns.id",
                "dns.qry.name"))
        .containsExactly(
            "1735768800.000000005|Jan  1, 2025 22:00:00.000000005 UTC|10.0.0.53|53||0x00ab|host0.example");
    assertThatThrownBy(() -> table.column("udp.dstprot"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("udp.dstport");
  }

  @Test
  void filesOpenedTogetherAreOneCapture() throws IOException {
    Workspace workspace =
        open(
            file("a.pcap", Captures.dnsQueries(START, START + 2)),
            file("b.pcap", Captures.dnsQueries(START + 1)));
    assertThat(rows(packets(workspace), "frame.number", "dns.qry.name"))
        .containsExactly("1|host0.example", "2|host0.example", "3|host1.example");
  }

  @Test
  void aViewPagesAndDetailsAcrossBatches() throws IOException {
    Workspace workspace =
        open(
            file(
                "a.pcap",
                Captures.dnsQueries(
                    LongStream.range(0, 40_000)
                        .map(i -> START + i * Nanos.MILLISECOND)
                        .toArray())));
    workspace.indexAll();
    PacketTable table = packets(workspace);
    View view =
        table.view(
            new TimeRange(START + 10 * Nanos.SECOND, START + 39 * Nanos.SECOND),
            Cancellation.NEVER);
    assertThat(view.size()).isEqualTo(29_000);
    assertThat(lines(view.page(28_999, 1, columns(table, "frame.number", "dns.qry.name"))))
        .containsExactly("39000|host38999.example");

    PacketTree details = (PacketTree) view.details(0).orElseThrow();
    ByteBuffer bytes = details.sources().get(0).bytes();
    PacketTree.Node address =
        details.nodes().stream()
            .filter(field -> field.name().equals("ip.dst"))
            .findFirst()
            .orElseThrow();
    assertThat(bytes.getInt(address.offset())).isEqualTo(0x0a000035);
    assertThat(
            workspace
                .sources(PacketSource.class)
                .get(0)
                .tracks()
                .bytes()
                .over(new Grid(START + 20 * Nanos.SECOND, Nanos.SECOND, 1))
                .sum(0))
        .isEqualTo(1000.0 * bytes.limit());
  }

  @Test
  void aCutOffCaptureGivesItsWholePackets() throws IOException {
    byte[] whole = Captures.dnsQueries(START, START + 1, START + 2);
    assertThat(
            packets(open(file("a.pcap", Arrays.copyOf(whole, whole.length - 1))))
                .count(TimeRange.ALL))
        .isEqualTo(2);
    assertThat(warnings).singleElement().asString().contains("a.pcap");
    Path header = file("b.pcap", Arrays.copyOf(whole, 10));
    assertThatThrownBy(() -> open(header))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("b.pcap");
  }
}
