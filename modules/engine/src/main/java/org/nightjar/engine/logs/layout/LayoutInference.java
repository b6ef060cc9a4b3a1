package org.nightjar.engine.logs.layout;

import static java.util.Objects.requireNonNull;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampParser;

/**
 * Works out a log's layout from its sample: first what kind of records it has, then their times.
 */
final class LayoutInference {
  private static final int MOST_KEYS = 2000;
  private static final int RECORDS_FOR_STYLE = 40;

  private final Sample sample;
  private final String name;
  private final long modified;
  private final Notes notes;
  private final Set<String> keys = new LinkedHashSet<>();
  private final @Nullable String format;

  LayoutInference(Sample sample, String name, @Nullable String format, long modified) {
    this.sample = sample;
    this.name = name;
    this.format = format;
    this.modified = modified;
    this.notes = new Notes(name, format != null);
  }

  LogLayout layout() {
    if (format != null && TimeFormats.isLayout(format)) {
      ConversionPattern pattern = new ConversionPattern(format);
      notes.zone = pattern.zone;
      return finish("Text", () -> new LayoutParser(pattern), 0);
    }
    LogLayout layout = json();
    layout = layout == null ? logfmt() : layout;
    layout = layout == null ? table() : layout;
    return layout == null ? finish("Text", plain(sample.lines), 0) : layout;
  }

  private List<StampParser> spellings() {
    return format == null ? StampSurvey.ALL_SPELLINGS : List.of(TimeFormats.parser(format));
  }

  private @Nullable LogLayout json() {
    int indent = 0;
    for (Sample.Line line : sample.lines) {
      int brace = JsonCursor.opening(sample.text, line.start(), line.end());
      if (sample.text[brace] == '{') {
        indent = brace - line.start();
        break;
      }
    }
    int recordIndent = indent;
    return keyed("JSON", () -> new JsonCursor(recordIndent), /* mixes= */ true, 0);
  }

  private @Nullable LogLayout logfmt() {
    return keyed("logfmt", () -> new PairCursor(/* inProse= */ false), /* mixes= */ true, 0);
  }

  private @Nullable LogLayout table() {
    TableHeader header = TableHeader.find(sample);
    if (header == null) {
      return null;
    }
    header.names().forEach(keys::addAll);
    if (header.directives()) {
      // By its standard, a W3C log is in UTC; Windows' firewall says where it is not.
      boolean local =
          sample.lines.subList(0, header.firstRow()).stream()
              .anyMatch(line -> sample.string(line).startsWith("#Time Format: Local"));
      notes.zone = local ? null : ZoneOffset.UTC;
    }
    LogLayout layout = keyed(header.kind(), header::cursor, /* mixes= */ false, header.firstRow());
    if (layout == null) {
      keys.clear();
      notes.zone = null;
    }
    return layout;
  }

  /** Null unless the log is mainly of records that this kind of cursor reads. */
  private @Nullable LogLayout keyed(
      String kind, Supplier<FieldCursor> cursors, boolean mixes, int firstRow) {
    FieldCursor cursor = cursors.get();
    List<Map<String, String>> records = new ArrayList<>();
    List<Sample.Line> others = new ArrayList<>();
    Set<String> seen = new LinkedHashSet<>(keys);
    int otherRecords = 0;
    int recordEnd = 0;
    boolean crowded = false;
    for (Sample.Line line : sample.lines.subList(firstRow, sample.lines.size())) {
      if (line.start() < recordEnd || !cursor.claims(sample.text, line.start(), line.end())) {
        if (line.start() >= recordEnd && sample.hasText(line)) {
          others.add(line);
          otherRecords += sample.isIndented(line) ? 0 : 1;
        }
        continue;
      }
      boolean spans = cursor.spansLines(sample.text, line.start(), line.end());
      cursor.reset(sample.text, line.start(), spans ? sample.text.length : line.end());
      Map<String, String> values = values(cursor, seen);
      recordEnd = cursor.at;
      crowded |=
          cursor instanceof JsonCursor
              && !spans
              && JsonCursor.isFollowedByAnother(sample.text, recordEnd, line.end());
      if (!values.isEmpty()) {
        records.add(values);
      }
    }
    boolean dominant = !mixes || records.size() > 2 * otherRecords;
    // Among other lines, an object is mostly some message's payload, unless it looks like a record.
    if (records.isEmpty()
        || !(dominant
            || (!Role.LEVEL.among(seen).isEmpty() && !Role.MESSAGE.among(seen).isEmpty())
            || records.size() > otherRecords)) {
      return null;
    }
    boolean keyGiven = format != null && seen.contains(format);
    List<TimeField> times =
        new TimeFieldChoice(
                records,
                keyGiven ? List.of(requireNonNull(format)) : List.copyOf(seen),
                keyGiven ? StampSurvey.ALL_SPELLINGS : spellings(),
                modified)
            .fields(notes);
    if (times.isEmpty() && !(dominant && cursor instanceof JsonCursor)) {
      return null;
    }
    if (crowded) {
      notes.assume(
          name
              + " has several JSON objects on one line, which counts as one record; put each on a line of its own, as jq -c '.[]' does.");
    }
    keys.addAll(seen);
    KeyedParser.Keys roles = new KeyedParser.Keys(times, seen);
    boolean outlineSuffices = dominant && !(cursor instanceof PairCursor);
    Supplier<RecordParser> plain =
        !mixes
            ? null
            : keyGiven || others.isEmpty()
                ? parsers(RuleChoice.usualRules(), others)
                : amongKeyed(others);
    return finish(
        times.isEmpty() ? kind : kind + " with the time in '" + times.get(0).key + "'",
        () ->
            new KeyedParser(
                cursors.get(), roles, plain == null ? null : plain.get(), outlineSuffices),
        firstRow);
  }

  private static Map<String, String> values(FieldCursor cursor, Set<String> seen) {
    Map<String, String> values = new HashMap<>();
    Slice value = new Slice();
    while (cursor.next()) {
      String key = cursor.key.toString();
      if (!cursor.isGroup() && (seen.size() < MOST_KEYS || seen.contains(key))) {
        cursor.value(value);
        seen.add(key);
        values.putIfAbsent(key, value.toString());
      }
    }
    return values;
  }

  private Supplier<RecordParser> plain(List<Sample.Line> lines) {
    return parsers(
        new RuleChoice(sample, lines, spellings(), modified, notes).rules(format != null), lines);
  }

  /**
   * The plain lines of such a log are mostly stack traces, so only a stamp that opens one counts.
   */
  private Supplier<RecordParser> amongKeyed(List<Sample.Line> lines) {
    List<StampRule> rules =
        new RuleChoice(sample, lines, spellings(), modified, notes)
            .rules(format != null).stream().filter(StampRule::opensLine).toList();
    return parsers(rules.isEmpty() ? RuleChoice.usualRules() : rules, lines);
  }

  private Supplier<RecordParser> parsers(List<StampRule> rules, List<Sample.Line> lines) {
    RecordParser finder = new PlainParser(rules, HeaderStyle.PLAIN, List.of());
    List<RecordParts> records = records(finder, lines, new ArrayList<>());
    addKeys(finder, records);
    HeaderStyle style = HeaderStyle.learn(spread(records));
    List<String> levelKeys =
        Role.LEVEL.among(keys).stream()
            .filter(key -> key.length() > 2 && !Role.bare(key).equals("priority"))
            .toList();
    return () -> new PlainParser(rules, style, levelKeys);
  }

  private static List<RecordParts> spread(List<RecordParts> records) {
    List<RecordParts> some = new ArrayList<>();
    for (int i = 0; i < records.size(); i += records.size() / RECORDS_FOR_STYLE + 1) {
      some.add(records.get(i));
    }
    return some;
  }

  /** The records among the lines, each with the line below it; their times go to {@code times}. */
  private List<RecordParts> records(
      RecordParser parser, List<Sample.Line> lines, List<Long> times) {
    List<RecordParts> records = new ArrayList<>();
    byte[] text = sample.text;
    Stamp stamp = new Stamp();
    Slice span = new Slice();
    for (Sample.Line line : lines) {
      if (parser.findStamp(text, line.start(), line.end(), text.length, stamp)) {
        RecordParts record = new RecordParts();
        span.set(text, line.start(), Bytes.find((byte) '\n', text, line.end() + 1, text.length));
        record.place(span, (byte) '\n', stamp.start(), stamp.end());
        records.add(record);
        times.add(stamp.epochNanos());
      }
    }
    return records;
  }

  private void addKeys(RecordParser parser, List<RecordParts> records) {
    for (RecordParts record : records) {
      FieldCursor fields = parser.fields(record);
      while (keys.size() < MOST_KEYS && fields.next()) {
        if (!fields.isGroup()) {
          keys.add(fields.key.toString());
        }
      }
    }
  }

  private LogLayout finish(String kind, Supplier<RecordParser> parsers, int firstRow) {
    RecordParser parser = parsers.get();
    List<Long> times = new ArrayList<>();
    List<RecordParts> records =
        records(parser, sample.lines.subList(firstRow, sample.lines.size()), times);
    if (parser instanceof LayoutParser) {
      addKeys(parser, records);
    }
    int rising = 0;
    int falling = 0;
    for (int i = 1; i < times.size(); i++) {
      rising += times.get(i) > times.get(i - 1) ? 1 : 0;
      falling += times.get(i) < times.get(i - 1) ? 1 : 0;
    }
    // One step back may be midnight or new year in a log that does not write them.
    boolean newestFirst = falling > 2 * rising && falling > 1;
    noteTitle(firstRow);
    String description =
        times.isEmpty()
            ? kind + " without times"
            : kind
                + (notes.examples.isEmpty()
                    ? " in the layout " + format
                    : ", times like " + String.join(" and ", notes.examples))
                + (newestFirst ? ", newest first" : "");
    return new LogLayout(
        sample.lineEnd,
        parsers,
        !times.isEmpty(),
        hasLevels(parser, records),
        sample.coloured,
        newestFirst,
        firstRow == 0 ? 0 : sample.lines.get(firstRow - 1).next(),
        firstRow + 1L,
        notes.zone,
        List.copyOf(keys),
        description,
        List.copyOf(notes.assumptions));
  }

  private static boolean hasLevels(RecordParser parser, List<RecordParts> records) {
    for (RecordParts record : records) {
      parser.parse(record);
      if (record.level != Level.NONE) {
        return true;
      }
    }
    return false;
  }

  private void noteTitle(int firstRow) {
    for (int i = 0; i < firstRow - 1; i++) {
      Sample.Line line = sample.lines.get(i);
      if (sample.hasText(line) && sample.text[line.start()] != '#') {
        notes.assume(
            "The header of "
                + name
                + " is taken to be line "
                + firstRow
                + ", and the text above it to be a title.");
        return;
      }
    }
  }
}
