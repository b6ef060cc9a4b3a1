package org.nightjar.engine.findings.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.align.Aligner;
import org.nightjar.engine.findings.stats.Rises;
import org.nightjar.engine.findings.stats.Settling;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.threads.Gauge;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.workspace.Workspace;

/** Says what was examined, and what could not be judged and why. */
public final class Examined {
  private static final int MOST_DOUBTS = 5;

  private Examined() {}

  public static List<String> examined(Scene scene) {
    List<String> phrases = new ArrayList<>();
    long threads =
        scene.threads().threads().stream().filter(each -> each.id().isRealThread()).count();
    if (!scene.threadRuns().isEmpty()) {
      phrases.add(Plurals.count(threads, "thread"));
    }
    Stream.of(Gauge.MEMORY, Gauge.OPEN_FILES)
        .filter(gauge -> has(scene, gauge))
        .forEach(gauge -> phrases.add(gauge.title().toLowerCase(Locale.ROOT)));
    if (!scene.logs().isEmpty()) {
      phrases.add(
          Plurals.count(scene.logs().stream().mapToLong(Examined::records).sum(), "log record"));
    }
    if (!scene.captures().isEmpty()) {
      phrases.add(
          Plurals.count(scene.captures().stream().mapToLong(Traffic::packets).sum(), "packet"));
      int servers = scene.captures().stream().mapToInt(each -> each.servers().size()).sum();
      if (servers > 0) {
        phrases.add("the replies of " + Plurals.count(servers, "server"));
      }
    }
    return phrases;
  }

  private static long records(LogActivity log) {
    return Math.round(log.counts().of(log.records(any -> true)).sum());
  }

  /** Whether no source that touches a range has the time and the rows to show what is usual. */
  public static boolean isTooShort(Scene scene, TimeRange range) {
    return Stream.of(
            scene.threadRuns().stream().map(ThreadRun::grid),
            scene.logs().stream()
                .filter(log -> records(log) >= Rises.LEAST_BUCKETS)
                .map(log -> log.counts().grid()),
            scene.captures().stream()
                .filter(each -> !each.servers().isEmpty())
                .map(each -> each.counts().grid()))
        .flatMap(grids -> grids)
        .allMatch(
            grid ->
                grid.count() < Rises.LEAST_BUCKETS || grid.range().intersection(range).isEmpty());
  }

  /** Call it after the detectors, whose doubts it includes. */
  public static List<String> unjudged(Scene scene, Workspace workspace) {
    List<String> notes = new ArrayList<>(scene.doubts().stream().limit(MOST_DOUBTS).toList());
    Aligner.of(workspace)
        .ifPresent(apart -> notes.add(apart.problem() + " Their signs could not be joined."));
    ofThreads(scene, notes);
    ofLogs(scene, workspace, notes);
    ofCaptures(scene, notes);
    if (scene.events().stream().anyMatch(event -> event.kind() == Event.Kind.GIVEN_UP)) {
      notes.add(
          "What the recorder gave up to keep within its size was judged by its counts alone.");
    }
    Settling settling = new Settling(scene.extent(), List.of());
    if (settling.warmUp() >= Nanos.SECOND) {
      notes.add(
          "What began in the first "
              + Wording.length(new TimeRange(0, settling.warmUp()))
              + " and was soon over is taken for warm-up.");
    }
    return notes;
  }

  private static boolean has(Scene scene, Gauge gauge) {
    return scene.threads().gauges().stream().anyMatch(series -> series.gauge() == gauge);
  }

  private static void ofThreads(Scene scene, List<String> notes) {
    if (scene.threadRuns().isEmpty()) {
      notes.add("CPU, memory and open files: there are no thread samples.");
      return;
    }
    Grid grid = scene.threadRuns().get(0).grid();
    if (grid.count() < Rises.LEAST_BUCKETS) {
      notes.add(
          "Threads: " + Plurals.count(grid.count(), "sample") + " cannot show what is usual.");
    } else if (grid.width() >= 5 * Nanos.SECOND) {
      notes.add(
          "Threads were judged in steps of "
              + Wording.length(new TimeRange(0, grid.width()))
              + ", so shorter spins and stalls may be missed.");
    }
    List<String> lacking = new ArrayList<>();
    if (!scene.threads().counters().contains(Counter.WAIT)) {
      lacking.add("waiting for a core");
    }
    Stream.of(Gauge.MEMORY, Gauge.OPEN_FILES)
        .filter(gauge -> !has(scene, gauge))
        .forEach(gauge -> lacking.add(gauge.title().toLowerCase(Locale.ROOT)));
    if (!lacking.isEmpty()) {
      notes.add(Wording.sentence(Wording.list(lacking) + ": not among the samples"));
    }
  }

  private static void ofLogs(Scene scene, Workspace workspace, List<String> notes) {
    List<LogSource> all = workspace.sources(LogSource.class);
    if (all.isEmpty()) {
      notes.add("Errors and silences: there is no log.");
    }
    note(
        all.stream().filter(log -> log.status().extent() == null).map(LogSource::name),
        "no record has a time",
        notes);
    note(
        scene.logs().stream()
            .filter(log -> log.sources().stream().noneMatch(LogSource::hasLevels))
            .map(LogActivity::name),
        "there are no levels, so errors were told by their words",
        notes);
    note(
        scene.logs().stream()
            .filter(log -> ErrorBursts.troubles(log).count() > ErrorBursts.MOST_PATTERNS)
            .map(LogActivity::name),
        "only " + ErrorBursts.MOST_PATTERNS + " of its errors and warnings were judged one by one",
        notes);
    note(
        scene.logs().stream()
            .filter(log -> log.counts().grid().count() < Rises.LEAST_BUCKETS)
            .map(LogActivity::name),
        "too short to show what is usual",
        notes);
  }

  private static void note(Stream<String> logs, String reason, List<String> notes) {
    List<String> names = logs.toList();
    if (!names.isEmpty()) {
      notes.add("Log " + Names.ofSeveral(names) + ": " + reason + ".");
    }
  }

  private static void ofCaptures(Scene scene, List<String> notes) {
    if (scene.captures().isEmpty()) {
      notes.add("Reply times and TCP trouble: there are no packets.");
    }
    for (Traffic capture : scene.captures()) {
      int left = capture.tracks().replyTimes().size() - capture.servers().size();
      if (capture.counts().grid().count() < Rises.LEAST_BUCKETS) {
        notes.add("Packets: the capture is too short to show what is usual.");
      } else if (capture.tracks().replyTimes().isEmpty()) {
        notes.add("Reply times: no reply in the capture could be paired with its request.");
      } else if (left > 0) {
        notes.add(
            "Reply times of "
                + Plurals.count(left, "server")
                + (capture.servers().size() == Traffic.MOST_SERVERS
                    ? ": only the " + Traffic.MOST_SERVERS + " busiest are judged."
                    : ": fewer than " + Traffic.LEAST_REPLIES + " replies each."));
      }
    }
  }
}
