package org.nightjar.engine.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.index.LongList;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.logs.GivenUpPattern;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.roaringbitmap.RoaringBitmap;

/**
 * The shape of every indexed record of a workspace's logs, in about a byte each, so that counting a
 * range or hiding a pattern reads no text. It learns in short turns. Safe across threads.
 */
public final class PatternIndex {
  /** A pattern, and the patterns that it is one of. */
  public record Found(Patterns patterns, Pattern pattern) {}

  private static final class Learnt {
    final int number;
    final int generation;
    final LongList growing = new LongList();
    final ShapeSeconds seconds = new ShapeSeconds();
    final Map<String, Integer> shapeOfExample = new HashMap<>();
    volatile Longs shapes = Longs.EMPTY;

    Learnt(int number, int generation) {
      this.number = number;
      this.generation = generation;
    }
  }

  private static final int BATCH_ROWS = 32_768;
  private static final long TURN_NANOS = 300 * Nanos.MILLISECOND;

  private final PatternLearner learner = new PatternLearner();
  private final Map<LogSource, Learnt> learnt = new ConcurrentHashMap<>();
  private Tally whole = new Tally();
  private int logsSeen;

  /** Learns for one turn, and counts what is learnt of a range. */
  public synchronized PatternCounts count(
      List<LogSource> logs, TimeRange range, Cancellation cancellation) {
    double progress = learn(logs, cancellation);
    Tally tally = range.equals(TimeRange.ALL) ? whole : tally(logs, range, cancellation);
    return new PatternCounts(learner.patterns(), tally, progress);
  }

  /** The patterns of all that is indexed. Others may take their turns in between. */
  public Patterns learnAll(List<LogSource> logs, Cancellation cancellation) {
    PatternCounts counts;
    do {
      counts = count(logs, new TimeRange(0, 0), cancellation);
    } while (counts.progress < 1);
    return counts.patterns;
  }

  /** The pattern of a message, by what one more turn of learning has shown. */
  public synchronized Found find(List<LogSource> logs, String message, Cancellation cancellation) {
    learn(logs, cancellation);
    int shape = learnMessage(message);
    Patterns patterns = learner.patterns();
    return new Found(patterns, patterns.ofShape(shape));
  }

  /** Learns all that is indexed, letting others in between turns, and gives each log's tracks. */
  public Map<LogSource, List<PatternTrack>> tracks(
      List<LogSource> logs, Cancellation cancellation) {
    while (learn(logs, cancellation) < 1) {
      cancellation.check();
    }
    synchronized (this) {
      Map<LogSource, List<ShapeSeconds.Counted>> givenUp = new HashMap<>();
      learnt.forEach((log, known) -> givenUp.put(log, learnGivenUp(log)));
      Patterns patterns = learner.patterns();
      Map<LogSource, List<PatternTrack>> tracks = new HashMap<>();
      learnt.forEach(
          (log, known) ->
              tracks.put(
                  log, known.seconds.tracks(patterns, givenUp.getOrDefault(log, List.of()))));
      return tracks;
    }
  }

  /** The shape of records that a log gave up. Only patterns made after this call know it. */
  public synchronized int shapeOf(LogSource log, GivenUpPattern gone) {
    return learnt
        .computeIfAbsent(log, first -> new Learnt(logsSeen++, log.index().generation()))
        .shapeOfExample
        .computeIfAbsent(gone.example(), this::learnMessage);
  }

  /** The shapes of a log's first rows, for {@link Patterns#ofShapeIfKnown}. */
  public Longs shapes(LogSource log, LogIndex index) {
    Learnt known = learnt.get(log);
    return known == null || known.generation != index.generation() ? Longs.EMPTY : known.shapes;
  }

  /** The share of the indexed records that has been learnt. It waits for no turn. */
  public double progress(List<LogSource> logs) {
    long done = 0;
    long rows = 0;
    for (LogSource log : logs) {
      LogIndex index = log.index();
      done += shapes(log, index).size();
      rows += index.size();
    }
    return done >= rows ? 1 : (double) done / rows;
  }

  private synchronized double learn(List<LogSource> logs, Cancellation cancellation) {
    if (learnt.entrySet().stream()
        .anyMatch(each -> each.getValue().generation != each.getKey().index().generation())) {
      learnt.clear();
      whole = new Tally();
    }
    long start = System.nanoTime();
    for (LogSource log : logs) {
      LogIndex index = log.index();
      Learnt known =
          learnt.computeIfAbsent(log, first -> new Learnt(logsSeen++, index.generation()));
      while (known.growing.size() < index.size() && System.nanoTime() - start < TURN_NANOS) {
        cancellation.check();
        learnBatch(index, known);
      }
    }
    return progress(logs);
  }

  private List<ShapeSeconds.Counted> learnGivenUp(LogSource log) {
    return log.givenUpPatterns().stream()
        .map(
            gone ->
                new ShapeSeconds.Counted(
                    shapeOf(log, gone), gone.level(), gone.count(), gone.counts()))
        .toList();
  }

  private int learnMessage(String message) {
    byte[] bytes = message.getBytes(UTF_8);
    return learner.add(bytes, 0, bytes.length);
  }

  private void learnBatch(LogIndex index, Learnt known) {
    long first = known.growing.size();
    index.read(
        RoaringBitmap.bitmapOfRange(first, Math.min(index.size(), first + BATCH_ROWS)),
        Cancellation.NEVER,
        (record, row) -> {
          int shape = learner.add(record, known.number);
          Level level = index.level(row);
          known.growing.add(shape);
          whole.add(shape, record, level);
          known.seconds.add(shape, record.time(), level);
        });
    known.shapes = known.growing.snapshot();
  }

  private Tally tally(List<LogSource> logs, TimeRange range, Cancellation cancellation) {
    Tally tally = new Tally();
    for (LogSource log : logs) {
      cancellation.check();
      LogIndex index = log.index();
      Longs shapes = shapes(log, index);
      index
          .times()
          .indexesBetween(range.start(), range.end())
          .selectRange(0, shapes.size())
          .forEach((int row) -> tally.add((int) shapes.get(row), index, row));
    }
    return tally;
  }
}
