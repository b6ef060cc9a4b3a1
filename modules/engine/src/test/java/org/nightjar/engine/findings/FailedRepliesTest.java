package org.nightjar.engine.findings;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.PacketQuery;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.Workspace;

/** A server fails for 30 s, and later gives for 30 s a reply that only looks like a failure. */
class FailedRepliesTest extends Fixtures {
  private void check(
      int port,
      Function<String, List<String>> talk,
      String good,
      String failed,
      String harmless,
      String words)
      throws IOException {
    TcpCapture capture = new TcpCapture(port);
    for (int second = 0; second < 600; second++) {
      String reply = second / 30 == 10 ? failed : second / 30 == 15 ? harmless : good;
      capture.talk((Night.START + second) * Nanos.SECOND, talk.apply(reply).toArray(String[]::new));
    }
    Workspace workspace = open(file("a.pcap", capture.bytes()));
    workspace.indexAll();
    List<Finding> findings =
        new Examiner(workspace).examine(TimeRange.ALL, Set.of(), Cancellation.NEVER).findings();
    assertThat(findings)
        .singleElement()
        .extracting(Finding::summary)
        .asString()
        .contains(
            ":" + port + " answered ",
            "with an error such as \"" + words + "\" in 30 s, and at no other time");
    List<Evidence> evidence = findings.get(0).signs().get(0).evidence();
    String filter = ((Evidence.OfPackets) evidence.get(0)).filter();
    PacketSource.Parts parts = workspace.sources(PacketSource.class).get(0).parts();
    PacketQuery query =
        new PacketQuery(
            parts, Decoding.PLAIN, filter, UTC, TimeRange.ALL, Long.MAX_VALUE, warning -> {});
    assertThat(query.count()).isEqualTo(30);
  }

  @Test
  void redisErrorsButNoRedirections() throws IOException {
    check(
        6379,
        reply -> List.of("*1\r\n$4\r\nPING\r\n", reply),
        "+PONG\r\n",
        "-BUSY Redis is busy running a script\r\n",
        "-MOVED 3999 10.0.0.3:6379\r\n-ASK 3999 10.0.0.3:6379\r\n",
        "BUSY Redis is busy running a script");
  }

  private static String pgsql(char type, String body) {
    return type + "\0\0\0" + (char) (4 + body.length()) + body;
  }

  @Test
  void postgresErrorsButNoNotices() throws IOException {
    String done = pgsql('C', "SELECT 0\0");
    check(
        5432,
        reply -> List.of(pgsql('Q', "select 1\0"), reply + pgsql('Z', "I")),
        done,
        pgsql('E', "SFEHLER\0C40P01\0Mdeadlock\0\0"),
        pgsql('N', "SHINWEIS\0C42P07\0Mexists\0\0") + done,
        "deadlock");
  }

  private static String mysql(int sequence, String body) {
    return (char) body.length() + "\0\0" + (char) sequence + body;
  }

  @Test
  void mysqlErrorsButNoProgressReports() throws IOException {
    String ok = "\0\0\0\2\0\0\0";
    check(
        3306,
        reply -> List.of(mysql(0, "\3commit"), reply),
        mysql(1, ok),
        mysql(1, "\377\275\4#40001Deadlock"),
        mysql(1, "\377\377\377\1\1\2\0\0\0\0") + mysql(2, ok),
        "Deadlock");
  }

  @Test
  void refusedMqttConnections() throws IOException {
    check(
        1883,
        reply -> List.of("\20\15\0\4MQTT\4\2\0\74\0\1a", reply),
        "\40\2\0\0",
        "\40\2\0\3",
        "\40\2\1\0",
        "code 3");
  }
}
