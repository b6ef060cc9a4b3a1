package org.nightjar.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.nightjar.recording.Recording;
import org.nightjar.recording.common.Sizes;

/**
 * Records {@link SoakService} with every kind of source, under a cap that its traffic soon reaches.
 * Tells the recorder's memory minute by minute, and whether every line arrived. It runs in a
 * network namespace of its own, and so needs root.
 */
public final class SoakBenchmark {
  private static final long CAP_BYTES = 40_000_000;

  private SoakBenchmark() {}

  /** The argument is the minutes to run, by default 30. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    int minutes = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 30;
    Path scratch = Files.createTempDirectory("nightjar-soak");
    Path folder = scratch.resolve("run");
    Process recorder = start(folder, scratch.resolve("app.log"), minutes);
    long largest = 0;
    for (int second = 1; !recorder.waitFor(1, TimeUnit.SECONDS); second++) {
      if (second % 60 == 30) {
        long bytes = Recording.open(folder).bytes();
        largest = Math.max(largest, bytes);
        System.out.printf(
            "%2d:30  recorder %s resident, %.1f s CPU; folder %s%n",
            second / 60,
            Sizes.format(Memory.resident(recorder.pid())),
            recorder.info().totalCpuDuration().orElseThrow().toMillis() / 1e3,
            Sizes.format(bytes));
      }
    }
    if (recorder.exitValue() != 0) {
      System.exit(recorder.exitValue());
    }
    boolean whole = largest <= CAP_BYTES;
    for (String way : List.of("file", "sent", "printed")) {
      whole &= hasEveryLine(folder, way, minutes * SoakService.TICKS_PER_MINUTE);
    }
    System.out.print(output("status", folder.toString()));
    long stacks =
        output("threads", folder.toString(), "--stacks", "--format", "tsv").lines().count();
    System.out.println(stacks + " stacks were taken. The recording is " + folder + ".");
    System.exit(whole ? 0 : 1);
  }

  private static Process start(Path folder, Path log, int minutes) throws IOException {
    List<String> words = new ArrayList<>(List.of("unshare", "--net", "sh", "-c"));
    words.add("ip link set lo up && exec \"$0\" \"$@\"");
    words.addAll(Launcher.with("record", "-o", folder.toString(), "--max-size", "" + CAP_BYTES));
    words.addAll(List.of("-i", "lo", "-f", "tcp port " + SoakService.HTTP_PORT));
    words.addAll(List.of("--log", log.toString(), "--listen", "" + SoakService.LOG_PORT, "--"));
    words.addAll(List.of(System.getProperty("java.home") + "/bin/java", "-Xmx64m"));
    words.addAll(List.of("-cp", System.getProperty("java.class.path")));
    words.addAll(List.of(SoakService.class.getName(), log.toString(), "" + minutes));
    return new ProcessBuilder(words)
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.INHERIT)
        .start();
  }

  private static boolean hasEveryLine(Path folder, String way, int count)
      throws IOException, InterruptedException {
    String start = way + " line ";
    List<Integer> numbers =
        output("logs", folder.toString(), "--grep", start, "-e", "message", "--format", "tsv")
            .lines()
            .map(line -> Integer.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
            .sorted()
            .toList();
    boolean whole = numbers.equals(IntStream.range(0, count).boxed().toList());
    System.out.printf(
        "%s: %,d of %,d lines, %s%n",
        way, numbers.size(), count, whole ? "each once" : "NOT WHOLE");
    return whole;
  }

  private static String output(String... arguments) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Launcher.with(arguments)).redirectError(Redirect.DISCARD).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }
}
