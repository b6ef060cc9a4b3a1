package org.nightjar.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that sum a capture up. */
class PacketReportsTest {
  private String capture = "";

  @BeforeEach
  void writeCapture(@TempDir Path folder) throws IOException {
    capture = SmallCapture.write(folder.resolve("shop.pcap")).toString();
  }

  private Launched run(String command, String options) throws Exception {
    return Launched.run(
        Stream.concat(Stream.of(command, capture), Stream.of(options.split(" ")))
            .toArray(String[]::new));
  }

  @Test
  void conversationsComeLargestFirstOrAsSorted() throws Exception {
    assertThat(
            run(
                    "conversations",
                    "--format tsv -e server_port -e protocol -e packets -e rtt_ns -e reply_max_ns -e retransmissions -Y frame.number<10")
                .output())
        .isEqualTo("80\thttp\t7\t20000000\t10000000\t1\n53\tdns\t2\t\t10000000\t0\n");
    assertThat(
            run(
                    "conversations",
                    "--format tsv -e protocol --sort server_port --decode-as udp.port==7777,dns")
                .output())
        .isEqualTo("dns\nhttp\ndns\n");
  }

  @Test
  void protocolsAreCountedUnderTheirCarriers() throws Exception {
    assertThat(run("protocols", "--format tsv -e path -e packets -Y tcp").output())
        .startsWith(
            "frame\t7\nframe:eth\t7\nframe:eth:ip\t7\nframe:eth:ip:tcp\t7\nframe:eth:ip:tcp:http\t2\n");
  }

  @Test
  void followPrintsTurnsOrTheBytesThemselves() throws Exception {
    assertThat(run("follow", "-Y http.response").output())
        .startsWith(
            "── 10.0.0.1:40000 → 10.0.0.2:80, packet 6\nGET /cart HTTP/1.1\nHost: shop\n\n── ")
        .doesNotContainPattern("[\\p{Cntrl}&&[^\n\t]]");
    assertThat(run("follow", "--stream 0 --raw --from client"))
        .isEqualTo(new Launched(0, SmallCapture.REQUEST));
    assertThat(run("follow", "--stream 1 --udp --hex").output()).contains("00000000  00 ac 01 00");
    Launched absent = run("follow", "--stream 1");
    assertThat(absent.status()).isEqualTo(1);
    assertThat(absent.output()).contains("no TCP stream 1");
  }
}
