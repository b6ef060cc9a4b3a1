package org.nightjar.engine.patterns;

/** A map from well-mixed longs to positive ints, which makes no object for a look-up. */
final class KeyTable {
  static final int ABSENT = 0;

  private long[] keys = new long[64];
  private int[] values = new int[64];
  private int size;

  int get(long key) {
    return values[slot(key)];
  }

  void put(long key, int value) {
    if (++size * 2 > keys.length) {
      grow();
    }
    place(key, value);
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldValues = values;
    keys = new long[oldKeys.length * 2];
    values = new int[oldKeys.length * 2];
    for (int slot = 0; slot < oldKeys.length; slot++) {
      if (oldValues[slot] != ABSENT) {
        place(oldKeys[slot], oldValues[slot]);
      }
    }
  }

  private void place(long key, int value) {
    int slot = slot(key);
    keys[slot] = key;
    values[slot] = value;
  }

  private int slot(long key) {
    int slot = (int) (key >>> 40) & (keys.length - 1);
    while (values[slot] != ABSENT && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }
}
