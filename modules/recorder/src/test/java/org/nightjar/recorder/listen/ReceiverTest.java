package org.nightjar.recorder.listen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.nightjar.proto.recording.Event;
import org.nightjar.proto.recording.Manifest;
import org.nightjar.recorder.Journal;
import org.nightjar.recorder.Recorded;
import org.nightjar.recording.Disk;
import org.nightjar.recording.Recording;
import org.nightjar.recording.RecordingWriter;

@Timeout(120)
class ReceiverTest {
  @TempDir Path folder;
  private final Journal journal = new Journal(warning -> {});
  private RecordingWriter recording;
  private Receiver receiver;
  private InetSocketAddress address;

  @Test
  void sendersNeverMixAndAllThatWasSentIsDrained() throws Exception {
    listen(1000);
    List<Socket> senders = new ArrayList<>();
    Map<String, String> sent = new HashMap<>();
    for (int i = 0; i < 250; i++) {
      senders.add(connect());
    }
    for (String piece : List.of("ERROR in ", "%d\n\tat a", ".B\nlast of %d")) {
      for (Socket sender : senders) {
        String text = piece.formatted(sender.getLocalPort());
        sender.getOutputStream().write(text.getBytes(UTF_8));
        sent.merge("127.0.0.1:" + sender.getLocalPort(), text, String::concat);
      }
    }
    while (Recording.open(folder).logs().size() < senders.size()) {
      Thread.sleep(20);
    }
    sent.replaceAll((sender, text) -> text + "\n");
    for (Socket sender : senders.subList(1, senders.size())) {
      sender.close();
    }

    assertThat(finish().logs).isEqualTo(sent);
    assertThat(senders.get(0).getInputStream().read()).as("one that stayed is closed").isNegative();
    senders.get(0).close();
  }

  @Test
  void sendersThatConnectForEachMessageShareALogWithTheirLike() throws Exception {
    listen(1000);
    for (int i = 0; i < SenderLogs.LOGS_BEFORE_REUSE + 50; i++) {
      sendAndAwaitClose("<13>message " + i + "\n");
    }
    sendAndAwaitClose("{\"other\": 1}\n");

    Map<String, String> logs = finish().logs;
    assertThat(logs).hasSizeLessThanOrEqualTo(SenderLogs.LOGS_BEFORE_REUSE + 1);
    assertThat(String.join("", logs.values())).hasLineCount(SenderLogs.LOGS_BEFORE_REUSE + 51);
    assertThat(logs.values()).anyMatch(text -> text.startsWith("{"));
  }

  @Test
  void sendersBeyondTheLimitAreTurnedAwayAndCounted() throws Exception {
    listen(1);
    try (Socket first = connect();
        Socket second = connect()) {
      assertThat(second.getInputStream().read()).isNegative();
      first.getOutputStream().write("kept\n".getBytes(UTF_8));
    }
    assertThatIOException()
        .isThrownBy(() -> new Receiver(address, 1, journal))
        .withMessageStartingWith("Cannot listen on " + receiver.address() + ": ");

    Recorded recorded = finish();
    assertThat(recorded.logs.values()).containsExactly("kept\n");
    assertThat(recorded.events)
        .map(Event::getKind, Event::getCount)
        .contains(tuple(Event.Kind.SENDERS_REFUSED, 1L));
  }

  private void listen(int mostConnections) throws Exception {
    recording = RecordingWriter.create(folder, Manifest.getDefaultInstance(), Disk.PLAIN);
    journal.writeTo(recording);
    receiver = new Receiver(ListenAddress.parse("0"), mostConnections, journal);
    receiver.start(recording);
    address = ListenAddress.parse(receiver.address());
    assertThat(address.getAddress().isLoopbackAddress()).isTrue();
  }

  private Socket connect() throws IOException {
    return new Socket(address.getAddress(), address.getPort());
  }

  private void sendAndAwaitClose(String text) throws IOException {
    try (Socket sender = connect()) {
      sender.getOutputStream().write(text.getBytes(UTF_8));
      sender.shutdownOutput();
      assertThat(sender.getInputStream().read()).isNegative();
    }
  }

  private Recorded finish() throws IOException {
    receiver.finish();
    receiver.close();
    journal.stopped("");
    Recorded recorded = new Recorded(folder);
    recording.discard();
    return recorded;
  }
}
