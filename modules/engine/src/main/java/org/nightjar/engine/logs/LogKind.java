package org.nightjar.engine.logs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.logs.layout.Bytes;
import org.nightjar.engine.logs.layout.Decoration;
import org.nightjar.engine.logs.layout.LogLayout;
import org.nightjar.engine.logs.layout.Sample;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;

/** Any text. It is asked last, so that text of a more particular kind is not taken for a log. */
public final class LogKind implements FileKind {
  private static final int BYTES_JUDGED = 4 << 10;
  private static final int ENOUGH_LINES = 2;

  @Override
  public boolean recognises(ByteBuffer head) {
    byte[] bytes = new byte[head.limit()];
    head.get(0, bytes);
    int start = Decoration.afterLeading(bytes, 0, bytes.length);
    if (start == bytes.length) {
      // A log that was truncated under its writer starts with a hole, which may outlast the head.
      return start >= BYTES_JUDGED;
    }
    return isText(bytes, start, Math.min(bytes.length, start + BYTES_JUDGED))
        || hasStampedLines(bytes);
  }

  private static boolean isText(byte[] bytes, int from, int end) {
    int controls = 0;
    for (int at = from; at < end; at++) {
      byte c = bytes[at];
      // Text may ring the bell, move the cursor, set colours and separate records.
      controls += (c >= 0 && c < 0x07) || (c > '\r' && c < ' ' && c != 0x1b && c != 0x1e) ? 1 : 0;
    }
    return controls * 30 < end - from;
  }

  /** A log may have binary stretches, but a binary file that quotes a date is no log. */
  private static boolean hasStampedLines(byte[] head) {
    try {
      Sample.Content content =
          (position, into) -> {
            int count = (int) Math.min(into.length, head.length - position);
            System.arraycopy(head, (int) position, into, 0, count);
            return count;
          };
      LogLayout layout = LogLayout.of(content, head.length, "", null, 0);
      RecordStarts starts = new RecordStarts(layout);
      int stamped = 0;
      for (int at = 0, end; layout.timed() && at < head.length; at = end + 1) {
        end = Bytes.find(layout.lineEnd(), head, at, head.length);
        if (starts.opens(head, at, end, head.length) && (at == 0 || isText(head, at, end))) {
          stamped += at == 0 && isText(head, 0, Math.max(1, starts.stampEnd)) ? ENOUGH_LINES : 1;
        }
      }
      return stamped >= ENOUGH_LINES;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<Source> open(
      List<InputFile> files, Surroundings surroundings, Cancellation cancellation) {
    return LogSetOpener.open(files, surroundings, cancellation);
  }
}
