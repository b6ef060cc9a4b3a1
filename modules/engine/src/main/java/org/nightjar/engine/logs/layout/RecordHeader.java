package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.nightjar.engine.logs.Level;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.CountParser;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampParser;
import org.nightjar.engine.time.TimestampParser;

/**
 * Finds the level, thread, logger and message around the stamp of a line of free text. The first
 * bracketed field that is neither a level nor a class is taken for the thread. Reused.
 */
final class RecordHeader {
  private static final int MOST_FIELDS = 12;
  private static final int LONGEST_PROCESS_ID = 7;
  private static final byte[] LEVEL_KEY = "level=".getBytes(UTF_8);
  private static final StampParser INNER_STAMP = new TimestampParser(DateLayout.ISO);

  private final HeaderStyle style;
  private final LineFields field = new LineFields();
  private final LineFields ahead = new LineFields();
  private final Envelopes envelopes = new Envelopes();
  private final Stamp stamp = new Stamp();
  private byte[] bytes = new byte[0];
  private Level level = Level.NONE;
  private int threadStart;
  private int threadEnd;
  private int loggerStart;
  private int loggerEnd;
  private int messageStart;
  private int groupsPassed;
  private boolean fitsStyle;

  RecordHeader(HeaderStyle style) {
    this.style = style;
  }

  /** Whether the last record had the letter, the tag or the second line that the style expects. */
  boolean fitsStyle() {
    return fitsStyle;
  }

  boolean hasLogger() {
    return loggerEnd > 0;
  }

  int groupsPassed() {
    return groupsPassed;
  }

  void parse(RecordParts record) {
    record.clearFindings();
    int lineEnd = record.firstLineEnd();
    if (envelopes.open(record, lineEnd)) {
      Level inner = levelOfPayload(record.bytes, record.message.start(), lineEnd);
      record.level = record.level == Level.NONE ? inner : record.level;
      return;
    }
    begin(record.bytes);
    int from =
        record.stampStart > record.start
            ? afterEnclosure(record.stampEnd, lineEnd)
            : record.stampEnd;
    boolean prefixExplained =
        readPrefix(
            record.start, from > record.stampEnd ? record.stampStart - 1 : record.stampStart);
    if (style.tagField() >= 0 && level == Level.NONE && readTag(record, from, lineEnd)) {
      return;
    }
    field.reset(bytes, from, lineEnd);
    messageStart = field.skipSeparator(from);
    if (level != Level.NONE || readLetter(from, lineEnd) || readUpToLevel()) {
      readAfterLevel();
    } else if (style.levelBelow()) {
      readLevelBelow(record, from, lineEnd);
    }
    record.level = level == Level.NONE ? Envelopes.priority(record) : level;
    record.thread.set(bytes, threadStart, threadEnd);
    record.logger.set(bytes, loggerStart, loggerEnd);
    if (!prefixExplained && record.level == Level.NONE) {
      // What precedes the stamp, such as an access log's client, is then part of what was said.
      messageStart = record.start;
    } else if (messageStart <= lineEnd
        && lineEnd < record.end
        && !Bytes.hasText(bytes, messageStart, lineEnd)) {
      messageStart = record.nextLine(lineEnd);
    }
    record.message.set(bytes, messageStart, record.end);
  }

  /** The level of a program's own line, which something else has wrapped. */
  Level levelOfPayload(byte[] text, int from, int end) {
    if (Envelopes.isGlog(text, from, end)) {
      return LevelWords.ofLetter(text[from]);
    }
    begin(text);
    int stampAt = Ascii.at(text, from, end) == '[' ? from + 1 : from;
    boolean stamped = INNER_STAMP.parse(text, stampAt, end, stamp);
    field.reset(
        text, stamped ? Math.min(end, stamp.end() + stampAt - from) : Math.min(from, end), end);
    readUpToLevel();
    return level;
  }

  private void begin(byte[] text) {
    bytes = text;
    level = Level.NONE;
    threadStart = threadEnd = loggerStart = loggerEnd = groupsPassed = 0;
    fitsStyle = false;
  }

  /** The index after the bracket or quote that closes a stamp and maybe its zone's name. */
  private int afterEnclosure(int stampEnd, int lineEnd) {
    int at = stampEnd;
    if (Ascii.at(bytes, at, lineEnd) == ' ') {
      int area = Ascii.afterLetters(bytes, at + 1, lineEnd);
      at =
          Ascii.at(bytes, area, lineEnd) == '/'
              ? Bytes.find((byte) ']', bytes, area, Bytes.find((byte) ' ', bytes, area, lineEnd))
              : at;
    }
    return "])\"'>".indexOf(Ascii.at(bytes, at, lineEnd)) >= 0 ? at + 1 : stampEnd;
  }

  /** Tells whether all that comes before the stamp was a level, a thread or a logger. */
  private boolean readPrefix(int from, int end) {
    boolean explained = true;
    field.reset(bytes, from, end);
    while (field.next()) {
      if (field.isNumber() && field.end - field.start <= LONGEST_PROCESS_ID && threadEnd == 0) {
        takeThread();
      } else if (!takeLevel() && !takeGroup() && Bytes.hasText(bytes, field.start, field.end)) {
        explained = false;
        if (field.isLetters() && field.end > field.start + 1 && !field.isSetApart()) {
          break;
        }
      }
    }
    return explained;
  }

  /** {@code host program[pid]: message}. */
  private boolean readTag(RecordParts record, int from, int lineEnd) {
    int start = Ascii.afterBlanks(bytes, from, lineEnd);
    int host = start;
    int end = Bytes.find((byte) ' ', bytes, start, lineEnd);
    for (int skipped = 0; skipped < style.tagField(); skipped++) {
      if (isLevelWord(start, end) || start == lineEnd || !Bytes.hasText(bytes, start, start + 1)) {
        return false;
      }
      start = Ascii.afterBlanks(bytes, end, lineEnd);
      end = Bytes.find((byte) ' ', bytes, start, lineEnd);
    }
    int bracket = Bytes.find((byte) '[', bytes, start, end);
    if (bracket == start || bytes[end - 1] != ':' || isLevelWord(start, end)) {
      return false;
    }
    int pidEnd = Ascii.afterDigits(bytes, bracket + 1, end);
    if (bracket < end ? pidEnd != end - 2 : style.tagField() == 0) {
      return false;
    }
    int payload = Ascii.afterBlanks(bytes, end, lineEnd);
    record.logger.set(bytes, start, Math.min(bracket, end - 1));
    record.thread.set(bytes, Math.min(bracket + 1, pidEnd), pidEnd);
    record.message.set(bytes, payload, record.end);
    Level inner = levelOfPayload(bytes, payload, lineEnd);
    record.level = inner == Level.NONE ? Envelopes.priority(record) : inner;
    // A capital and a colon may just as well open a sentence, so they are no evidence.
    fitsStyle =
        bracket < end
            || bytes[host] < 'A'
            || bytes[host] > 'Z'
            || Ascii.isLetter(bytes[record.stampStart]);
    return true;
  }

  private boolean isLevelWord(int start, int end) {
    int letters = Ascii.afterLetters(bytes, start, end);
    return letters > start
        && LevelWords.find(bytes, start, letters, /* marked= */ bytes[letters - 1] <= 'Z')
            != Level.NONE;
  }

  /** {@code 1702 2395 D Tag: message}, {@code D/Tag( 1702): message} or {@code I! message}. */
  private boolean readLetter(int from, int lineEnd) {
    if (style.letterField() < 0) {
      return false;
    }
    int index = 0;
    while (index <= style.letterField() && field.next()) {
      if (index++ < style.letterField()) {
        threadStart = field.isNumber() ? field.start : 0;
        threadEnd = field.isNumber() ? field.end : 0;
        continue;
      }
      int next = Ascii.at(bytes, field.start + 1, field.end);
      if (next == 0 || next == '/' || (next == '!' && field.end == field.start + 2)) {
        level = LevelWords.ofLetter(bytes[field.start]);
      }
      if (level != Level.NONE && next == '/') {
        field.reset(bytes, field.start + 2, lineEnd);
      }
    }
    fitsStyle = level != Level.NONE;
    if (fitsStyle) {
      consume();
    } else {
      threadStart = threadEnd = 0;
      field.reset(bytes, from, lineEnd);
    }
    return fitsStyle;
  }

  private void readLevelBelow(RecordParts record, int from, int lineEnd) {
    int below = record.nextLine(lineEnd);
    field.reset(bytes, below, record.endOfLine(below));
    fitsStyle = field.next() && field.endsInColon() && field.isAllBetween('A', 'Z') && takeLevel();
    if (fitsStyle) {
      consume();
      field.reset(bytes, from, lineEnd);
      if (field.next()) {
        takeLogger();
      }
    }
  }

  /** Passes ids and names on the way to a level, but gives up where a sentence begins. */
  private boolean readUpToLevel() {
    boolean adjoining = true;
    boolean inProse = false;
    int numberStart = 0;
    int numberEnd = 0;
    for (int count = 0; count < MOST_FIELDS && field.next(); count++) {
      boolean capitals = field.isAllBetween('A', 'Z');
      if ((!inProse || capitals || field.bracketed) && takeLevel()) {
        // In "Error reading the file" the word is the level and also part of the message.
        boolean opensSentence =
            !capitals && !field.bracketed && bytes[field.start] <= 'Z' && !field.isSetApart();
        if (opensSentence || inProse) {
          loggerStart = loggerEnd = 0;
          return false;
        }
        if (field.bracketed && count == 1 && numberEnd > 0) {
          threadStart = numberStart;
          threadEnd = numberEnd;
        }
        consume();
        return true;
      }
      if (inProse) {
        break;
      }
      if (takeGroup()) {
        if (adjoining) {
          consume();
        }
      } else {
        adjoining = false;
        inProse = !field.bracketed && field.isLetters() && !field.isSetApart();
        if (field.isNumber()) {
          numberStart = field.start;
          numberEnd = field.end;
        } else if (field.isDotted() || (field.isLetters() && field.precedesDash())) {
          takeLogger();
        }
      }
    }
    // Without a level, names and brackets further on are the message's own.
    if (loggerEnd > messageStart) {
      loggerStart = loggerEnd = 0;
    }
    if (threadEnd > messageStart) {
      threadStart = threadEnd = 0;
    }
    return false;
  }

  private void readAfterLevel() {
    boolean afterRule = false;
    boolean named = false;
    while (field.next()) {
      if (field.isNumber() && field.precedesRule()) {
        afterRule = true;
      } else if (afterRule && field.bracketed && !named) {
        // Spring Boot may put the application's name before the thread's.
        takeThread();
      } else if (named || !(takeGroup() || takeOtherThread())) {
        if (field.bracketed && groupsPassed < style.groups()) {
          groupsPassed++;
        } else if (!named && loggerEnd == 0 && isLogger()) {
          takeLogger();
          named = !field.precedesGroup() || threadEnd > 0 || field.endsInColon();
          if (field.endsInColon() || field.precedesDash()) {
            consume();
            return;
          }
        } else {
          return;
        }
      }
      consume();
    }
  }

  private boolean isLogger() {
    if (field.bracketed || field.isLast()) {
      return false;
    }
    if (style.named()) {
      return field.isDotted() || field.isSetApart() || field.precedesGroup();
    }
    return field.precedesDash()
        ? field.isDotted() || threadEnd > 0
        : field.isDotted() && field.endsInColon();
  }

  /** WildFly's {@code (main)} after the logger, or nginx's {@code pid#tid:}. */
  private boolean takeOtherThread() {
    if (threadEnd > 0) {
      return false;
    }
    if (field.parenthesised && loggerEnd > 0) {
      takeThread();
    } else if (Ascii.isDigit(bytes[field.start])
        && field.endsInColon()
        && field.find('#') < field.end) {
      threadStart = field.find('#') + 1;
      threadEnd = field.end;
    }
    return threadEnd > 0;
  }

  private void takeLogger() {
    loggerStart = field.start;
    loggerEnd = field.end;
  }

  private void takeThread() {
    threadStart = field.start;
    threadEnd = field.end;
  }

  private void consume() {
    messageStart = field.skipSeparator(field.after);
  }

  private boolean takeLevel() {
    if (level != Level.NONE || field.parenthesised) {
      return false;
    }
    int start = field.start;
    int end = field.end;
    int colon = field.find(':');
    boolean marked = field.bracketed || field.isAllBetween('A', 'Z');
    if (Ascii.startsWith(bytes, start, end, LEVEL_KEY)) {
      start += LEVEL_KEY.length;
      marked = true;
    } else if (colon < end && field.bracketed) {
      start = colon + 1; // Apache's [module:level].
    } else if (colon < end && bytes[start] <= 'Z' && bytes[colon - 1] <= 'Z') {
      end = colon; // Python's LEVEL:logger:message.
    } else if (!field.bracketed && bytes[end - 1] == ']') {
      end--; // Serilog's [time LEVEL].
      marked = true;
    } else if (field.bracketed
        && field.find('/') < end
        && bytes[end - 1] >= 'A'
        && bytes[end - 1] <= 'Z') {
      start = Bytes.afterLast((byte) '/', bytes, start, end); // [thread/LEVEL].
    } else if (bytes[start] == '=') {
      start++; // Erlang's =LEVEL REPORT.
    }
    Level found = LevelWords.find(bytes, start, end, marked);
    if (found == Level.NONE || (field.bracketed && isThreadNamedLikeLevel())) {
      return false;
    }
    level = found;
    if (start > field.start && bytes[start - 1] == '/') {
      threadStart = field.start;
      threadEnd = start - 1;
    }
    field.after = end == colon && colon < field.end ? colon : field.after;
    field.end = end;
    return true;
  }

  /** As in {@code [config] ERROR}. */
  private boolean isThreadNamedLikeLevel() {
    ahead.resetAfter(field);
    return bytes[field.start] >= 'a'
        && field.find(':') == field.end
        && field.find('=') == field.end
        && ahead.next()
        && !ahead.bracketed
        && !ahead.endsInColon()
        && ahead.isAllBetween('A', 'Z')
        && LevelWords.find(bytes, ahead.start, ahead.end, false) != Level.NONE;
  }

  /** Takes a bracketed field as the thread or the logger, or passes it if it is an uptime. */
  private boolean takeGroup() {
    if (!field.bracketed
        || field.end == field.start
        || (bytes[field.after - 1] == '>' && field.isNumber())) {
      return false;
    }
    if (CountParser.ELAPSED.parse(bytes, field.start, field.end, stamp)) {
      return true;
    }
    if (loggerEnd == 0 && field.isClassName()) {
      takeLogger();
      return true;
    }
    if (threadEnd == 0) {
      takeThread();
      return true;
    }
    return false;
  }
}
