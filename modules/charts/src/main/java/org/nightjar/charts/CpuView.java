package org.nightjar.charts;

import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.RoundSteps;

/**
 * How the CPU panel shows threads.
 *
 * @param window the length of the rolling average, or {@link #FITTED}
 */
public record CpuView(Grouping grouping, Style style, Counter counter, long window) {
  /** What one series is. */
  public enum Grouping {
    THREADS,
    POOLS
  }

  /** How the series are drawn. */
  public enum Style {
    LINES,
    STACK,
    HEAT
  }

  /** Stands for a window that follows the range in view. */
  public static final long FITTED = 0;

  public static final CpuView DEFAULT =
      new CpuView(Grouping.THREADS, Style.LINES, Counter.CPU, FITTED);

  private static final int WINDOWS_ACROSS = 16;

  /** A centred average starts to rise before its cause, which misleads most on a short range. */
  public long windowFor(TimeRange range) {
    long fitting = RoundSteps.atLeast(Math.max(Nanos.SECOND, range.length() / WINDOWS_ACROSS));
    return window == FITTED ? Math.min(fitting, ThreadSeries.DEFAULT_WINDOW) : window;
  }

  public CpuView with(Grouping other) {
    return new CpuView(other, style, counter, window);
  }

  public CpuView with(Style other) {
    return new CpuView(grouping, other, counter, window);
  }

  public CpuView with(Counter other) {
    return new CpuView(grouping, style, other, window);
  }

  public CpuView withWindow(long other) {
    return new CpuView(grouping, style, counter, other);
  }
}
