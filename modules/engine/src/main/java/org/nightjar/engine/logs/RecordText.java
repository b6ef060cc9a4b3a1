package org.nightjar.engine.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.nightjar.engine.table.CellsBuilder;
import org.nightjar.engine.time.Stamp;

/** Reads the text of records whose place is known. For one thread at a time. */
final class RecordText {
  private static final int READ_AHEAD = 32 << 10;

  private final Log log;
  private final int longest;
  private final Stamp stamp = new Stamp();
  private long windowOffset;
  private int windowLength;

  /** Holds the loaded record from {@link #start} to {@link #end}, and what the header points at. */
  byte[] bytes = new byte[READ_AHEAD];

  final RecordHeader header = new RecordHeader();
  int start;
  int end;

  /** How many bytes of the record are beyond {@code longest}. */
  long cut;

  RecordText(Log log, int longest) {
    this.log = log;
    this.longest = longest;
  }

  void load(long offset, long endOffset) throws IOException {
    int length = (int) Math.min(endOffset - offset, longest);
    cut = endOffset - offset - length;
    if (offset < windowOffset || offset + length > windowOffset + windowLength) {
      if (length > bytes.length) {
        bytes = new byte[length];
      }
      windowOffset = offset;
      windowLength = log.bytes().fill(offset, bytes, 0, Math.max(length, READ_AHEAD));
    }
    start = (int) (offset - windowOffset);
    end = Math.min(start + length, windowLength);
    dropEmptyLines();
    parseHeader();
  }

  /** A spreadsheet saves an empty row as its separators alone. */
  private void dropEmptyLines() {
    for (int at = end - 1; at > start && " \t,;\r\n".indexOf(bytes[at]) >= 0; at--) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        end = at;
      }
    }
  }

  private void parseHeader() throws IOException {
    int found = LineReader.indexOf(log.layout().lineEnd(), bytes, start, end);
    int lineEnd = found < 0 ? end : found;
    if (lineEnd > start && bytes[lineEnd - 1] == '\r') {
      lineEnd--;
    }
    StampFinder stamps = log.layout().stamps();
    if (stamps == null) {
      header.parse(bytes, start, start, start, lineEnd);
    } else if (stamps.find(bytes, start, lineEnd, stamp)) {
      header.parse(bytes, start, stamp.start(), stamp.end(), lineEnd);
    } else {
      throw new IOException("it was rewritten since it was opened; open it again");
    }
  }

  /** The record from an index on, with its lines ended by \n whatever the file has. */
  String from(int index) {
    String text = new String(bytes, index, end - index, UTF_8).replace("\r\n", "\n");
    return (log.layout().lineEnd() == '\r' ? text.replace('\r', '\n') : text)
        + (cut == 0 ? "" : "… [" + cut + " more bytes]");
  }

  /** As {@link #from}, without making a string where the bytes can go in as they are. */
  void addTo(CellsBuilder cell, int index) {
    if (cut == 0 && LineReader.indexOf((byte) '\r', bytes, index, end) < 0) {
      cell.add(bytes, index, end);
    } else {
      cell.add(from(index));
    }
  }
}
