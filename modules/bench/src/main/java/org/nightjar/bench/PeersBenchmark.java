package org.nightjar.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Whole commands beside the tools they replace, as rows of a Markdown table. It stops at a pair
 * whose answers differ.
 */
public final class PeersBenchmark {
  private static final int MILLION = 1_000_000;
  private static final String FILTER = "tcp.analysis.retransmission || http.response.code >= 500";
  private static final String FIELDS =
      "-e frame.time_epoch -e ip.src -e ipv6.src -e tcp.stream -e frame.len -e dns.qry.name"
          + " -e http.host";
  private static final String ERRORS = ";select count(*) from all_logs where log_level = 'error'";
  private static final String HOUR =
      ";select count(*) from all_logs where log_time >= '2025-01-01 23:00:00.000'"
          + " and log_time < '2025-01-02 00:00:00.000'";

  private final Scratch scratch;

  private PeersBenchmark(Scratch scratch) {
    this.scratch = scratch;
  }

  /** The arguments are the parts to run: packets, logs, or by default both. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> parts = List.of(arguments);
    System.out.println("| Job | Nightjar | Peer | Times as fast |\n|---|---|---|---|");
    if (parts.isEmpty() || parts.contains("packets")) {
      try (Scratch scratch = Scratch.create()) {
        new PeersBenchmark(scratch).packets();
      }
    }
    if (parts.isEmpty() || parts.contains("logs")) {
      try (Scratch scratch = Scratch.create()) {
        new PeersBenchmark(scratch).logs();
      }
    }
  }

  private void packets() throws IOException, InterruptedException {
    String capture = scratch.capture(MILLION);
    againstTshark("Filter 1M packets", capture, "-Y", FILTER, "-e", "frame.number");
    againstTshark("Export seven fields of 1M packets", capture, FIELDS.split(" ", -1));

    String large = scratch.capture(10 * MILLION);
    String loop = scratch.path("count_port");
    String source = scratch.resource("count_port.cpp");
    Cost.of(scratch.folder(), List.of("g++", "-O2", source, "-o", loop, "-ltins"));
    counts(
        "Count 10M packets by `tcp.dstport == 80`",
        Launcher.with("packets", large, "-Y", "tcp.dstport == 80", "--count"),
        "libtins",
        List.of(loop, large));
    alone("Filter 10M packets", Launcher.with("packets", large, "-Y", FILTER, "--count"));
    alone("Count 100 packets", Launcher.with("packets", scratch.capture(100), "--count"));
  }

  private void logs() throws IOException, InterruptedException {
    String log = scratch.log(5 * MILLION);
    counts(
        "Count the errors in 5M lines",
        Launcher.with("logs", log, "--level", "error", "--count"),
        "lnav",
        List.of("lnav", "-n", "-c", ERRORS, log));
    counts(
        "Count one hour of 5M lines",
        Launcher.with("logs", log, "--since=2025-01-01 23:00", "--until=2025-01-02", "--count"),
        "lnav",
        List.of("lnav", "-n", "-c", HOUR, log));

    String large = scratch.log(50 * MILLION);
    String pattern = "took=89\\dms";
    counts(
        "Count `" + pattern + "` in 50M lines",
        Launcher.with("logs", large, "--grep", pattern, "--count"),
        "ripgrep",
        List.of("rg", "-c", pattern, large));
    String rare = "/orders/123456";
    Cost ours = best(Launcher.with("logs", large, "--grep", rare, "-e", "line", "--format", "tsv"));
    Cost theirs = best(List.of("rg", "-no", "--replace=", rare, large));
    print(
        "List the lines of a rare id in 50M lines",
        ours,
        "ripgrep",
        theirs,
        Files.readString(ours.output()).equals(Files.readString(theirs.output()).replace(":", "")));
    alone(
        "Count the errors in 50M lines", Launcher.with("logs", large, "--level=error", "--count"));
  }

  private void againstTshark(String job, String capture, String... options)
      throws IOException, InterruptedException {
    List<String> ours = new ArrayList<>(Launcher.with("packets", capture, "--format", "tsv"));
    List<String> theirs = new ArrayList<>(List.of("tshark", "-nr", capture, "-T", "fields"));
    ours.addAll(List.of(options));
    theirs.addAll(List.of(options));
    Cost our = best(ours);
    Cost their = Cost.of(scratch.folder(), theirs);
    Path answer = our.output();
    print(job, our, "tshark", their, Files.mismatch(answer, their.output()) < 0);
  }

  private void counts(String job, List<String> ours, String peer, List<String> theirs)
      throws IOException, InterruptedException {
    Cost our = best(ours);
    Cost their = best(theirs);
    print(job, our, peer, their, our.answer().equals(their.answer()));
  }

  private void alone(String job, List<String> ours) throws IOException, InterruptedException {
    System.out.printf("| %s | %s | | |%n", job, best(ours));
  }

  private Cost best(List<String> command) throws IOException, InterruptedException {
    return Cost.bestOf(3, scratch.folder(), command);
  }

  private static void print(String job, Cost ours, String peer, Cost theirs, boolean agree) {
    if (!agree) {
      throw new IllegalStateException(job + ": " + peer + " gives another answer.");
    }
    double ratio = theirs.seconds() / ours.seconds();
    System.out.printf(Locale.ROOT, "| %s | %s | %s: %s | %.3g |%n", job, ours, peer, theirs, ratio);
  }
}
