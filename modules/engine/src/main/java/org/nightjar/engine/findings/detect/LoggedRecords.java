package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.index.Longs;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogIndex;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.patterns.PatternTrack;
import org.nightjar.engine.time.TimeRange;
import org.roaringbitmap.RoaringBitmap;

/** Looks at single records of a log, where its tracks do not say enough. */
record LoggedRecords(PatternIndex patterns, Cancellation cancellation) {
  /** What a record and its track have in common. */
  record Key(int pattern, Level level) {
    Key(PatternTrack track) {
      this(track.pattern().number(), track.level());
    }
  }

  /** A record, whose text has not been read. */
  record Row(LogIndex index, int number, Key key) {
    long time() {
      return index.times().get(number);
    }
  }

  private static final Pattern EXCEPTION =
      Pattern.compile("(Caused by: )?[\\w.$]{0,200}(Exception|Error|Throwable)(: .*)?");
  private static final Pattern DETAIL = Pattern.compile("\\bDETAIL: .*");
  private static final int MOST_LINES = 200;
  private static final double MOSTLY_BLANK = 0.5;

  /** File by file, in the order of writing. */
  Stream<Row> in(LogActivity log, TimeRange range) {
    return log.tracks().isEmpty()
        ? Stream.of()
        : log.sources().stream().flatMap(source -> in(source, log.tracks().get(0), range));
  }

  private Stream<Row> in(LogSource source, PatternTrack any, TimeRange range) {
    LogIndex index = source.index();
    Longs shapes = patterns.shapes(source, index);
    return index.times().indexesBetween(range.start(), range.end()).stream()
        .filter(row -> row < shapes.size())
        .boxed()
        .flatMap(
            row ->
                Stream.ofNullable(any.patterns().ofShapeIfKnown((int) shapes.get(row)))
                    .map(found -> new Row(index, row, new Key(found.number(), index.level(row)))));
  }

  /**
   * The template in quotes, with the exception or detail below its first record in a range, or else
   * with that record if the template says little.
   */
  String quote(LogActivity log, PatternTrack track, TimeRange range) {
    Key key = new Key(track);
    return in(log, range)
        .filter(row -> row.key.equals(key))
        .findFirst()
        .map(row -> quote(track, row))
        .orElseGet(() -> Wording.quote(track.pattern().template()));
  }

  String quote(PatternTrack track, Row row) {
    List<String> lines = new ArrayList<>();
    row.index.read(
        RoaringBitmap.bitmapOf(row.number),
        cancellation,
        (record, number) ->
            record.message().toString().lines().limit(MOST_LINES).forEach(lines::add));
    List<String> below = lines.stream().skip(1).toList();
    String template = track.pattern().template();
    Optional<String> cause =
        below.stream()
            .map(String::strip)
            .filter(line -> EXCEPTION.matcher(line).matches())
            .findFirst()
            .or(
                () ->
                    below.stream()
                        .flatMap(line -> DETAIL.matcher(line).results())
                        .map(found -> found.group())
                        .findFirst())
            .or(
                () ->
                    lines.stream()
                        .filter(line -> Wording.blankShare(template) >= MOSTLY_BLANK)
                        .map(line -> "such as " + line)
                        .findFirst());
    return Wording.quote(template)
        + cause.map(line -> " (" + Wording.shortened(line) + ")").orElse("");
  }
}
