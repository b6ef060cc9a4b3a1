package org.nightjar.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir Path folder;

  @Test
  void removesItsOwnFolderAndThoseOfKilledProcesses() throws IOException {
    assumeTrue(!Files.getFileStore(folder).type().equals("tmpfs"), "needs a folder on a disk");
    Path killed = Files.createDirectory(folder.resolve("nightjar-scratch-0-1"));
    Files.setLastModifiedTime(Files.createFile(killed.resolve("lock")), FileTime.fromMillis(0));
    Path starting = Files.createDirectory(folder.resolve("nightjar-scratch-0-2"));
    Files.createFile(starting.resolve("lock"));

    Path file;
    try (Scratch scratch = new Scratch(folder)) {
      file = Files.createFile(scratch.newFile());
      assertThat(killed).doesNotExist();
    }
    assertThat(file.getParent()).doesNotExist();
    assertThat(starting).exists();
  }

  @Test
  void keepsOutOfMemory() throws IOException {
    Path inMemory = Path.of("/dev/shm");
    assumeTrue(Files.isDirectory(inMemory) && Files.getFileStore(inMemory).type().equals("tmpfs"));
    assumeTrue(Files.isWritable(Path.of("/var/tmp")));
    try (Scratch scratch = new Scratch(inMemory)) {
      assertThat(scratch.newFile().toString()).startsWith("/var/tmp/");
    }
  }
}
