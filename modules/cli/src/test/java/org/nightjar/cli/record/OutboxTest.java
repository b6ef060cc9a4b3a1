package org.nightjar.cli.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class OutboxTest {
  @Test
  void aStalledTerminalHoldsUpNobodyAndFillsNoMemory() throws InterruptedException {
    Outbox outbox = new Outbox();
    Semaphore terminal = new Semaphore(0);
    AtomicInteger printed = new AtomicInteger();
    outbox.post(terminal::acquireUninterruptibly);
    for (int i = 0; i < 5000; i++) {
      outbox.post(printed::incrementAndGet);
    }
    assertThat(outbox.awaitPrinted(Duration.ofMillis(10))).isFalse();

    terminal.release();
    while (!outbox.awaitPrinted(Duration.ofMillis(100))) {
      Thread.sleep(10);
    }
    assertThat(printed).hasValue(1000);
  }
}
