package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.function.Consumer;
import org.nightjar.engine.time.Stamp;

/** Walks from the first line of one record to that of the next. */
final class RecordScanner {
  private final Log log;
  private final LineTimes times;
  private final LineReader line;
  private final Consumer<String> warnings;
  private final Stamp stamp = new Stamp();
  private final RecordHeader header = new RecordHeader();
  private boolean started;
  private long linesBeforeStart;
  private long time;

  RecordScanner(Log log, Consumer<String> warnings) {
    this.log = log;
    this.times = log.times().get();
    this.line = new LineReader(log.bytes(), log.layout().lineEnd());
    this.warnings = warnings;
  }

  /** False if there is no further record for now. */
  boolean next() throws IOException {
    while (line.next()) {
      time = times.of(line, stamp);
      if (time != LineTimes.NONE) {
        if (!started) {
          started = true;
          warnOfLinesBeforeStart();
        }
        return true;
      }
      linesBeforeStart += !started && line.end > line.start ? 1 : 0;
    }
    return false;
  }

  private void warnOfLinesBeforeStart() {
    if (linesBeforeStart > 0) {
      String lines =
          linesBeforeStart == 1
              ? "the line of text before it is"
              : "the " + linesBeforeStart + " lines of text before it are";
      warnings.accept(
          log.name()
              + " has its first timestamp on line "
              + line.number
              + "; "
              + lines
              + " left out.");
    }
  }

  long time() {
    return time + log.timing().shift();
  }

  long offset() {
    return line.offset;
  }

  long lineNumber() {
    return line.number;
  }

  /** Where the lines read so far end. */
  long scannedTo() {
    return line.nextOffset();
  }

  /** Parses the current record's header. Its indexes are into {@link #buffer}. */
  RecordHeader header() {
    boolean stamped = log.layout().stamps() != null;
    header.parse(
        line.buffer,
        line.start,
        stamped ? stamp.start() : line.start,
        stamped ? stamp.end() : line.start,
        line.end);
    return header;
  }

  byte[] buffer() {
    return line.buffer;
  }
}
