package org.nightjar.engine.search;

import java.util.Arrays;
import java.util.List;
import org.nightjar.engine.table.TextBuffer;

/**
 * Searches many records at once, and then tells of each whether it matches. Where every match must
 * hold some text, only the lines that hold it go to RE2. For one thread at a time.
 */
public final class ChunkSearch implements AutoCloseable {
  /** Once this share of a chunk has gone to RE2 line by line, sending the rest whole is quicker. */
  private static final double DENSE = 0.5;

  private static final int DENSITY_SAMPLE_BYTES = 8 << 10;

  private final RegexMatcher matcher;
  private final Needle[] needles;
  private final int[] needlePlaces;
  private final boolean spansLines;
  private final TextBuffer gathered = new TextBuffer();

  /** For each gathered piece, where it starts in {@link #gathered} and in the chunk. */
  private int[] pieceStarts = new int[64];

  private int[] pieceOrigins = new int[64];
  private int pieces;
  private byte[] chunk = new byte[0];
  private int chunkEnd;
  private int[] hits = new int[0];
  private int nextHit;

  public ChunkSearch(Regex regex) {
    List<Needle> required = regex.needles();
    matcher = regex.matcher();
    needles = required.toArray(Needle[]::new);
    needlePlaces = new int[needles.length];
    spansLines = regex.spansLines();
  }

  /** Takes a chunk of whole records. The places asked about after this only rise. */
  public void prepare(byte[] bytes, int from, int end) {
    chunk = bytes;
    chunkEnd = end;
    nextHit = 0;
    Arrays.fill(needlePlaces, -1);
    for (Needle needle : needles) {
      needle.prepare(bytes, from, end);
    }
    if (spansLines) {
      return;
    }
    if (needles.length == 0) {
      hits = matcher.lines(bytes, from, end);
      Arrays.setAll(hits, hit -> hits[hit] + from);
      return;
    }
    gather(from);
    hits = pieces == 0 ? new int[0] : matcher.lines(gathered.bytes(), 0, gathered.length());
    for (int hit = 0, piece = 0; hit < hits.length; hit++) {
      while (piece + 1 < pieces && pieceStarts[piece + 1] <= hits[hit]) {
        piece++;
      }
      hits[hit] += pieceOrigins[piece] - pieceStarts[piece];
    }
  }

  private void gather(int from) {
    gathered.clear();
    pieces = 0;
    int done = from;
    for (int at = nextNeedle(done); at < chunkEnd; at = nextNeedle(done)) {
      int start = at;
      while (start > done && !isLineEnd(chunk[start - 1])) {
        start--;
      }
      boolean dense =
          gathered.length() > DENSITY_SAMPLE_BYTES && gathered.length() > DENSE * (start - from);
      done = dense ? chunkEnd : at;
      while (done < chunkEnd && !isLineEnd(chunk[done])) {
        done++;
      }
      done = Math.min(done + 1, chunkEnd);
      addPiece(start, done);
    }
  }

  private static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  private void addPiece(int start, int end) {
    if (pieces == pieceStarts.length) {
      pieceStarts = Arrays.copyOf(pieceStarts, pieces * 2);
      pieceOrigins = Arrays.copyOf(pieceOrigins, pieces * 2);
    }
    pieceStarts[pieces] = gathered.length();
    pieceOrigins[pieces++] = start;
    gathered.append(chunk, start, end);
  }

  private int nextNeedle(int from) {
    int nearest = needles.length == 0 ? from : chunkEnd;
    for (int i = 0; i < needles.length; i++) {
      if (needlePlaces[i] < from) {
        needlePlaces[i] = needles[i].find(from);
      }
      nearest = Math.min(nearest, needlePlaces[i]);
    }
    return nearest;
  }

  /** A place from {@code from} on within the next record that may match, or the chunk's end. */
  public int nextCandidate(int from) {
    if (spansLines) {
      return nextNeedle(from);
    }
    skipHitsBefore(from);
    // A match of "$" alone in a last line without a line end lies at the chunk's very end.
    return nextHit == hits.length
        ? chunkEnd
        : Math.max(from, Math.min(hits[nextHit], chunkEnd - 1));
  }

  /** Whether the record with these bounds in the chunk matches. */
  public boolean matches(int start, int end) {
    if (spansLines) {
      return nextNeedle(start) <= end && matcher.matches(chunk, start, end);
    }
    skipHitsBefore(start);
    return nextHit < hits.length && hits[nextHit] <= end;
  }

  private void skipHitsBefore(int place) {
    while (nextHit < hits.length && hits[nextHit] < place) {
      nextHit++;
    }
  }

  @Override
  public void close() {
    matcher.close();
  }
}
