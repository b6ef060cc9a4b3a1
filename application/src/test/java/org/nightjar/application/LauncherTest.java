package org.nightjar.application;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher as users meet it: through a link, without a display, in a plain C locale. */
class LauncherTest {
  private record Result(int status, String output) {}

  @TempDir Path folder;

  @BeforeEach
  void link() throws IOException {
    Files.createSymbolicLink(folder.resolve("nj"), RunningDesktop.PRODUCT.resolve("bin/nightjar"));
  }

  private Result shell(String script) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
    builder.environment().put("HOME", folder.toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), output);
  }

  @Test
  void withoutADisplayItPrintsAndDrawsTheSample() throws Exception {
    Result result = shell("./nj");
    Path chart = folder.resolve(".cache/nightjar/sample.png");
    assertThat(result.status).isZero();
    assertThat(result.output)
        .contains("cache-refresher", chart.toString())
        .doesNotContain("nightjar: warning");
    assertThat(ImageIO.read(chart.toFile()).getWidth()).isEqualTo(1600);
  }

  @Test
  void anyFileNameArrivesAsItIs() throws Exception {
    String script =
        "name=$(printf 'x$(touch hit) \\303\\251*.log'); echo '2025-03-01 10:00:00 a' >\"$name\"; LANG=xx_XX.UTF-8 ./nj logs \"$name\" -e file --format tsv";
    assertThat(shell(script)).isEqualTo(new Result(0, "x$(touch hit) é*.log\n"));
    assertThat(folder.resolve("hit")).doesNotExist();
  }

  @Test
  void pipesWorkAtBothEnds() throws Exception {
    assertThat(
            shell(
                "yes '2025-03-01 10:00:00 a' | head -n 200000 | gzip | ./nj logs - -e line --format tsv | head -n 1"))
        .isEqualTo(new Result(0, "1\n"));
    assertThat(shell("echo '2025-03-01 10:00:00 a' | ./nj logs /dev/stdin >/dev/full"))
        .isEqualTo(new Result(1, "nightjar: Cannot write the output: no space left on device.\n"));
  }

  @Test
  void followingEndsWithItsReaderThoughTheLogIsSilent() throws Exception {
    assertThat(
            shell(
                "echo '2025-03-01 10:00:00 a' >a.log; { timeout 120 ./nj logs a.log -f -e line --format tsv; echo $? >status; } | head -n 1; cat status"))
        .isEqualTo(new Result(0, "1\n0\n"));
  }

  /** Ctrl+C ends the JVM in the same way, but a shell's background jobs ignore it. */
  @Test
  void aSignalLeavesNoTemporaryFiles() throws Exception {
    String script =
        """
        mkdir tmp out; echo older >out/a.pcap; export TMPDIR=$PWD/tmp
        stopOnce() {
          until [ -n "$(find "$@")" ] || ! kill -0 $!; do sleep 0.05; done
          kill $!; wait $!; echo $?
        }
        mkfifo packets; exec 3<>packets
        head -c 20000 "$(dirname "$(readlink nj)")/../sample/shop-incident/packets/000001-0.pcap" >&3
        ./nj packets packets -w out/a.pcap &
        stopOnce out -name '*.part'
        yes '2025-03-01 10:00:00 a' | ./nj logs - &
        stopOnce tmp /var/tmp -path "*/nightjar-scratch-$!-*" -size +1M
        find tmp out -mindepth 1; find /var/tmp -name "nightjar-scratch-$!-*"; cat out/a.pcap
        """;
    assertThat(shell(script)).isEqualTo(new Result(0, "143\n143\nout/a.pcap\nolder\n"));
  }

  @Test
  void zstdWithoutATemporaryFolderSaysWhatToDo() throws Exception {
    Result result =
        shell("echo '2025-03-01 10:00:00 a' >a.log; TMPDIR=gone ./nj logs a.log -o a.parquet");
    assertThat(result.output).contains("nightjar: Cannot load zstd through gone", "set TMPDIR");
    assertThat(result.status).isEqualTo(1);
    assertThat(folder.resolve("a.parquet")).doesNotExist();
  }

  @Test
  void whatTheDesktopCannotDoIsOneSentence() throws Exception {
    Result noDisplay = shell("DISPLAY=unusable ./nj");
    assertThat(noDisplay.output).contains("does not answer").hasLineCount(1);
    assertThat(noDisplay.status).isEqualTo(1);
    assertThat(shell("./nj --zone UTC a.log").status).isEqualTo(2);
  }

  @Test
  void aMistypedCommandGetsASuggestion() throws Exception {
    Result result = shell("./nj pakets a.pcap");
    assertThat(result.status).isEqualTo(2);
    assertThat(result.output).contains("packets?");
  }

  @Test
  void everyCommandInTheHelpRunsEvenBesideAFolderOfItsName() throws Exception {
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z][a-z-]+)  ")
            .matcher(shell("./nj --help").output)
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(commands).contains("packets", "logs", "threads", "record", "chart");
    for (String command : commands) {
      assertThat(shell("mkdir " + command + " && ./nj " + command + " --help").output)
          .contains("Usage: nightjar " + command);
    }
  }
}
