package org.nightjar.engine.search;

import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.logs.layout.Decoration;

/**
 * Searches many records at once, and then tells of each whether it matches. Colour codes are left
 * out. For one thread at a time.
 */
public final class ChunkSearch implements AutoCloseable {
  private final RegexMatcher matcher;
  private final boolean spansLines;
  private final boolean triesEveryRecord;
  private final Slice plain = new Slice();
  private byte[] chunk = new byte[0];
  private int chunkEnd;
  private int[] hits = new int[0];
  private int nextHit;

  public ChunkSearch(Regex regex) {
    matcher = regex.matcher();
    spansLines = regex.spansLines();
    triesEveryRecord = spansLines && !regex.hasNeedles();
  }

  /** Takes a chunk of whole records. The places asked about after this only rise. */
  public void prepare(byte[] bytes, int from, int end) {
    chunk = bytes;
    chunkEnd = end;
    nextHit = 0;
    if (triesEveryRecord) {
      return;
    }
    int[] found = matcher.linesUnlessColoured(bytes, from, end);
    if (found == null) {
      Decoration.strip(bytes, from, end, plain);
      found = matcher.lines(plain.bytes(), plain.start(), plain.end());
      Decoration.restorePlaces(bytes, from, end, found);
    }
    hits = found;
  }

  /** A place from {@code from} on within the next record that may match, or the chunk's end. */
  public int nextCandidate(int from) {
    if (triesEveryRecord) {
      return from;
    }
    skipHitsBefore(from);
    // A match of "$" alone in a last line without a line end lies at the chunk's very end.
    return nextHit == hits.length
        ? chunkEnd
        : Math.max(from, Math.min(hits[nextHit], chunkEnd - 1));
  }

  /** Whether the record with these bounds in the chunk matches. */
  public boolean matches(int start, int end) {
    skipHitsBefore(start);
    boolean touched = triesEveryRecord || (nextHit < hits.length && hits[nextHit] <= end);
    if (!touched || !spansLines) {
      return touched;
    }
    Decoration.strip(chunk, start, end, plain);
    return matcher.matches(plain.bytes(), plain.start(), plain.end());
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
