package org.nightjar.engine.logs.layout;

import java.util.List;
import java.util.function.Predicate;

/**
 * What one line cannot tell about a log's headers, but most lines agreeing can. Fields count from 0
 * after the stamp.
 *
 * @param letterField the field that gives the level in one character, or -1
 * @param tagField the field that names the program and ends in a colon, as in syslog, or -1
 * @param named whether the word after the level and thread names the logger, however it is set off
 * @param groups how many bracketed fields beyond the thread belong to the header
 * @param levelBelow whether the level opens the second line, as java.util.logging has it
 */
record HeaderStyle(int letterField, int tagField, boolean named, int groups, boolean levelBelow) {
  static final HeaderStyle PLAIN = new HeaderStyle(-1, -1, false, 0, false);

  private static final int FIELDS_TRIED = 4;
  private static final int FEWEST_TO_AGREE = 3;

  static HeaderStyle learn(List<RecordParts> records) {
    if (most(records, new HeaderStyle(-1, -1, false, 0, true), 1, RecordHeader::fitsStyle)) {
      return new HeaderStyle(-1, -1, false, 0, true);
    }
    int letter = -1;
    int tag = -1;
    for (int field = 0; field < FIELDS_TRIED && letter < 0 && tag < 0; field++) {
      if (most(records, new HeaderStyle(field, -1, false, 0, false), 2, RecordHeader::fitsStyle)) {
        letter = field;
      } else if (most(
          records, new HeaderStyle(-1, field, false, 0, false), 1, RecordHeader::fitsStyle)) {
        tag = field;
      }
    }
    HeaderStyle eager = new HeaderStyle(letter, tag, true, FIELDS_TRIED, false);
    int groups = 0;
    while (groups < FIELDS_TRIED && hasGroups(records, eager, groups + 1)) {
      groups++;
    }
    int fewest = letter >= 0 ? 2 : FEWEST_TO_AGREE;
    return new HeaderStyle(
        letter, tag, most(records, eager, fewest, RecordHeader::hasLogger), groups, false);
  }

  private static boolean hasGroups(List<RecordParts> records, HeaderStyle style, int groups) {
    return most(records, style, FEWEST_TO_AGREE, header -> header.groupsPassed() >= groups);
  }

  private static boolean most(
      List<RecordParts> records, HeaderStyle style, int fewest, Predicate<RecordHeader> holds) {
    RecordHeader header = new RecordHeader(style);
    int exceptionsLeft = records.size() / 5;
    for (int i = 0; i < records.size() && exceptionsLeft >= 0; i++) {
      header.parse(records.get(i));
      exceptionsLeft -= holds.test(header) ? 0 : 1;
    }
    return exceptionsLeft >= 0 && records.size() >= fewest;
  }
}
