package org.nightjar.engine.patterns;

import java.util.Arrays;

/** The messages that have the same tokens: the first of them, and what the others share with it. */
final class Shape {
  final int number;
  final long[] hashes;
  final long names;
  final byte[] example;
  final boolean cut;
  final int[] starts;
  final int[] ends;

  /** For each token, how many of its first and last bytes all messages had in common. */
  final int[] sameAtStart;

  final int[] sameAtEnd;

  /** A bit for each token that was not always the same. */
  long varied;

  long messages;

  Shape(int number, Tokens first) {
    this.number = number;
    hashes = Arrays.copyOf(first.hashes, first.count);
    names = first.names;
    example = Arrays.copyOfRange(first.bytes, first.lineStart, first.lineEnd);
    cut = first.cut;
    starts = new int[first.count];
    ends = new int[first.count];
    sameAtStart = new int[first.count];
    Arrays.setAll(starts, place -> first.starts[place] - first.lineStart);
    Arrays.setAll(ends, place -> first.ends[place] - first.lineStart);
    Arrays.setAll(sameAtStart, place -> ends[place] - starts[place]);
    sameAtEnd = sameAtStart.clone();
  }

  /** Counts a message that has as many tokens. */
  void add(Tokens message) {
    messages++;
    for (int place = 0; place < hashes.length; place++) {
      if (hashes[place] == Tokens.VARIABLE || hashes[place] != message.hashes[place]) {
        compare(place, message.bytes, message.starts[place], message.ends[place]);
      }
    }
  }

  private void compare(int place, byte[] bytes, int start, int end) {
    int front = commonStart(place, sameAtStart[place], bytes, start, end);
    sameAtStart[place] = front;
    if (front != end - start || front != ends[place] - starts[place]) {
      varied |= 1L << place;
      sameAtEnd[place] = commonEnd(place, sameAtEnd[place], bytes, start, end);
    }
  }

  /** How many bytes, up to {@code most}, a token of the example and some text start with. */
  int commonStart(int place, int most, byte[] bytes, int start, int end) {
    int limit = Math.min(most, end - start);
    int same = 0;
    while (same < limit && example[starts[place] + same] == bytes[start + same]) {
      same++;
    }
    return same;
  }

  int commonEnd(int place, int most, byte[] bytes, int start, int end) {
    int limit = Math.min(most, end - start);
    int same = 0;
    while (same < limit && example[ends[place] - 1 - same] == bytes[end - 1 - same]) {
      same++;
    }
    return same;
  }
}
