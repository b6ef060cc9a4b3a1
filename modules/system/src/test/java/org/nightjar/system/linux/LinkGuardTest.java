package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nightjar.system.Machine;

class LinkGuardTest {
  private static final int ROOT = 0;
  private static final int SERVICE = 61001;

  @TempDir Path temp;

  @BeforeEach
  void writeFiles() throws IOException {
    assumeTrue(ProcStatus.self().effectiveUid() == ROOT, "needs root");
    Files.writeString(Files.createDirectory(temp.resolve("private")).resolve("key"), "root's");
    Files.setAttribute(
        Files.writeString(temp.resolve("own"), "the service's"), "unix:uid", SERVICE);
  }

  @Test
  void followsTheLinksOfRootAndOfTheFilesOwner() throws IOException {
    assertThat(read(temp.resolve("private/key"))).isEqualTo("root's");
    assertThat(read(link("a", SERVICE, "private/../own"))).isEqualTo("the service's");
    assertThat(read(link("b", ROOT, temp + "/a"))).isEqualTo("the service's");
    assertThat(read(link("c", ROOT, "private").resolve("key"))).isEqualTo("root's");
  }

  @Test
  void refusesAnotherUsersLinkWhereverItIsOnTheWay() throws IOException {
    for (Path path :
        new Path[] {
          link("file", SERVICE, "private/key"),
          link("folder", SERVICE, "private").resolve("key"),
          link("before", ROOT, "file"),
          link("after", SERVICE, link("roots", ROOT, "private/key").toString()),
          link("stranger", SERVICE + 1, "own")
        }) {
      assertThatIOException()
          .isThrownBy(() -> read(path))
          .withMessageContaining("belongs neither to root nor to the file's owner");
    }
  }

  @Test
  void saysWhatElseIsWrong() {
    assertThatIOException()
        .isThrownBy(() -> read(temp.resolve("absent")))
        .isInstanceOf(NoSuchFileException.class);
    assertThatIOException()
        .isThrownBy(() -> read(temp))
        .withMessageEndingWith("not a regular file");
    assertThatIOException()
        .isThrownBy(() -> read(link("loop", ROOT, "loop")))
        .withMessageEndingWith("in a circle");
  }

  @Test
  void takesANameThatIsNoText() throws IOException {
    Path file = Path.of(URI.create(temp.toUri() + "a+b%20%25%FF"));
    assertThat(read(Files.writeString(file, "odd"))).isEqualTo("odd");
  }

  @Test
  void followsALinkOfProcToWhereItsTextDoesNotLead() throws IOException {
    Path file = temp.resolve("private/key");
    Process holder = new ProcessBuilder("sleep", "600").redirectInput(file.toFile()).start();
    try {
      Files.delete(file);
      assertThat(read(Proc.of((int) holder.pid()).resolve("fd/0"))).isEqualTo("root's");
    } finally {
      holder.destroy();
    }
  }

  private Path link(String name, int owner, String target) throws IOException {
    Path link = Files.createSymbolicLink(temp.resolve(name), Path.of(target));
    return Files.setAttribute(link, "unix:uid", owner, NOFOLLOW_LINKS);
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = Channels.newInputStream(Machine.local().openFiles().open(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
