package org.nightjar.engine.table;

import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.roaringbitmap.RoaringBitmap;

/**
 * What one filter has said so far of one source's rows. A slow filter works in short turns, and is
 * never asked about a row twice, however the range changes or the source grows.
 */
public final class Sieve {
  /** The rows found to pass, and how many are still to be tested. */
  public record Sifted(RoaringBitmap kept, long untested) {}

  private final int batchRows;
  private final RoaringBitmap tested = new RoaringBitmap();
  private final RoaringBitmap kept = new RoaringBitmap();

  /** {@code batchRows} is how many rows the filter gets at once. */
  public Sieve(int batchRows) {
    this.batchRows = batchRows;
  }

  /**
   * Tests those of the rows that are new to it, lowest first, until the turn is over.
   *
   * @param filter gives those of a batch that pass
   */
  public synchronized Sifted sift(
      RoaringBitmap rows, BooleanSupplier turnIsOver, UnaryOperator<RoaringBitmap> filter) {
    RoaringBitmap waiting = RoaringBitmap.andNot(rows, tested);
    while (!waiting.isEmpty() && !turnIsOver.getAsBoolean()) {
      RoaringBitmap batch = waiting.limit(batchRows);
      kept.or(filter.apply(batch));
      tested.or(batch);
      waiting.andNot(batch);
    }
    return new Sifted(RoaringBitmap.and(rows, kept), waiting.getLongCardinality());
  }

  /** Has a row tested again, because it has changed. */
  public synchronized void forget(int row) {
    tested.remove(row);
    kept.remove(row);
  }
}
