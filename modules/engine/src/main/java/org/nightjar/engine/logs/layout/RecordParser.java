package org.nightjar.engine.logs.layout;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.time.Stamp;

/** Takes apart the records of one layout, whose colour codes are gone. For one thread at a time. */
public interface RecordParser {
  /**
   * Whether the line has the stamp that makes it the start of a record.
   *
   * @param limit how far the bytes go, for records that have their time on a later line
   */
  boolean findStamp(byte[] bytes, int start, int lineEnd, int limit, Stamp stamp);

  /** Whether a line in which {@link #findStamp} finds nothing is written as a record even so. */
  default boolean looksLikeRecord(byte[] bytes, int start, int lineEnd) {
    return false;
  }

  /** Where a record's named fields end, which is below its first line if a value spans lines. */
  default int endOfFields(byte[] bytes, int start, int lineEnd, int limit) {
    return lineEnd;
  }

  /** Whether a stamp that opens its line is all that the record's time comes from. */
  default boolean stampsStandAlone() {
    return false;
  }

  /** Fills in the level, thread, logger and message. */
  void parse(RecordParts record);

  /** The level if it can be had without parsing the rest, else null. */
  default @Nullable Level quickLevel(RecordParts record) {
    return null;
  }

  /** A cursor before the record's first named field. */
  FieldCursor fields(RecordParts record);
}
