package org.nightjar.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.packets.FilterResults;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Rows;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.unpack.Packing;

/** A hundred workspaces of each kind are opened, used, left in mid-pass and closed. */
class LeaksTest extends Fixtures {
  private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

  private Path input(String name) throws IOException {
    if (name.equals("recording")) {
      FileUtils.copyDirectory(Inputs.RECORDING.toFile(), folder.resolve(name).toFile());
      return folder.resolve(name);
    }
    byte[] content =
        name.contains(".log")
            ? Inputs.log(100, "served")
            : name.contains(".pcap")
                ? Inputs.capture(100, 0)
                : "time,pid,tid,name,cpu_ns\n2025-03-01T10:00:00Z,1,1,a,0\n2025-03-01T10:00:01Z,1,1,a,9\n"
                    .getBytes(UTF_8);
    try (OutputStream out =
        Packing.forName(name).pack(Files.newOutputStream(folder.resolve(name)))) {
      out.write(content);
    }
    return folder.resolve(name);
  }

  private WeakReference<Workspace> use(Path input) {
    try (Workspace workspace = new Workspace(options("UTC"), warnings::add);
        FilterResults filter = Inputs.filter("frame.len > 0")) {
      workspace.add(List.of(input), Cancellation.NEVER);
      workspace.indexAll();
      long found = workspace.threads().threads().size();
      for (BrowsableTable table :
          List.of(Inputs.searched(workspace, "[a-z]+e"), Inputs.packets(workspace, filter))) {
        found += Inputs.whole(table).size();
        try (Rows rows = table.scan(TimeRange.ALL, table.shownColumns())) {
          rows.next();
        }
      }
      assertThat(found).isPositive();
      return new WeakReference<>(workspace);
    }
  }

  /** Of the inputs, their unpacked copies and their indexes. */
  private List<String> openFiles() {
    List<String> open = new ArrayList<>();
    for (File descriptor : DESCRIPTORS.toFile().listFiles()) {
      try {
        open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (IOException e) {
        // That of the listing itself is closed by now.
      }
    }
    return open.stream()
        .filter(name -> name.startsWith(folder.toString()) || name.contains("nightjar-scratch-"))
        .toList();
  }

  /** The log readers are one pool for the whole process. */
  private static List<Thread> ownThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches("Nightjar (?!log reader).*"))
        .toList();
  }

  @Test
  void nothingIsLeftOfIndexingThatWasGivenUp() throws IOException {
    assumeTrue(Files.isDirectory(DESCRIPTORS));
    Path capture = file("large.pcap", Inputs.capture(50_000, 0));
    Path log = file("large.log", Inputs.log(200_000, "served"));
    List<String> filesBefore = openFiles();
    for (int round = 0; round < 10; round++) {
      try (Workspace workspace = new Workspace(options("UTC"), warnings::add)) {
        workspace.add(List.of(capture, log), Cancellation.NEVER);
        workspace.advance();
        assertThat(workspace.advance()).as("more to index").isTrue();
      }
    }
    assertThat(openFiles()).isSubsetOf(filesBefore);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.log.gz", "a.pcap.zst", "cpu.csv", "recording"})
  void nothingIsLeft(String name) throws IOException, InterruptedException {
    assumeTrue(Files.isDirectory(DESCRIPTORS));
    Path input = input(name);
    List<String> filesBefore = openFiles();
    List<Thread> threadsBefore = ownThreads();
    List<WeakReference<Workspace>> closed = new ArrayList<>();
    for (int round = 0; round < 100; round++) {
      closed.add(use(input));
    }
    for (Thread thread : ownThreads()) {
      if (!threadsBefore.contains(thread)) {
        thread.join(60_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
    // Before collecting, which would close what was forgotten.
    assertThat(openFiles()).isSubsetOf(filesBefore);
    System.gc();
    assertThat(closed).allMatch(workspace -> workspace.refersTo(null));
  }
}
