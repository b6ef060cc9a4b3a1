package org.nightjar.engine.patterns;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Finds the words that are variables. Shapes that differ in one word only are one template if there
 * are many of them, or if that word looks like a name or stands where a name would. Otherwise the
 * word tells what happened, as in "session opened" and "session closed".
 */
final class Grouping {
  /** So many words in one place are values, whatever they look like. */
  private static final int MANY = 6;

  /** The same, where the message has little else to know it by. */
  private static final int VERY_MANY = 24;

  private static final int ENOUGH_WORDS = 2;
  private static final int MOST_ROUNDS = 4;

  private final List<Family> families = new ArrayList<>();

  private Grouping() {}

  static List<Family> of(List<Shape> shapes) {
    Grouping grouping = new Grouping();
    shapes.forEach(shape -> grouping.families.add(new Family(shape)));
    grouping.joinByNames();
    grouping.joinByRareWords();
    int before = Integer.MAX_VALUE;
    for (int round = 0; round < MOST_ROUNDS && grouping.families.size() < before; round++) {
      before = grouping.families.size();
      for (int place = Tokens.MOST - 1; place >= 0; place--) {
        grouping.joinAt(place);
      }
    }
    return grouping.families;
  }

  /** The first word is spared: with dots or dashes, it is more often an event than a name. */
  private void joinByNames() {
    ToLongFunction<Family> names = family -> family.names & ~1L;
    for (List<Family> alike : alikeWithout(families, names)) {
      if (alike.get(0).wordsWithout(names.applyAsLong(alike.get(0))) >= ENOUGH_WORDS) {
        join(alike);
      }
    }
    dropEmpty();
  }

  /** Messages with several made-up words each have no neighbour that differs in just one. */
  private void joinByRareWords() {
    Map<Long, Integer> uses = new HashMap<>();
    for (Family family : families) {
      for (long hash : family.hashes) {
        uses.merge(hash, 1, Integer::sum);
      }
    }
    ToLongFunction<Family> rare =
        family -> {
          long places = 0;
          for (int place = 0; place < family.hashes.length; place++) {
            places |= uses.getOrDefault(family.hashes[place], 0) <= 2 ? 1L << place : 0;
          }
          return places;
        };
    for (List<Family> alike : alikeWithout(families, rare)) {
      if (alike.size() >= VERY_MANY
          && alike.get(0).wordsWithout(rare.applyAsLong(alike.get(0))) >= ENOUGH_WORDS) {
        join(alike);
      }
    }
    dropEmpty();
  }

  private void joinAt(int place) {
    long bit = 1L << place;
    List<Family> longEnough = families.stream().filter(each -> each.hashes.length > place).toList();
    for (List<Family> alike : alikeWithout(longEnough, family -> bit)) {
      int words = alike.get(0).wordsWithout(bit);
      boolean named = place > 0 && Words.NAMING.has(alike.get(0).hashes[place - 1]);
      boolean anchored = words >= ENOUGH_WORDS;
      if ((words > 0 && alike.size() >= (anchored && place > 0 ? MANY : VERY_MANY))
          || (anchored && named && alike.stream().noneMatch(each -> isCapitalised(each, place)))) {
        join(alike);
      } else if (anchored) {
        List<Family> values =
            alike.stream().filter(each -> ((each.names | each.variables()) & bit) != 0).toList();
        if (place > 0 || words > ENOUGH_WORDS) {
          join(values);
        }
      }
    }
    dropEmpty();
  }

  /** Such as a state, in "changed from RUNNING". */
  private static boolean isCapitalised(Family family, int place) {
    Shape shape = family.shapes.get(0);
    return family.hashes[place] != Tokens.VARIABLE
        && Character.isUpperCase(shape.example[shape.starts[place]])
        && Character.isUpperCase(shape.example[shape.ends[place] - 1]);
  }

  /** The sets of two or more that are equal but for some places. */
  private static Collection<List<Family>> alikeWithout(
      List<Family> families, ToLongFunction<Family> places) {
    Map<Long, List<Family>> alike = new LinkedHashMap<>();
    for (Family family : families) {
      alike
          .computeIfAbsent(family.keyWithout(places.applyAsLong(family)), key -> new ArrayList<>(2))
          .add(family);
    }
    alike.values().removeIf(set -> set.size() < 2);
    return alike.values();
  }

  private static void join(List<Family> alike) {
    alike.stream().skip(1).forEach(other -> alike.get(0).absorb(other));
  }

  private void dropEmpty() {
    families.removeIf(family -> family.shapes.isEmpty());
  }
}
