package org.nightjar.engine.logs.layout;

import java.util.List;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.logs.layout.ConversionPattern.Kind;
import org.nightjar.engine.logs.layout.ConversionPattern.Part;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampParser;

/**
 * Records written by a layout that the user gave. A line that fits it as far as the date starts a
 * record; if the rest does not fit, the header is worked out as in any other log.
 */
final class LayoutParser implements RecordParser {
  /** How often a line is tried with a field ending elsewhere, so that no line takes long. */
  private static final int MOST_TRIES = 64;

  private static final int LONGEST_FIELD = 512;

  private final Part[] parts;
  private final StampParser date;
  private final PlainParser otherwise = new PlainParser(List.of(), HeaderStyle.PLAIN, List.of());
  private final Stamp ownStamp = new Stamp();
  private final Slice value = new Slice();
  private final Fields fields = new Fields();
  private final int[] starts;
  private final int[] ends;
  private final int afterDate;
  private final int header;
  private int triesLeft;

  LayoutParser(ConversionPattern pattern) {
    parts = pattern.parts.toArray(Part[]::new);
    date = pattern.date;
    starts = new int[parts.length];
    ends = new int[parts.length];
    afterDate = indexOf(Kind.DATE) + 1;
    header = Math.max(afterDate, indexOf(Kind.MESSAGE));
  }

  private int indexOf(Kind kind) {
    int index = 0;
    while (index < parts.length && parts[index].kind() != kind) {
      index++;
    }
    return index;
  }

  @Override
  public boolean findStamp(byte[] bytes, int start, int lineEnd, int limit, Stamp stamp) {
    triesLeft = MOST_TRIES;
    return match(bytes, start, lineEnd, 0, afterDate, stamp) >= 0;
  }

  /** Matches the parts from {@code index} up to {@code last}, and returns where they end, or -1. */
  private int match(byte[] bytes, int from, int end, int index, int last, Stamp stamp) {
    if (index == last) {
      return from;
    }
    Part part = parts[index];
    if (part.kind() == Kind.LITERAL) {
      int after = afterLiteral(part.text(), bytes, from, end);
      return after < 0 ? -1 : match(bytes, after, end, index + 1, last, stamp);
    }
    if (part.kind() == Kind.DATE) {
      return date.parse(bytes, from, end, stamp)
          ? match(bytes, stamp.end(), end, index + 1, last, stamp)
          : -1;
    }
    int start = Ascii.afterBlanks(bytes, from, end);
    starts[index] = start;
    if (part.kind() == Kind.LEVEL) {
      ends[index] = Ascii.afterLetters(bytes, start, end);
      value.set(bytes, start, ends[index]);
      return LevelWords.ofValue(value) == Level.NONE && !isCapitals(value)
          ? -1
          : match(bytes, ends[index], end, index + 1, last, stamp);
    }
    boolean literalNext = index + 1 < parts.length && parts[index + 1].kind() == Kind.LITERAL;
    for (int at = start; at <= Math.min(end, start + LONGEST_FIELD); at++) {
      boolean mayEnd =
          literalNext
              ? (at > start || part.kind() == Kind.FIELD)
                  && afterLiteral(parts[index + 1].text(), bytes, at, end) >= 0
              : at == end || Ascii.isBlank(bytes[at]);
      if (mayEnd) {
        int matched = triesLeft-- > 0 ? match(bytes, at, end, index + 1, last, stamp) : -1;
        if (matched >= 0 || triesLeft <= 0) {
          ends[index] = at;
          return matched;
        }
      }
    }
    return -1;
  }

  private static boolean isCapitals(Slice word) {
    return word.length() > 2 && word.bytes()[word.end() - 1] <= 'Z';
  }

  /** Fields may be padded, so any run of spaces matches any other, and may precede a mark. */
  private static int afterLiteral(byte[] text, byte[] bytes, int from, int end) {
    int at = Ascii.isBlank(text[0]) ? from : Ascii.afterBlanks(bytes, from, end);
    for (int i = 0; i < text.length; i++) {
      if (!Ascii.isBlank(text[i])) {
        if (at == end || bytes[at++] != text[i]) {
          return -1;
        }
      } else if (i == 0 || !Ascii.isBlank(text[i - 1])) {
        // After an empty field, the space has already gone with the one before that field.
        boolean shared =
            i == 0
                && at > 0
                && Ascii.isBlank(bytes[at - 1])
                && Ascii.afterBlanks(text, 0, text.length) < text.length;
        if (at < end && !Ascii.isBlank(bytes[at]) && !shared) {
          return -1;
        }
        at = Ascii.afterBlanks(bytes, at, end);
      }
    }
    return at;
  }

  private int matchHeader(RecordParts record) {
    triesLeft = MOST_TRIES;
    return match(record.bytes, record.start, record.firstLineEnd(), 0, header, ownStamp);
  }

  @Override
  public void parse(RecordParts record) {
    int messageStart = matchHeader(record);
    if (messageStart < 0) {
      otherwise.parse(record);
      return;
    }
    record.clearFindings();
    record.message.set(record.bytes, messageStart, record.end);
    for (int i = 0; i < header; i++) {
      switch (parts[i].kind()) {
        case THREAD -> record.thread.set(record.bytes, starts[i], ends[i]);
        case LOGGER -> record.logger.set(record.bytes, starts[i], ends[i]);
        case LEVEL -> {
          value.set(record.bytes, starts[i], ends[i]);
          record.level = LevelWords.ofValue(value);
        }
        default -> {}
      }
    }
  }

  @Override
  public FieldCursor fields(RecordParts record) {
    fields.bytes = record.bytes;
    fields.part = matchHeader(record) < 0 ? header : 0;
    fields.rest = otherwise.fields(record);
    return fields;
  }

  /** The layout's own fields, then those of the message. */
  private final class Fields extends FieldCursor {
    int part;
    FieldCursor rest = new PairCursor(/* inProse= */ true);
    private boolean inRest;

    @Override
    public boolean next() {
      while (part < header) {
        int index = part++;
        if (parts[index].kind() == Kind.FIELD && ends[index] > starts[index]) {
          key.set(parts[index].text(), 0, parts[index].text().length);
          valueStart = starts[index];
          valueEnd = ends[index];
          inRest = false;
          return true;
        }
      }
      inRest = true;
      boolean found = rest.next();
      key.set(rest.key.bytes(), rest.key.start(), rest.key.end());
      return found;
    }

    @Override
    public boolean isGroup() {
      return inRest && rest.isGroup();
    }

    @Override
    public void value(Slice into) {
      if (inRest) {
        rest.value(into);
      } else {
        super.value(into);
      }
    }

    @Override
    boolean claims(byte[] text, int start, int lineEnd) {
      return true;
    }
  }
}
