package org.nightjar.engine.patterns;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.logs.layout.Bytes;

/**
 * Knows records that differ from an earlier one only in digits that have varied before. They have
 * its shape and teach nothing new, so they need be neither parsed nor split into tokens.
 */
final class Lookalikes {
  static final int UNKNOWN = -1;

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final int SLOT_BITS = 13;
  private static final int LONGEST_RECORD = 512;

  /** A record's words, and the bits of each that have never varied. */
  private static final class Model {
    final long key;
    final long[] words;
    final long[] fixed;
    int shape;

    Model(long key, int wordCount, int shape) {
      this.key = key;
      this.words = new long[wordCount];
      this.fixed = new long[wordCount];
      this.shape = shape;
    }
  }

  private final @Nullable Model[] models = new Model[1 << SLOT_BITS];

  /** Only a key that comes twice running gets a slot, so unique ids push nothing out. */
  private final long[] latestKeys = new long[models.length];

  private final long[] words = new long[LONGEST_RECORD / Long.BYTES];
  private int wordCount;
  private long key;

  /** The shape of a whole record, or {@link #UNKNOWN}. Logs differ in what is their header. */
  int shapeOf(Slice record, int log) {
    read(record, log);
    Model model = model();
    if (model == null) {
      return UNKNOWN;
    }
    long news = 0;
    for (int at = 0; at < wordCount; at++) {
      news |= (words[at] ^ model.words[at]) & model.fixed[at];
    }
    latestKeys[slot()] = key;
    return news == 0 ? model.shape : UNKNOWN;
  }

  /** Takes the shape of the record that was last asked about, which has since been learnt. */
  void note(Slice record, int shape) {
    Model model = model();
    if (model != null) {
      model.shape = model.shape == shape ? shape : UNKNOWN;
      for (int at = 0; at < wordCount; at++) {
        model.fixed[at] &= ~differingDigits(words[at], model.words[at]);
      }
    } else if (wordCount > 0 && latestKeys[slot()] == key) {
      model = new Model(key, wordCount, hasCodePoint(record) ? UNKNOWN : shape);
      System.arraycopy(words, 0, model.words, 0, wordCount);
      Arrays.fill(model.fixed, -1);
      models[slot()] = model;
    } else {
      latestKeys[slot()] = key;
    }
  }

  private void read(Slice record, int log) {
    int length = record.length();
    wordCount =
        length < Long.BYTES || length > LONGEST_RECORD ? 0 : (length + Long.BYTES - 1) / Long.BYTES;
    byte[] bytes = record.bytes();
    int last = record.end() - Long.BYTES;
    long hash = Tokens.term(length, log * LONGEST_RECORD);
    for (int at = 0; at < wordCount; at++) {
      long word = Bytes.word(bytes, Math.min(record.start() + at * Long.BYTES, last));
      words[at] = word;
      hash = (Long.rotateLeft(hash, 29) + withDigitsZero(word)) * 0x9e3779b97f4a7c15L;
    }
    key = hash;
  }

  private @Nullable Model model() {
    Model model = models[slot()];
    return model != null && model.key == key && model.words.length == wordCount ? model : null;
  }

  private int slot() {
    return (int) (key >>> -SLOT_BITS);
  }

  private static long withDigitsZero(long word) {
    long values = word ^ (EACH_BYTE * '0');
    long aboveNine = ((values & (EACH_BYTE * 0x7f)) + EACH_BYTE * (0x80 - 10)) | values;
    return word & ~(((~aboveNine >>> 7) & EACH_BYTE) * 0x0f);
  }

  /** The low half of each byte in which two words with digits in the same places differ. */
  private static long differingDigits(long one, long other) {
    return (((((one ^ other) & (EACH_BYTE * 0x0f)) + EACH_BYTE * 0x0f) >>> 4) & EACH_BYTE) * 0x0f;
  }

  /** In such an escape of JSON, digits spell a letter or a mark. */
  private static boolean hasCodePoint(Slice record) {
    for (int at = record.start() + 1; at < record.end(); at++) {
      if (record.bytes()[at] == 'u' && record.bytes()[at - 1] == '\\') {
        return true;
      }
    }
    return false;
  }
}
