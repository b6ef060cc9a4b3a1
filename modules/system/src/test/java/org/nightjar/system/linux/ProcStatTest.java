package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProcStatTest {
  @Test
  void noNameDisturbsTheNumbers() throws IOException {
    Random random = new Random(1);
    String alphabet = "() \n\tZ19-é";
    ProcStat stat = new ProcStat();
    for (int round = 0; round < 2000; round++) {
      StringBuilder name = new StringBuilder();
      random
          .ints(random.nextInt(16), 0, alphabet.length())
          .forEach(i -> name.append(alphabet.charAt(i)));
      String line =
          "12 (" + name + ") S 7 12 12 0 -1 4194304 9 0 0 0 31 4 5 6 -100 -20 3 0 987 1 2\n";

      stat.parse(ByteBuffer.wrap(line.getBytes(UTF_8)));

      assertThat(stat.name()).isEqualTo(name.toString());
      assertThat(stat.isDead()).isFalse();
      assertThat(
              new long[] {
                stat.parentPid(),
                stat.userNs(),
                stat.kernelNs(),
                stat.childrenCpuNs(),
                stat.threadCount(),
                stat.startNs()
              })
          .containsExactly(7, 310_000_000, 40_000_000, 110_000_000, 3, 9_870_000_000L);
    }
  }

  @Test
  void refusesOtherText() {
    assertThatIOException()
        .isThrownBy(() -> new ProcStat().parse(ByteBuffer.wrap("12 (cut".getBytes(UTF_8))));
  }
}
