package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.system.Jvm;
import org.nightjar.system.Jvm.NoDumpException;
import org.nightjar.system.Jvm.NoDumpException.Cause;

@Timeout(120)
class LinuxJvmTest {
  @TempDir Path folder;
  private Process process;
  private int pid;

  @BeforeEach
  void copyProgramWhereAnyUserCanReadIt() throws IOException {
    Path copy = folder.resolve("org/nightjar/system/linux/IdleJvm.class");
    Files.createDirectories(copy.getParent());
    try (InputStream in = IdleJvm.class.getResourceAsStream("IdleJvm.class")) {
      Files.copy(in, copy);
    }
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  @AfterEach
  void endProcess() throws Exception {
    if (process != null) {
      process.getOutputStream().close();
      process.waitFor();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"$JAVA", "$JAVA -XX:-UsePerfData", "$JAVA -Xrs"})
  void dumpsThreadsAndLeavesNoTrace(String java) throws Exception {
    start(java + " $MAIN");
    assertDumps();
    assertDumps();
    assertThat(Path.of("/tmp/.attach_pid" + pid)).doesNotExist();
  }

  @Test
  void dumpsAnotherUsersJvmInAContainer() throws Exception {
    assumeTrue(ProcStatus.self().effectiveUid() == 0, "needs root");
    start(
        "unshare --fork --pid --mount-proc setpriv --reuid=65534 --regid=65534 --clear-groups"
            + " $JAVA $MAIN");
    pid = (int) process.children().findFirst().orElseThrow().pid();
    assertThat(ProcStatus.read(Proc.of(pid)).innermostId()).isEqualTo(1);
    assertDumps();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$JAVA -XX:+DisableAttachMechanism",
        "$JAVA -XX:-UsePerfData -XX:+DisableAttachMechanism",
        "$JAVA -XX:+PerfDisableSharedMem @options",
        "env JAVA_TOOL_OPTIONS=-XX:VMOptionsFile=options $JAVA -XX:-UsePerfData"
      })
  void neverSignalsAJvmThatForbidsAttaching(String java) throws Exception {
    Files.writeString(folder.resolve("options"), "-Xss1m\n-XX:+DisableAttachMechanism\n");
    start(java + " $MAIN");
    assertRefused(Cause.REFUSED, "DisableAttachMechanism");
  }

  @Test
  void neverSignalsAJvmThatWouldDieOfIt() throws Exception {
    start("$JAVA -Xrs $MAIN");
    Files.delete(Path.of("/tmp/.java_pid" + pid));
    assertRefused(Cause.REFUSED, "-Xrs");
  }

  @Test
  void neverSignalsAProgramThatIsOnlyCalledJava() throws Exception {
    Files.copy(Path.of("/bin/cat"), folder.resolve("java"));
    start("./java");
    assertRefused(Cause.NOT_A_JVM, "only from JVMs");
  }

  @Test
  void waitsForAJvmThatIsStarting() throws Exception {
    launch(
        "$JAVA -XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup -XX:PauseAtStartupFile=paused"
            + " $MAIN");
    while (!Files.exists(folder.resolve("paused"))) {
      Thread.sleep(10);
    }
    assertThatThrownBy(() -> jvm().dumpThreads(line -> {}))
        .isInstanceOfSatisfying(
            NoDumpException.class, e -> assertThat(e.why()).isEqualTo(Cause.NOT_NOW));
    Files.delete(folder.resolve("paused"));
    assertUndisturbed();
    assertDumps();
  }

  private void assertDumps() throws Exception {
    List<String> lines = new ArrayList<>();
    jvm().dumpThreads(lines::add);
    String header =
        lines.stream().filter(line -> line.contains(IdleJvm.THREAD)).findFirst().orElseThrow();
    int tid = jvm().dumpedIds().applyAsInt(Integer.decode(header.replaceAll(".* nid=| .*", "")));
    assertThat(ProcStat.read(Proc.of(pid).resolve("task/" + tid)).name()).startsWith("a \"long");
    assertUndisturbed();
  }

  private void assertRefused(Cause cause, String words) throws IOException {
    assertThatThrownBy(() -> jvm().dumpThreads(line -> {}))
        .isInstanceOfSatisfying(NoDumpException.class, e -> assertThat(e.why()).isEqualTo(cause))
        .hasMessageContaining(words);
    assertUndisturbed();
  }

  /** It lives, and has printed nothing of its own. */
  private void assertUndisturbed() throws IOException {
    process.outputWriter(UTF_8).append("hello\n").flush();
    assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("hello");
  }

  private Jvm jvm() throws IOException {
    return new LinuxJvm(pid, ProcStat.read(Proc.of(pid)).startNs());
  }

  private void start(String command) throws IOException {
    launch(command);
    assertUndisturbed();
  }

  private void launch(String command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", "exec " + command);
    builder.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    builder.environment().put("MAIN", "-Xint -cp . " + IdleJvm.class.getName());
    process = builder.directory(folder.toFile()).start();
    pid = (int) process.pid();
  }
}
