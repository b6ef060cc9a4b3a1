package org.nightjar.recording.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ThreadDumpParserTest {
  private static final String DUMP =
      """
      Full thread dump OpenJDK 64-Bit Server VM:

      "old" #9 prio=5 os_prio=0 tid=0x00007f01 nid=0x24d4 runnable [0x00007f02]
         java.lang.Thread.State: RUNNABLE
      \tat Shop.rebuild(Shop.java:7)
      \t- locked <0x01> (a Shop)

      "say "nid=7"
      twice" #21 [9430] daemon prio=5 cpu=1,25ms elapsed=3,10s tid=0x00007f03 nid=9430 runnable
         Carrying virtual thread #22
      \tat jdk.internal.vm.Continuation.run(Continuation.java:251)
         Mounted virtual thread #22
      \tat Shop.serve(Shop.java:9)

      "VM Thread" os_prio=0 cpu=0.50ms elapsed=3.10s tid=0x00007f04 nid=0x10 runnable

      JNI global refs: 5, weak refs: 0

      Found one Java-level deadlock:
      "old":
      \tat Shop.other(Shop.java:1)
      """;

  private static List<DumpedThread> parse(String text) {
    List<DumpedThread> threads = new ArrayList<>();
    ThreadDumpParser parser = new ThreadDumpParser(threads::add);
    text.lines().forEach(parser::accept);
    parser.finish();
    return threads;
  }

  @Test
  void readsOldAndNewDumpsWithAnyNames() {
    List<DumpedThread> threads = parse(DUMP);

    assertThat(threads)
        .map(DumpedThread::name)
        .containsExactly("old", "say \"nid=7\"\ntwice", "VM Thread");
    assertThat(threads).map(DumpedThread::nid).containsExactly(9428, 9430, 16);
    assertThat(threads).map(DumpedThread::cpuNs).containsExactly(-1L, 1_250_000L, 500_000L);
    assertThat(threads)
        .map(DumpedThread::frames)
        .containsExactly(
            List.of("Shop.rebuild(Shop.java:7)", "- locked <0x01> (a Shop)"),
            List.of("Shop.serve(Shop.java:9)"),
            List.of());
  }

  @Test
  void damageInventsNoThreadAndThrowsNothing() {
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder(DUMP);
      for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
        text.setCharAt(random.nextInt(text.length()), "\"\n 9fx#".charAt(random.nextInt(7)));
      }
      assertThat(parse(text.toString()))
          .hasSizeLessThanOrEqualTo(4)
          .allMatch(thread -> thread.nid() >= 0);
    }
  }
}
