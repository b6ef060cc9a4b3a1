package org.nightjar.engine.search;

import java.util.Arrays;

/**
 * Finds ASCII text in any letter case. It may also stop where punctuation differs by the bit that
 * tells the cases apart. For one thread at a time.
 *
 * <p>A block of places is tested at once, by three of the text's bytes. The block is first copied
 * once for each, shifted, since the JIT uses vector instructions only where all indexes are equal.
 */
final class Needle {
  private static final int CASE_BIT = 0x20;
  private static final int LONGEST = 32;
  private static final int BLOCK = 4096;
  private static final int SAMPLE_BYTES = 8 << 10;
  private static final byte[] NOTHING = new byte[BLOCK];

  private final byte[] folded;
  private final int[] probes;
  private final byte[] second = new byte[BLOCK];
  private final byte[] third = new byte[BLOCK];

  /** Not zero for the places from {@link #blockStart} that pass the probes. */
  private final byte[] passing = new byte[BLOCK];

  private byte[] bytes = NOTHING;
  private int end;
  private int blockStart;
  private int blockEnd;
  private boolean tuned;

  Needle(byte[] text) {
    folded = Arrays.copyOf(text, Math.min(text.length, LONGEST));
    for (int i = 0; i < folded.length; i++) {
      folded[i] |= CASE_BIT;
    }
    probes = new int[] {0, folded.length / 2, folded.length - 1};
  }

  /** Takes the text to search. The places asked about after this only rise. */
  void prepare(byte[] text, int from, int textEnd) {
    bytes = text;
    end = textEnd;
    blockEnd = from;
    if (!tuned && end - from >= SAMPLE_BYTES + LONGEST) {
      tuneTo(from);
    }
  }

  /** The first place from {@code from} where it may be, or the text's end. */
  int find(int from) {
    int placesEnd = end - folded.length + 1;
    for (int at = from; at < placesEnd; ) {
      if (at >= blockEnd) {
        probe(at, Math.min(BLOCK, placesEnd - at));
      }
      int skipped =
          Arrays.mismatch(
              passing, at - blockStart, blockEnd - blockStart, NOTHING, 0, blockEnd - at);
      if (skipped >= 0 && isAt(at + skipped)) {
        return at + skipped;
      }
      at = skipped < 0 ? blockEnd : at + skipped + 1;
    }
    return end;
  }

  private void probe(int start, int length) {
    blockStart = start;
    blockEnd = start + length;
    System.arraycopy(bytes, start + probes[0], passing, 0, length);
    System.arraycopy(bytes, start + probes[1], second, 0, length);
    System.arraycopy(bytes, start + probes[2], third, 0, length);
    combine(
        passing, second, third, length, folded[probes[0]], folded[probes[1]], folded[probes[2]]);
  }

  private static void combine(byte[] a, byte[] b, byte[] c, int length, byte x, byte y, byte z) {
    for (int i = 0; i < length; i++) {
      int differences = ((a[i] ^ x) | (b[i] ^ y) | (c[i] ^ z)) & ~CASE_BIT;
      a[i] = (byte) ((differences - 1) & ~differences & 0x80);
    }
  }

  private boolean isAt(int at) {
    for (int i = 0; i < folded.length; i++) {
      if (!agrees(at, i)) {
        return false;
      }
    }
    return true;
  }

  private boolean agrees(int at, int index) {
    return (bytes[at + index] | CASE_BIT) == folded[index];
  }

  /** Picks each probe to rule out the most places of a sample that the ones before it left. */
  private void tuneTo(int from) {
    tuned = true;
    int[] places = new int[SAMPLE_BYTES];
    Arrays.setAll(places, place -> from + place);
    int left = places.length;
    for (int probe = 0; probe < probes.length && left > 0; probe++) {
      int fewest = Integer.MAX_VALUE;
      for (int index = 0; index < folded.length; index++) {
        int passed = 0;
        for (int i = 0; i < left; i++) {
          passed += agrees(places[i], index) ? 1 : 0;
        }
        if (passed < fewest) {
          fewest = passed;
          probes[probe] = index;
        }
      }
      int kept = 0;
      for (int i = 0; i < left; i++) {
        if (agrees(places[i], probes[probe])) {
          places[kept++] = places[i];
        }
      }
      left = kept;
    }
  }
}
