package org.nightjar.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LongListTest {
  @Test
  void holdsValuesOfEveryWidthAndFindsRanges() {
    Random random = new Random(5);
    for (int bits = 1; bits <= 64; bits++) {
      int shift = 64 - bits;
      long step = bits < 40 && bits % 2 == 0 ? 1000 : 1;
      long[] values = random.longs(2500).map(value -> (value >> shift) * step).toArray();
      LongList list = new LongList();
      Arrays.stream(values).forEach(list::add);
      Longs longs = list.snapshot();
      assertThat(IntStream.range(0, values.length).mapToLong(longs::get).toArray())
          .isEqualTo(values);
      long from = Math.min(values[0], values[1]);
      long until = Math.max(values[0], values[1]);
      assertThat(longs.indexesBetween(from, until).toArray())
          .isEqualTo(
              IntStream.range(0, values.length)
                  .filter(i -> values[i] >= from && values[i] < until)
                  .toArray());
    }
  }

  @Test
  void aSnapshotOutlivesLaterAdditions() {
    LongList list = new LongList();
    LongStream.range(0, 1500).forEach(list::add);
    Longs early = list.snapshot();
    LongStream.range(1500, 9000).forEach(list::add);
    assertThat(early.size()).isEqualTo(1500);
    assertThat(early.get(1499)).isEqualTo(1499);
    assertThat(list.snapshot().countAtMost(4000)).isEqualTo(4001);
    assertThat(list.snapshot().indexesBetween(10, 8000).getCardinality()).isEqualTo(7990);
  }
}
