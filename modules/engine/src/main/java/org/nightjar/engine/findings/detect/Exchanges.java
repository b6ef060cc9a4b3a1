package org.nightjar.engine.findings.detect;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.LongAdder;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.time.TimeRange;

/**
 * The slow requests and replies that bear a sign out.
 *
 * @param range the whole seconds from the first request to the last reply
 * @param count of the replies
 * @param evidence the slow replies first, since a view opens on that
 */
record Exchanges(TimeRange range, long count, List<Evidence> evidence) {
  /** A track rounds each reply time by less than this share. */
  private static final double ROUNDING = 0.008;

  /**
   * Those answered within a range after {@code least} nanoseconds or more. A request that was sent
   * more than {@code reach} before it, such as a long poll, does not widen it.
   */
  static Exchanges slowIn(Traffic.Server server, TimeRange range, double least, double reach) {
    LongSummaryStatistics ends = new LongSummaryStatistics();
    LongAdder replies = new LongAdder();
    server
        .replies()
        .forEach(
            (time, wait, count) -> {
              if (wait >= least && range.contains(time)) {
                long asked = time - (long) (wait * (1 + ROUNDING));
                ends.accept(range.start() - asked <= reach ? asked : time);
                ends.accept(time);
                replies.add(count);
              }
            });
    return ends.getCount() == 0
        ? none(server, range)
        : new Exchanges(
            Counts.wholeSeconds(new TimeRange(ends.getMin(), ends.getMax() + 1)),
            replies.sum(),
            evidence(server, least));
  }

  /** Where no reply shows it, all of the server's packets do. */
  static Exchanges none(Traffic.Server server, TimeRange range) {
    return new Exchanges(range, 0, List.of(new Evidence.OfServer(server.address())));
  }

  static List<Evidence> evidence(Traffic.Server server, double least) {
    String seconds =
        BigDecimal.valueOf(least)
            .movePointLeft(9)
            .round(new MathContext(2, RoundingMode.DOWN))
            .stripTrailingZeros()
            .toPlainString();
    return List.of(
        new Evidence.OfPackets(
            "reply.server == \"" + server.address() + "\" && reply.time >= " + seconds),
        new Evidence.OfServer(server.address()));
  }
}
