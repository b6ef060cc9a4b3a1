package org.nightjar.engine.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.time.TimeRange;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Indexed rows in the order that {@link MergedRows} gives. The order is not stored: every so many
 * rows a checkpoint notes how far each source had got, and a page merges on from there.
 */
final class MergedView implements View {
  private static final int CHECKPOINT_ROWS = 4096;

  private final List<TimedRows.Index> sources;
  private final List<RoaringBitmap> chosen = new ArrayList<>();
  private final List<int[]> checkpoints = new ArrayList<>();
  private final int size;

  MergedView(List<TimedRows.Index> sources, TimeRange range, Cancellation cancellation) {
    this.sources = sources;
    for (TimedRows.Index source : sources) {
      cancellation.check();
      chosen.add(source.filter(source.times().indexesBetween(range.start(), range.end())));
    }
    size = Math.toIntExact(chosen.stream().mapToLong(RoaringBitmap::getLongCardinality).sum());
    if (sources.size() > 1) {
      Merge merge = new Merge(new int[sources.size()]);
      for (int row = 0; row < size; row++) {
        if (row % CHECKPOINT_ROWS == 0) {
          cancellation.check();
          checkpoints.add(merge.nextRows.clone());
        }
        merge.advance(merge.earliest());
      }
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long total() {
    return sources.stream().mapToLong(source -> source.times().size()).sum();
  }

  @Override
  public Page page(int first, int count, List<Column> columns) {
    Objects.checkFromIndexSize(first, count, size);
    int[] sourceOf = new int[count];
    int[] rowOf = new int[count];
    if (count > 0) {
      Merge merge = mergeAt(first);
      for (int i = 0; i < count; i++) {
        sourceOf[i] = merge.earliest();
        rowOf[i] = merge.advance(sourceOf[i]);
      }
    }
    List<Page> parts = new ArrayList<>();
    for (int source = 0; source < sources.size(); source++) {
      int wanted = source;
      int[] rows =
          IntStream.range(0, count).filter(i -> sourceOf[i] == wanted).map(i -> rowOf[i]).toArray();
      parts.add(sources.get(source).read(rows, columns));
    }
    PageBuilder page = new PageBuilder(columns);
    int[] copied = new int[sources.size()];
    for (int source : sourceOf) {
      page.copyRow(parts.get(source), copied[source]++);
    }
    return page.build();
  }

  @Override
  public Optional<Details> details(int row) {
    Merge merge = mergeAt(Objects.checkIndex(row, size));
    int source = merge.earliest();
    return Optional.of(sources.get(source).details(merge.nextRows[source]));
  }

  private Merge mergeAt(int row) {
    if (sources.size() == 1) {
      return new Merge(new int[] {chosen.get(0).select(row)});
    }
    Merge merge = new Merge(checkpoints.get(row / CHECKPOINT_ROWS));
    for (int skip = row % CHECKPOINT_ROWS; skip > 0; skip--) {
      merge.advance(merge.earliest());
    }
    return merge;
  }

  private final class Merge {
    private static final int ENDED = -1;

    final int[] nextRows = new int[sources.size()];
    private final long[] nextTimes = new long[sources.size()];
    private final PeekableIntIterator[] rest = new PeekableIntIterator[sources.size()];

    Merge(int[] from) {
      for (int source = 0; source < from.length; source++) {
        nextRows[source] = ENDED;
        rest[source] = chosen.get(source).getIntIterator();
        if (from[source] != ENDED) {
          rest[source].advanceIfNeeded(from[source]);
          advance(source);
        }
      }
    }

    int earliest() {
      int earliest = ENDED;
      for (int source = 0; source < nextRows.length; source++) {
        if (nextRows[source] != ENDED
            && (earliest == ENDED || nextTimes[source] < nextTimes[earliest])) {
          earliest = source;
        }
      }
      return earliest;
    }

    /** Moves past a source's next row, and returns that row. */
    int advance(int source) {
      int row = nextRows[source];
      nextRows[source] = rest[source].hasNext() ? rest[source].next() : ENDED;
      if (nextRows[source] != ENDED) {
        nextTimes[source] = sources.get(source).times().get(nextRows[source]);
      }
      return row;
    }
  }
}
