package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.system.Invocation;
import org.nightjar.system.ProcessInfo;
import org.nightjar.system.Processes;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadCounters.ProcessProbe;
import org.nightjar.system.ThreadCounters.Reading;
import org.nightjar.system.ThreadCounters.ThreadProbe;

class ProcessesTest {
  private final Processes processes = new LinuxProcesses();
  private Process shell;
  private int pid;

  @BeforeEach
  void startShell() throws IOException {
    shell = new ProcessBuilder("sh", "-s").start();
    pid = (int) shell.pid();
    run(":");
  }

  @AfterEach
  void endShell() {
    shell.descendants().forEach(ProcessHandle::destroy);
    shell.destroy();
  }

  @Test
  void listsAProcess() throws IOException {
    assertThat(processes.list())
        .contains(
            new ProcessInfo(
                pid, new Invocation("sh", List.of("sh", "-s")), System.getProperty("user.name")));
  }

  @Test
  void keepsAnEmptyWordOfACommandLine() throws IOException {
    run("exec sh -c 'echo; read line' '' last");

    assertThat(processes.invocationOf(pid).orElseThrow().words())
        .containsExactly("sh", "-c", "echo; read line", "", "last");
  }

  @Test
  void refusesAKernelThatCountsNothing(@TempDir Path temp) throws IOException {
    Path schedstat = Files.writeString(temp.resolve("schedstat"), "0 0 0\n");

    assertThatIOException()
        .isThrownBy(() -> LinuxThreadCounters.requireCounting(schedstat))
        .withMessageContaining("at zero");
  }

  @Test
  void knowsAChildsParent() throws IOException {
    int child = Integer.parseInt(run("sleep 600 & printf $!"));

    assertThat(processes.ids()).contains(pid, child).isSorted();
    assertThat(processes.parentOf(child)).isEqualTo(pid);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 100})
  void followsAThreadWithAnyDescriptorBudget(int budget) throws IOException {
    ThreadCounters counters = new LinuxThreadCounters(budget);
    try (ProcessProbe process = counters.open(pid);
        ThreadProbe thread = process.openThread(pid)) {
      assertThat(process.threadIds()).containsExactly(pid);
      assertThat(thread.startNs()).isLessThanOrEqualTo(counters.nowNs());
      long before = thread.cpuNs();

      run("printf 'a) (b\\nc' > /proc/$$/comm; i=0; while [ $i -lt 50000 ]; do i=$((i+1)); done");

      assertThat(thread.read()).isEqualTo(Reading.CHANGED);
      assertThat(thread.name()).isEqualTo("a) (b\nc");
      assertThat(thread.cpuNs()).isGreaterThan(before);
      assertThat(thread.userNs()).isPositive();

      shell.destroyForcibly().onExit().join();

      assertThat(thread.read()).isEqualTo(Reading.GONE);
      assertThat(process.read()).isFalse();
      assertThat(processes.find(pid)).isEmpty();
    }
  }

  private String run(String script) throws IOException {
    shell.outputWriter(UTF_8).append(script).append("; echo\n").flush();
    return shell.inputReader(UTF_8).readLine();
  }
}
