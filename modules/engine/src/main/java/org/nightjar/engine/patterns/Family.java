package org.nightjar.engine.patterns;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Shapes that are taken for one template. Where their words differ, it has a variable. */
final class Family {
  final List<Shape> shapes = new ArrayList<>();
  final long[] hashes;

  /** A bit for each word that looks like a name. */
  long names;

  Family(Shape shape) {
    shapes.add(shape);
    hashes = shape.hashes.clone();
    names = shape.names;
  }

  /** Takes the shapes of another with as many tokens, and leaves it empty. */
  void absorb(Family other) {
    for (int place = 0; place < hashes.length; place++) {
      if (hashes[place] != other.hashes[place]) {
        hashes[place] = Tokens.VARIABLE;
      }
    }
    names &= ~variables();
    shapes.addAll(other.shapes);
    other.shapes.clear();
  }

  Shape commonest() {
    return Collections.max(shapes, Comparator.comparingLong(shape -> shape.messages));
  }

  /** A bit for each variable. */
  long variables() {
    long places = 0;
    for (int place = 0; place < hashes.length; place++) {
      places |= hashes[place] == Tokens.VARIABLE ? 1L << place : 0;
    }
    return places;
  }

  long keyWithout(long places) {
    return Tokens.key(hashes, hashes.length, places);
  }

  /** How many words it has besides those at some places. */
  int wordsWithout(long places) {
    return hashes.length - Long.bitCount(variables() | places);
  }
}
