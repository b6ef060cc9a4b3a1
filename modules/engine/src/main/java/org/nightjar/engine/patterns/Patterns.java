package org.nightjar.engine.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RecordFilter;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.TimeRange;

/** The patterns of the messages that a {@link PatternLearner} had seen. Safe across threads. */
public final class Patterns {
  /** Tells the pattern of any message. For one thread at a time. */
  public final class Classifier {
    private final Tokens tokens = new Tokens();

    private Classifier() {}

    public Pattern of(Slice message) {
      return ofShape(shapeOf(message.bytes(), message.start(), message.end()));
    }

    int shapeOf(byte[] message, int from, int end) {
      tokens.split(message, from, end);
      int shape = shapeByKey.get(tokens.key());
      return shape == KeyTable.ABSENT ? shapeLike(tokens) : shape;
    }
  }

  /** The number of the shape of messages that there was no room to tell apart. */
  static final int OTHER_SHAPE = 0;

  private static final int MOST_LAYOUTS = 64;

  private final List<Pattern> all = new ArrayList<>();
  private final int[] patternOfShape;
  private final KeyTable shapeByKey = new KeyTable();
  private final KeyTable shapeByFamilyKey = new KeyTable();

  /** By the number of tokens, the places where families of several shapes have variables. */
  private final Map<Integer, List<Long>> layouts = new HashMap<>();

  Patterns(List<Shape> shapes) {
    patternOfShape = new int[shapes.size() + 1];
    all.add(new Pattern(0, -1, "(other messages)", ""));
    List<Family> families = Grouping.of(shapes);
    families.sort(Comparator.comparingInt(family -> -family.shapes.size()));
    for (Family family : families) {
      for (Shape shape : family.shapes) {
        patternOfShape[shape.number] = all.size();
        shapeByKey.put(Tokens.key(shape.hashes, shape.hashes.length, 0), shape.number);
      }
      all.add(
          new Pattern(
              all.size(),
              family.keyWithout(0),
              Template.of(family),
              new String(family.commonest().example, UTF_8)));
      if (family.shapes.size() > 1) {
        shapeByFamilyKey.put(family.keyWithout(0), family.shapes.get(0).number);
        List<Long> known = layouts.computeIfAbsent(family.hashes.length, n -> new ArrayList<>());
        if (known.size() < MOST_LAYOUTS && !known.contains(family.variables())) {
          known.add(family.variables());
        }
      }
    }
  }

  /** The first stands for messages that fit no other, and usually has none. */
  public List<Pattern> all() {
    return Collections.unmodifiableList(all);
  }

  /** The pattern with an id or a template, as a user typed it. */
  public Pattern named(String name) {
    return all.stream()
        .filter(pattern -> pattern.id().equalsIgnoreCase(name) || pattern.template().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    "These logs have no pattern '"
                        + name
                        + "'; 'nightjar patterns' lists their ids."));
  }

  /** The pattern with a template; or, since templates widen as logs grow, that of an example. */
  public Optional<Pattern> like(String template, String example) {
    byte[] bytes = example.getBytes(StandardCharsets.UTF_8);
    return all.stream()
        .filter(pattern -> pattern.template().equals(template))
        .findFirst()
        .or(
            () ->
                Optional.of(ofShape(classifier().shapeOf(bytes, 0, bytes.length)))
                    .filter(pattern -> bytes.length > 0 && pattern.number() > 0));
  }

  /** The patterns of some logs, learnt by a pass over all their records when first asked for. */
  public static Supplier<Patterns> whenAsked(List<LogSource> logs) {
    return new Supplier<>() {
      private @Nullable Patterns learnt;

      @Override
      public synchronized Patterns get() {
        if (learnt == null) {
          learnt = of(logs);
        }
        return learnt;
      }
    };
  }

  private static Patterns of(List<LogSource> logs) {
    PatternLearner learner = new PatternLearner();
    for (LogSource log : logs) {
      int number = logs.indexOf(log);
      log.forEach(
          RecordFilter.ALL,
          TimeRange.ALL,
          Cancellation.NEVER,
          record -> learner.add(record, number));
    }
    return learner.patterns();
  }

  public Classifier classifier() {
    return new Classifier();
  }

  /** For a number that {@link PatternLearner#add} gave. */
  Pattern ofShape(int shape) {
    return all.get(patternOfShape[shape]);
  }

  /** As {@link #ofShape}, but null for a shape that came after these patterns were made. */
  public @Nullable Pattern ofShapeIfKnown(int shape) {
    return shape < patternOfShape.length ? ofShape(shape) : null;
  }

  /** A shape of a family that these tokens fit. */
  int shapeLike(Tokens tokens) {
    for (long variables : layouts.getOrDefault(tokens.count, List.of())) {
      int shape = shapeByFamilyKey.get(Tokens.key(tokens.hashes, tokens.count, variables));
      if (shape != KeyTable.ABSENT) {
        return shape;
      }
    }
    return OTHER_SHAPE;
  }
}
