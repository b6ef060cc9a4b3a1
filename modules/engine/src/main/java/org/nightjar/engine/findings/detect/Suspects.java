package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.Pools;
import org.nightjar.engine.threads.Stack;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.time.TimeRange;

/**
 * The members of a family that account for a change: one thread, or several.
 *
 * @param threads those that did most first
 * @param involved all that had a part, however small, in the same order
 */
record Suspects(ThreadFamily family, List<ThreadSeries> threads, List<ThreadSeries> involved) {
  /** One thread is named alone if it accounts for this much. */
  private static final double MOST = 0.7;

  private static final int MOST_SHOWN = 3;
  private static final int MOST_SHORT_LIVED_SHOWN = 10;
  private static final Pattern WANTED_LOCK =
      Pattern.compile("- .*, which (\\S+ threads?) waits? for");

  private static final Pattern PLATFORM_FRAME =
      Pattern.compile("(java|javax|jdk|sun|com\\.sun|kotlin|scala)\\..*");

  Suspects(ThreadFamily family, List<ThreadSeries> threads) {
    this(family, threads, threads);
  }

  /** Of a counter's growth from the time of reference to the range. */
  static Suspects ofRise(
      ThreadFamily family, Counter counter, TimeRange range, TimeRange reference) {
    return of(
        family,
        thread ->
            ThreadFamily.cores(thread, counter, range)
                - ThreadFamily.cores(thread, counter, reference));
  }

  static Suspects of(ThreadFamily family, ToDoubleFunction<ThreadSeries> part) {
    Map<ThreadSeries, Double> parts = new HashMap<>();
    family.members().forEach(thread -> parts.put(thread, part.applyAsDouble(thread)));
    ToDoubleFunction<ThreadSeries> known = thread -> parts.getOrDefault(thread, 0.0);
    List<ThreadSeries> sorted =
        family.members().stream().sorted(Comparator.comparingDouble(known).reversed()).toList();
    double top = known.applyAsDouble(sorted.get(0));
    List<ThreadSeries> many =
        sorted.stream().filter(thread -> known.applyAsDouble(thread) > top / 10).toList();
    boolean alone = many.isEmpty() || top >= MOST * many.stream().mapToDouble(known).sum();
    return new Suspects(
        family,
        alone ? sorted.subList(0, 1) : many,
        sorted.stream().filter(thread -> known.applyAsDouble(thread) > 0).toList());
  }

  boolean isOne() {
    return threads.size() == 1 && first().id().isRealThread();
  }

  ThreadSeries first() {
    return threads.get(0);
  }

  String subject() {
    if (isOne()) {
      return first().id().name();
    }
    return family.isShortLived() ? shortLivedFamily().orElse(family.name()) : family.name();
  }

  /** Such as "thread main" or "4 threads of worker-*". */
  String title() {
    if (isOne()) {
      return "thread " + subject();
    }
    return family.isShortLived()
        ? family.name() + shortLivedFamily().map(name -> " such as " + name).orElse("")
        : threads.size() + " threads of " + family.name();
  }

  /** Samples catch few short-lived threads, and little of their time, but only those have names. */
  private Optional<String> shortLivedFamily() {
    return caught().map(Suspects::familyOf).findFirst();
  }

  private Stream<ThreadSeries> caught() {
    return involved.stream().filter(thread -> thread.id().isRealThread());
  }

  private static String familyOf(ThreadSeries thread) {
    return Pools.family(thread.id().name());
  }

  private Stream<ThreadSeries> shown() {
    if (isOne() || !family.isShortLived()) {
      return threads.stream().limit(MOST_SHOWN);
    }
    String named = subject();
    return Stream.concat(
        caught().filter(thread -> familyOf(thread).equals(named)).limit(MOST_SHORT_LIVED_SHOWN),
        threads.stream().filter(thread -> !thread.id().isRealThread()).limit(MOST_SHOWN));
  }

  double cores(Counter counter, TimeRange range) {
    return threads.stream().mapToDouble(thread -> ThreadFamily.cores(thread, counter, range)).sum();
  }

  /** The first few, each with the stack that it had most often within the range. */
  List<Evidence.OfThread> evidence(Scene scene, TimeRange range) {
    return shown()
        .map(thread -> new Evidence.OfThread(thread.id(), stack(scene, thread, range)))
        .toList();
  }

  private static List<String> stack(Scene scene, ThreadSeries thread, TimeRange range) {
    Map<String, List<List<String>>> byMethod = new LinkedHashMap<>();
    for (Stack stack : scene.threads().stacksOf(thread)) {
      if (range.contains(stack.time()) && !stack.frames().isEmpty()) {
        byMethod
            .computeIfAbsent(method(stack.frames()), first -> new ArrayList<>())
            .add(stack.frames());
      }
    }
    return byMethod.values().stream()
        .max(Comparator.comparingInt(List::size))
        .map(stacks -> stacks.get(0))
        .orElse(List.of());
  }

  /** Such as " in PriceCache.rebuild", or nothing if no stack was taken. */
  String place(Scene scene, TimeRange range) {
    return evidence(scene, range).stream()
        .map(Evidence.OfThread::stack)
        .filter(frames -> !frames.isEmpty())
        .findFirst()
        .map(frames -> " in " + method(frames) + lock(frames))
        .orElse("");
  }

  private static String lock(List<String> frames) {
    return frames.stream()
        .map(WANTED_LOCK::matcher)
        .filter(Matcher::matches)
        .findFirst()
        .map(lock -> " (holding a lock that " + lock.group(1) + " waited for)")
        .orElse("");
  }

  /** The innermost method that is the service's own, without its package. */
  private static String method(List<String> frames) {
    String frame =
        frames.stream()
            .filter(
                each ->
                    each.contains("(")
                        && !each.startsWith("- ")
                        && !PLATFORM_FRAME.matcher(each).matches())
            .findFirst()
            .orElse(frames.get(0));
    String name = frame.replaceFirst("\\(.*", "");
    return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
  }
}
