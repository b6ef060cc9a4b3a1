package org.nightjar.engine.logs;

import java.io.IOException;
import org.nightjar.engine.time.StampClock;

/** Gives the records of a log, in file order, their times. One serves one pass. */
interface Timekeeper {
  /**
   * The time of one of a chunk's records, before any shift: {@link LogRecord#NO_TIME} if it has
   * none, or if its stamp turns out to be impossible.
   */
  long time(Chunk chunk, int index) throws IOException;

  /** One that goes on from where this one is. */
  Timekeeper copy();

  record ByStamps(StampClock clock) implements Timekeeper {
    @Override
    public long time(Chunk chunk, int index) {
      int form = chunk.forms[index];
      return form == Chunk.UNSTAMPED ? LogRecord.NO_TIME : clock.resolve(chunk.times[index], form);
    }

    @Override
    public Timekeeper copy() {
      return new ByStamps(clock.copy());
    }
  }

  /** For recorded output without stamps, which is only ever read forwards. */
  record ByArrival(Arrivals arrivals) implements Timekeeper {
    @Override
    public long time(Chunk chunk, int index) throws IOException {
      return arrivals.at(chunk.offset + chunk.starts[index], chunk.offset + chunk.length);
    }

    @Override
    public Timekeeper copy() {
      return this;
    }
  }
}
