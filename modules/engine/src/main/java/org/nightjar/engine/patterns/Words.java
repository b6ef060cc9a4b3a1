package org.nightjar.engine.patterns;

import java.util.Arrays;

/** Sets of words that say something about their neighbours, held as the hashes of their bytes. */
final class Words {
  /** After a number, these belong to it: "512 B" and "1.2 KB" are one variable. */
  static final Words UNITS =
      new Words(
          "B KB kB MB GB TB KiB MiB GiB TiB byte bytes ns us ms s sec secs second seconds min mins"
              + " minute minutes hour hours AM PM UTC GMT");

  static final Words CALENDAR =
      new Words("Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec");

  /** What follows one of these is likely a name. */
  static final Words NAMING =
      new Words(
          "user User username account host hostname named for from by tenant customer topic queue"
              + " table database bucket namespace");

  static final Words VALUES = new Words("true false True False null nil NULL");

  private static final int SLOTS = 256;

  private final long[] hashes = new long[SLOTS];

  private Words(String words) {
    Arrays.stream(words.split(" "))
        .mapToLong(Words::hash)
        .forEach(hash -> hashes[slot(hash)] = hash);
  }

  private static long hash(String word) {
    return word.chars().asLongStream().reduce(0, (hash, letter) -> extend(hash, (int) letter));
  }

  /** The hash of a word that is one byte longer. That of no bytes is 0. */
  static long extend(long hash, int nextByte) {
    return (Long.rotateLeft(hash, 5) + nextByte + 1) * 0x9e3779b97f4a7c15L;
  }

  boolean has(long hash) {
    return hash != 0 && hashes[slot(hash)] == hash;
  }

  private int slot(long hash) {
    int slot = (int) (hash >>> 56);
    while (hashes[slot] != 0 && hashes[slot] != hash) {
      slot = (slot + 1) % SLOTS;
    }
    return slot;
  }
}
