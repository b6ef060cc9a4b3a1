package org.nightjar.engine.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds ASCII text in any letter case, eight places at a time, by three of its bytes. It may also
 * stop where punctuation differs by the bit that tells the cases apart. For one thread at a time.
 */
final class Needle {
  private static final int CASE_BIT = 0x20;
  private static final int LONGEST = 32;
  private static final int SAMPLE_BYTES = 16 << 10;
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] folded;
  private final int[] probes;
  private boolean tuned;

  Needle(byte[] text) {
    folded = Arrays.copyOf(text, Math.min(text.length, LONGEST));
    for (int i = 0; i < folded.length; i++) {
      folded[i] |= CASE_BIT;
    }
    probes = new int[] {0, folded.length / 2, folded.length - 1};
  }

  /** The first place from {@code from} where it may be, or {@code end}. */
  int find(byte[] bytes, int from, int end) {
    if (!tuned && end - from >= SAMPLE_BYTES + LONGEST) {
      tuneTo(bytes, from);
    }
    int lastStart = end - folded.length;
    for (int at = nextProbed(bytes, from, lastStart);
        at <= lastStart;
        at = nextProbed(bytes, at + 1, lastStart)) {
      if (isAt(bytes, at)) {
        return at;
      }
    }
    return end;
  }

  /** Skips whole words in which no place passes the probes. */
  private int nextProbed(byte[] bytes, int from, int lastStart) {
    int first = probes[0];
    int second = probes[1];
    int third = probes[2];
    long firstBytes = folded[first] * ONES;
    long secondBytes = folded[second] * ONES;
    long thirdBytes = folded[third] * ONES;
    int at = from;
    for (int limit = lastStart - (Long.BYTES - 1); at < limit; at += Long.BYTES) {
      long differences =
          (((long) WORDS.get(bytes, at + first) ^ firstBytes)
                  | ((long) WORDS.get(bytes, at + second) ^ secondBytes)
                  | ((long) WORDS.get(bytes, at + third) ^ thirdBytes))
              & ~(CASE_BIT * ONES);
      long zeroBytes = (differences - ONES) & ~differences & (ONES << 7);
      if (zeroBytes != 0) {
        return at + (Long.numberOfTrailingZeros(zeroBytes) >> 3);
      }
    }
    return at;
  }

  private boolean isAt(byte[] bytes, int at) {
    for (int i = 0; i < folded.length; i++) {
      if (!agrees(bytes, at, i)) {
        return false;
      }
    }
    return true;
  }

  private boolean agrees(byte[] bytes, int at, int index) {
    return (bytes[at + index] | CASE_BIT) == folded[index];
  }

  /** Picks each probe to rule out the most places of a sample that the ones before it left. */
  private void tuneTo(byte[] sample, int from) {
    tuned = true;
    int[] places = IntStream.range(from, from + SAMPLE_BYTES).toArray();
    int left = places.length;
    for (int probe = 0; probe < probes.length && left > 0; probe++) {
      int fewest = Integer.MAX_VALUE;
      for (int index = 0; index < folded.length; index++) {
        int passing = 0;
        for (int i = 0; i < left; i++) {
          passing += agrees(sample, places[i], index) ? 1 : 0;
        }
        if (passing < fewest) {
          fewest = passing;
          probes[probe] = index;
        }
      }
      int kept = 0;
      for (int i = 0; i < left; i++) {
        if (agrees(sample, places[i], probes[probe])) {
          places[kept++] = places[i];
        }
      }
      left = kept;
    }
  }
}
