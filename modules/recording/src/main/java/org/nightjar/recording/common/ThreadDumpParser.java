package org.nightjar.recording.common;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the threads in the lines of HotSpot thread dumps, as jstack, jcmd and SIGQUIT print them.
 * Other lines are passed over, and only one thread is held at a time.
 */
public final class ThreadDumpParser {
  private static final int MAX_FRAMES = 2048;
  private static final int MAX_LINES_OF_NAME = 8;
  private static final String STATE = "java.lang.Thread.State: ";

  // Hexadecimal until Java 18, and decimal since.
  private static final Pattern NID =
      Pattern.compile(" nid=(?:0x([0-7]?\\p{XDigit}{1,7})|(\\d{1,9}))\\b");
  private static final Pattern CPU = Pattern.compile(" cpu=(\\d{1,12})[.,](\\d\\d)ms");
  private static final Pattern AGE = Pattern.compile(" elapsed=(\\d{1,9})[.,](\\d\\d)s");

  private record Header(String name, int nid, long cpuNs, long ageNs) {}

  private final Consumer<DumpedThread> threads;
  private final List<String> headerLines = new ArrayList<>();
  private final List<String> frames = new ArrayList<>();
  private @Nullable Header header;
  private String state = "";

  public ThreadDumpParser(Consumer<DumpedThread> threads) {
    this.threads = threads;
  }

  /** Takes the next line, without its line end. */
  public void accept(String line) {
    String text = line.strip();
    if (text.startsWith("\"")) {
      finish();
      // Unless it is the quote that closes a name with a line end at its end.
      if (!text.startsWith("\" #")) {
        headerLines.clear();
      }
      readHeader(line.stripLeading());
    } else if (!headerLines.isEmpty()) {
      readHeader(line);
    } else if (header != null) {
      readBody(text);
    }
  }

  /** Delivers the last thread. */
  public void finish() {
    if (header != null) {
      threads.accept(
          new DumpedThread(
              header.name(),
              header.nid(),
              state,
              header.cpuNs(),
              header.ageNs(),
              List.copyOf(frames)));
    }
    header = null;
    state = "";
    frames.clear();
  }

  /** A name may hold quotes and line ends, but nothing after it does. */
  private void readHeader(String line) {
    headerLines.add(line);
    int quote = line.lastIndexOf('"');
    String facts = line.substring(quote + 1);
    Matcher nid = NID.matcher(facts);
    if ((quote > 0 || (quote == 0 && headerLines.size() > 1)) && nid.find()) {
      String whole = String.join("\n", headerLines);
      header =
          new Header(
              whole.substring(1, whole.lastIndexOf('"')),
              nid.group(1) != null
                  ? Integer.parseInt(nid.group(1), 16)
                  : Integer.parseInt(nid.group(2)),
              nanos(CPU, facts, 10_000),
              nanos(AGE, facts, 10_000_000));
    }
    if (header != null || headerLines.size() == MAX_LINES_OF_NAME) {
      headerLines.clear();
    }
  }

  private static long nanos(Pattern field, String facts, long perHundredth) {
    Matcher number = field.matcher(facts);
    return number.find() ? Long.parseLong(number.group(1) + number.group(2)) * perHundredth : -1;
  }

  private void readBody(String text) {
    if (text.startsWith(STATE)) {
      state = text.substring(STATE.length());
    } else if (text.startsWith("Locked ownable synchronizers")
        || text.startsWith("JNI global ref")) {
      finish();
    } else if (text.startsWith("Carrying virtual thread")) {
      state = text;
    } else if (text.startsWith("Mounted virtual thread")) {
      // What its carrier runs is the same for every virtual thread.
      frames.clear();
    } else if (frames.size() < MAX_FRAMES && text.startsWith("at ")) {
      frames.add(text.substring("at ".length()));
    } else if (frames.size() < MAX_FRAMES && text.startsWith("- ") && !frames.isEmpty()) {
      frames.add(text);
    }
  }
}
