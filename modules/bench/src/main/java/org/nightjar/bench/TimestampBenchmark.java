package org.nightjar.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.TimestampParser;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Parses the same random timestamps with Nightjar's parser and with the JDK's two. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(TimestampBenchmark.COUNT)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class TimestampBenchmark {
  /** Too many for the branch predictor to learn. */
  static final int COUNT = 1 << 14;

  @Param({"yyyyMMddHHmmss", "yyyy-MM-dd HH:mm:ss,SSS"})
  public String pattern = "";

  private final String[] strings = new String[COUNT];
  private final byte[][] bytes = new byte[COUNT][];
  private final Stamp stamp = new Stamp();
  private final SimpleDateFormat legacy = new SimpleDateFormat("", Locale.US);
  private DateTimeFormatter modern = DateTimeFormatter.ISO_INSTANT;
  private TimestampParser parser = new TimestampParser(DateLayout.ISO);

  @Setup(Level.Trial)
  public void makeTimestamps() throws ParseException {
    legacy.applyPattern(pattern);
    legacy.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
    modern = DateTimeFormatter.ofPattern(pattern, Locale.US);
    parser = new TimestampParser(pattern.contains("-") ? DateLayout.ISO : DateLayout.COMPACT);
    Random random = new Random(1);
    for (int i = 0; i < COUNT; i++) {
      strings[i] =
          modern.format(
              Instant.ofEpochMilli(random.nextLong(4_000_000_000_000L)).atOffset(ZoneOffset.UTC));
      bytes[i] = strings[i].getBytes(UTF_8);
    }
    if (nightjar() != simpleDateFormat() || nightjar() != javaTime()) {
      throw new IllegalStateException("The parsers disagree, so their times mean nothing.");
    }
  }

  @Benchmark
  public long nightjar() {
    long sum = 0;
    for (byte[] text : bytes) {
      sum += parser.parse(text, 0, text.length, stamp) ? stamp.epochNanos() : 0;
    }
    return sum;
  }

  @Benchmark
  @SuppressWarnings("JavaUtilDate") // It is the peer.
  public long simpleDateFormat() throws ParseException {
    long sum = 0;
    for (String text : strings) {
      sum += legacy.parse(text).getTime() * Nanos.MILLISECOND;
    }
    return sum;
  }

  @Benchmark
  public long javaTime() {
    long sum = 0;
    for (String text : strings) {
      sum += Nanos.of(LocalDateTime.parse(text, modern).toInstant(ZoneOffset.UTC));
    }
    return sum;
  }
}
