package org.nightjar.engine.logs.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.Slice;
import org.nightjar.engine.time.Ascii;
import org.nightjar.engine.time.Stamp;

/**
 * Records of free text. Their named fields are the pairs and the JSON object in their first line.
 */
final class PlainParser implements RecordParser {
  private final StampRule[] rules;
  private final byte[][] levelKeys;
  private final Places places = new Places();
  private final RecordHeader header;
  private final boolean levelIsLetter;
  private final PairCursor pairs = new PairCursor(/* inProse= */ true);
  private final PairsAndJsonCursor pairsAndJson = new PairsAndJsonCursor();
  private final AccessCursor access = new AccessCursor();
  private final Slice value = new Slice();

  /** {@code levelKeys} are the fields that tell the level of a record whose header does not. */
  PlainParser(List<StampRule> rules, HeaderStyle style, List<String> levelKeys) {
    this.rules = rules.toArray(StampRule[]::new);
    this.header = new RecordHeader(style);
    this.levelIsLetter = style.letterField() >= 0;
    this.levelKeys = Role.encode(levelKeys);
  }

  @Override
  public boolean findStamp(byte[] bytes, int start, int lineEnd, int limit, Stamp stamp) {
    for (StampRule rule : rules) {
      if (rule.find(bytes, start, lineEnd, places, stamp)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean stampsStandAlone() {
    return true;
  }

  @Override
  public @Nullable Level quickLevel(RecordParts record) {
    return levelIsLetter ? null : QuickLevel.of(record);
  }

  @Override
  public void parse(RecordParts record) {
    if (access.open(record)) {
      record.clearFindings();
      record.level = access.level();
      return;
    }
    header.parse(record);
    if (record.level == Level.NONE && levelKeys.length > 0) {
      FieldCursor fields = fields(record);
      while (record.level == Level.NONE && fields.next()) {
        if (Role.indexOf(fields.key, levelKeys) < levelKeys.length) {
          fields.value(value);
          record.level = LevelWords.ofValue(value);
        }
      }
    }
  }

  @Override
  public FieldCursor fields(RecordParts record) {
    if (access.open(record)) {
      return access;
    }
    byte[] bytes = record.bytes;
    int end = record.firstLineEnd();
    int brace = Bytes.find((byte) '{', bytes, record.stampEnd, end);
    if (brace < end
        && bytes[end - 1] == '}'
        && bytes[Ascii.afterBlanks(bytes, brace + 1, end)] == '"') {
      pairsAndJson.reset(bytes, record.start, brace, end);
      return pairsAndJson;
    }
    pairs.reset(bytes, record.start, end);
    return pairs;
  }
}
