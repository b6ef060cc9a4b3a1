package org.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nightjar.system.Machine;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PacketsCommandTest {

  /** Raw IP: a DNS query for "a" to port 9000, with a wrong IP checksum. */
  private static final String QUERY =
      "4500002f 00010000 40110001 0a000001 0a000002 9c402328 001b0000 00ab0100 00010000 00000000 016100 00010001";

  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    // 2025-01-01T22:00:00Z and the two seconds after.
    Files.write(folder.resolve("a.pcap"), capture("00000065", "6775bae0", "6775bae1", "6775bae2"));
    Files.write(folder.resolve("other-link.pcap"), capture("000000e4", "6775bae3"));
    Files.write(folder.resolve("a.xz"), HexFormat.of().parseHex("fd377a585a000004"));
  }

  private static byte[] capture(String linkType, String... seconds) {
    StringBuilder hex =
        new StringBuilder("a1b2c3d4 00020004 00000000 00000000 0000ffff" + linkType);
    for (String second : seconds) {
      hex.append(second).append("00000000 0000002f 0000002f").append(QUERY);
    }
    return HexFormat.of().parseHex(hex.toString().replace(" ", ""));
  }

  /** "@" in a word stands for the folder of inputs, and "_" for a space. */
  private Result run(String words) {

    String[] arguments =
        Stream.of(words.split(" ", -1))
            .map(word -> word.replace('_', ' ').replace("@", folder + "/"))
            .toArray(String[]::new);
    return Result.of(arguments);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      -Y frame.number>1 -e frame.number                                  ¦ 2 3
      -Y frame.number>1 --count                                          ¦ 2
      -Y frame.number>1 -c 1 -e frame.number                             ¦ 2
      --since +1s --until +2s -e frame.number                            ¦ 2
      -Y frame.time>="2025-01-01_23:00:02" --zone Europe/Berlin --count  ¦ 1
      -d udp.port==9000,syslog -Y dns --count                            ¦ 0
      --decode-as udp.port==9000,dns -c 1 -e dns.qry.name                ¦ a
      --validate-checksums -c 1 -e ip.checksum.status                    ¦ 0
      """)
  void printsWhatWasAsked(String words, String lines) {
    assertThat(run("packets @a.pcap --format tsv " + words))
        .isEqualTo(new Result(0, lines.replace(' ', '\n') + "\n", ""));
  }

  @Test
  void aFilterOnRepliesShowsTheirTimes() {
    assertThat(run("packets @a.pcap -Y !reply.time").out()).contains("Reply time", "Request");
    assertThat(run("packets @a.pcap -Y udp").out()).doesNotContain("Reply time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
      --count                           ¦ 2 ¦ Name a capture to read, or an interface
      @a.pcap -i lo                     ¦ 2 ¦ either inputs or -i
      @a.pcap -f udp                    ¦ 2 ¦ use a display filter with -Y
      @a.pcap -d udp.port==9000,pigeon  ¦ 2 ¦ must be one of
      @a.pcap -e ip.scr                 ¦ 2 ¦ ip.src
      @a.pcap -V -e ip.src              ¦ 2 ¦ do not go with them
      @a.pcap -w @b.txt                 ¦ 2 ¦ does not end in .pcap or .pcapng
      @a.pcap -o @b.pcap                ¦ 2 ¦ save packets with -w
      @a.pcap -w @a.pcap                ¦ 2 ¦ is one of the inputs
      @a.xz                             ¦ 1 ¦ pipe it in from 'xz -dc'
      -i no-such-thing                  ¦ 1 ¦ There is no interface no-such-thing
      """)
  void aFailureIsOneSentenceAndAStatus(String words, int status, String cause) {
    Result result = run("packets " + words);
    assertThat(result.err()).contains(cause).hasLineCount(1);
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aWrongFilterIsPointedAt() {
    Result result = run("packets @a.pcap -Y udp_&&_tcp.prot_==_80");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err())
        .contains("tcp.port")
        .endsWith("\n  udp && tcp.prot == 80\n         ^^^^^^^^\n");
    assertThat(run("packets @a.pcap -Y " + "(".repeat(50_000)).err()).hasSizeLessThan(600);
  }

  @Test
  void detailsAreATreeAndBytes() {
    assertThat(run("packets @a.pcap -c 1 -x").out())
        .containsOnlyOnce("\n    Destination Port: 9000\n")
        .contains("\n0010  0a 00 00 02 9c 40 23 28 00 1b 00 00 00 ab 01 00   .....@#(........\n");
  }

  @Test
  void aFailedSaveLeavesTheOldFile() {
    assertThat(run("packets @a.pcap -Y frame.number>1 -w @saved.pcap"))
        .isEqualTo(new Result(0, "", ""));
    Result mixed = run("packets @a.pcap @other-link.pcap -w @saved.pcap");
    assertThat(mixed.status()).isEqualTo(2);
    assertThat(mixed.err()).contains("save as .pcapng");
    assertThat(run("packets @saved.pcap --count").out()).isEqualTo("2\n");
  }

  @Test
  void anEpochTimeIsPrintedHoweverFarAwayItIs() throws IOException {
    String packet = "00000006 00000020 00000000 %s 00000000 00000000 00000020";
    String file =
        "0a0d0d0a 0000001c 1a2b3c4d 00010000 ffffffff ffffffff 0000001c 00000001 00000014 00010000 00000000 00000014"
            + packet.replace("%s", "00000000 00000001")
            + packet.replace("%s", "ffffffff ffffffff");
    Files.write(folder.resolve("far.pcapng"), HexFormat.of().parseHex(file.replace(" ", "")));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Nightjar.run(
        out,
        OutputStream.nullOutputStream(),
        "packets",
        folder + "/far.pcapng",
        "-eframe.time_epoch",
        "--format=tsv");
    assertThat(out.toString(UTF_8)).isEqualTo("0.000001000\n18446744073709.551615000\n");
  }

  @Test
  void fieldsHaveATypeAndAMeaning() {
    assertThat(run("fields IP.src --format tsv").out())
        .startsWith("ip.src\tIPv4 address\tIPv4: Source");
  }

  @Test
  void aLiveCaptureShowsPacketsAtOnceAndEndsCleanlyOnASignal() throws Exception {
    assumeTrue(Machine.local().captureRights().obstacle().isEmpty(), "needs the right to capture");
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      Process live =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "--enable-native-access=ALL-UNNAMED",
                  "-Djava.library.path=" + System.getProperty("java.library.path"),
                  "-cp",
                  System.getProperty("java.class.path"),
                  Nightjar.class.getName(),
                  "packets",
                  "-iany",
                  "-fhost 127.0.0.1 and udp port " + socket.getLocalPort(),
                  "-eframe.direction",
                  "-eudp.length",
                  "--format=tsv")
              .start();
      try {
        assertThat(live.errorReader(UTF_8).readLine()).startsWith("Capturing on any");
        socket.send(new DatagramPacket(new byte[1], 1, socket.getLocalSocketAddress()));
        assertThat(live.inputReader(UTF_8).readLine()).isEqualTo("in\t9");
        socket.send(new DatagramPacket(new byte[2], 2, socket.getLocalSocketAddress()));
        assertThat(live.toHandle().destroy()).isTrue();
        assertThat(live.inputReader(UTF_8).lines()).containsExactly("in\t10");
        assertThat(live.waitFor()).isZero();
      } finally {
        live.destroyForcibly();
      }
    }
  }
}
