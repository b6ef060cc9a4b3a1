package org.nightjar.engine.threads;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.time.TimeRange;

/** The threads of one recording or file. Samples are small, so each advance reads all there are. */
public final class ThreadSource implements Source {
  private record Loaded(List<ThreadSeries> threads, Status status) {}

  private final Supplier<String> name;
  private final Supplier<List<ThreadSeries>> reader;
  private volatile Loaded loaded = new Loaded(List.of(), Status.UNREAD);

  /** {@code reader} reads what is new, and returns every thread so far. */
  ThreadSource(Supplier<String> name, Supplier<List<ThreadSeries>> reader) {
    this.name = name;
    this.reader = reader;
  }

  @Override
  public String name() {
    return name.get();
  }

  @Override
  public String rowNoun() {
    return "thread";
  }

  @Override
  public boolean advance() {
    List<ThreadSeries> threads = reader.get();
    TimeRange extent =
        threads.stream().map(ThreadSeries::watched).reduce(TimeRange::span).orElse(null);
    long real = threads.stream().filter(thread -> thread.id().isRealThread()).count();
    loaded = new Loaded(threads, new Status(real, extent, 0, 0));
    return false;
  }

  @Override
  public Status status() {
    return loaded.status();
  }

  /** The threads read so far. */
  public static List<ThreadSeries> threadsOf(List<ThreadSource> sources) {
    return sources.stream().flatMap(source -> source.loaded.threads().stream()).toList();
  }

  @Override
  public Optional<TimeRange> scanExtent() {
    advance();
    return Optional.ofNullable(status().extent());
  }

  @Override
  public void close() {}
}
