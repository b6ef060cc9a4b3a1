package org.nightjar.engine.patterns;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.LogRecord;
import org.nightjar.engine.logs.Slice;

/** Learns patterns from any number of messages, in bounded memory. For one thread at a time. */
final class PatternLearner {
  private static final int MOST_SHAPES = 32_768;
  private static final int FIRST_SURVEY = 2048;

  private final Tokens tokens = new Tokens();
  private final List<Shape> shapes = new ArrayList<>();
  private final KeyTable shapeByKey = new KeyTable();
  private final Lookalikes lookalikes = new Lookalikes();

  /** Made whenever the shapes have doubled. A message that fits one of these adds no shape. */
  private @Nullable Patterns survey;

  private int nextSurvey = FIRST_SURVEY;
  private boolean hadOwnShape;

  /** As for a message. {@code log} is a number that no other log of this learner has. */
  int add(LogRecord record, int log) {
    int number = lookalikes.shapeOf(record.text(), log);
    if (number != Lookalikes.UNKNOWN) {
      shapes.get(number - 1).messages++;
      return number;
    }
    Slice message = record.message();
    number = add(message.bytes(), message.start(), message.end());
    // A shape that was only borrowed from a survey may be another after the next.
    if (hadOwnShape) {
      lookalikes.note(record.text(), number);
    }
    return number;
  }

  /** Returns the number of the message's shape, from which {@link Patterns} knows its pattern. */
  int add(byte[] message, int from, int end) {
    tokens.split(message, from, end);
    long key = tokens.key();
    int number = shapeByKey.get(key);
    hadOwnShape = number != KeyTable.ABSENT;
    if (!hadOwnShape) {
      number = numberOfNew(key);
    }
    if (number != Patterns.OTHER_SHAPE) {
      shapes.get(number - 1).add(tokens);
    }
    return number;
  }

  private int numberOfNew(long key) {
    if (shapes.size() == nextSurvey) {
      survey = patterns();
      nextSurvey *= 2;
    }
    int like = survey == null ? Patterns.OTHER_SHAPE : survey.shapeLike(tokens);
    if (like != Patterns.OTHER_SHAPE || shapes.size() == MOST_SHAPES) {
      return like;
    }
    shapes.add(new Shape(shapes.size() + 1, tokens));
    shapeByKey.put(key, shapes.size());
    return shapes.size();
  }

  /** The patterns of the messages so far. Later ones may join some of them into one. */
  Patterns patterns() {
    return new Patterns(shapes);
  }
}
