package org.nightjar.recorder.listen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.nightjar.recording.LogWriter;
import org.nightjar.recording.RecordingWriter;

/**
 * Gives each open connection a log to itself, so that no lines mix and each is read by its own
 * layout. Some senders connect for every message; once there are many logs, a connection therefore
 * continues that of an ended one from the same host whose first line looked alike.
 */
final class SenderLogs implements Closeable {
  static final int LOGS_BEFORE_REUSE = 200;

  private static final int LOOKED_AT_BYTES = 64;
  private static final int SHAPE_LENGTH = 12;
  private static final Pattern WORDS = Pattern.compile("[\\p{Alpha}\\x80-\\xff]+");
  private static final Pattern NUMBERS = Pattern.compile("\\d+");
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  record Likeness(InetAddress host, String shape) {}

  record Lent(Likeness likeness, LogWriter writer) {}

  private final RecordingWriter recording;
  private final int mostOpen;
  private final Set<Lent> idle = new LinkedHashSet<>();
  private final Map<Likeness, Deque<Lent>> idleByLikeness = new HashMap<>();
  private int open;

  SenderLogs(RecordingWriter recording, int mostOpen) {
    this.recording = recording;
    this.mostOpen = mostOpen;
  }

  synchronized Lent borrow(InetSocketAddress sender, byte[] firstText) throws IOException {
    Likeness likeness = new Likeness(sender.getAddress(), shapeOf(firstText));
    if (open >= Math.min(LOGS_BEFORE_REUSE, mostOpen) && idleByLikeness.containsKey(likeness)) {
      return takeIdle(likeness);
    }
    if (open >= mostOpen && !idle.isEmpty()) {
      takeIdle(idle.iterator().next().likeness).writer.close();
      open--;
    }
    open++;
    return new Lent(likeness, recording.newLog(ListenAddress.format(sender)));
  }

  /** Its last line must be ended. */
  synchronized void giveBack(Lent log) {
    idle.add(log);
    idleByLikeness.computeIfAbsent(log.likeness, first -> new ArrayDeque<>()).add(log);
  }

  @Override
  public synchronized void close() throws IOException {
    for (Lent log : idle) {
      log.writer.close();
    }
  }

  private Lent takeIdle(Likeness likeness) {
    Deque<Lent> alike = Objects.requireNonNull(idleByLikeness.get(likeness));
    Lent log = alike.remove();
    if (alike.isEmpty()) {
      idleByLikeness.remove(likeness);
    }
    idle.remove(log);
    return log;
  }

  private static String shapeOf(byte[] text) {
    String start = new String(text, 0, Math.min(text.length, LOOKED_AT_BYTES), ISO_8859_1);
    String shape = WORDS.matcher(start.lines().findFirst().orElse("")).replaceAll("a");
    shape = BLANKS.matcher(NUMBERS.matcher(shape).replaceAll("0")).replaceAll(" ");
    return shape.substring(0, Math.min(shape.length(), SHAPE_LENGTH));
  }
}
