package org.nightjar.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Linux archive, read-only in a place with spaces, run through a link by a plain user. */
class PackageTest {
  private static final String INSTALL =
      """
      "$PROJECT/packaging/linux/package" .
      mkdir 'my tools' bin home
      tar -xzf nightjar-*-linux-*.tar.gz -C 'my tools' --strip-components=1
      ln -s "$PWD/my tools/bin/"* bin
      for tool in sh readlink dirname mkdir sleep; do ln -s "$(command -v $tool)" bin; done
      cp "${XAUTHORITY:-/dev/null}" authority
      chmod -R a-w 'my tools' && chmod a+rX . authority && chmod a+rwx home
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void install() throws Exception {
    succeed(shell(INSTALL));
  }

  @AfterAll
  static void letItBeDeleted() throws Exception {
    succeed(shell("chmod -R u+w ."));
  }

  @Test
  void recordsAndReportsWithNoJavaInstalled() throws Exception {
    succeed(asUser("nightjar record -o night --interval 100ms -- sleep 1"));
    assertThat(succeed(asUser("nightjar threads night -e name --format tsv"))).contains("sleep");

    String sample = "'../my tools/sample/shop-incident'";
    assertThat(succeed(asUser("nightjar findings " + sample))).contains("cache-refresher");
    succeed(asUser("nightjar report " + sample + " -o page.html"));
    assertThat(folder.resolve("home/page.html")).content().contains("<svg", "cache-refresher");
    succeed(asUser("nightjar chart " + sample + " -o chart.png"));
    assertThat(ImageIO.read(folder.resolve("home/chart.png").toFile()).getWidth()).isEqualTo(1600);
    succeed(asUser("nightjar packets " + sample + " -Y http -o http.parquet"));
    assertThat(Files.readAllBytes(folder.resolve("home/http.parquet"))).startsWith('P', 'A', 'R');
  }

  @Test
  void theDesktopOpensTheSample() throws Exception {
    Process desktop = asUser("exec nightjar").inheritIO().start();
    try {
      succeed(shell("timeout 120 xdotool search --sync --name 'shop-incident.*Nightjar'"));
    } finally {
      desktop.destroy();
      desktop.waitFor();
    }
  }

  @Test
  void theDebHasItsPlacesInTheSystem() throws Exception {
    assertThat(succeed(shell("dpkg-deb --contents nightjar_*.deb")))
        .contains(
            "./usr/bin/nightjar -> ../lib/nightjar/bin/nightjar",
            "./usr/share/applications/nightjar.desktop",
            "./usr/share/icons/hicolor/scalable/apps/nightjar.svg",
            "./usr/share/mime/packages/nightjar.xml",
            "./usr/share/doc/nightjar/examples/nightjar-nightly.service");
    assertThat(succeed(shell("zcat 'my tools/share/man/man1/nightjar.1.gz'")))
        .contains(".SS nightjar record", "\\-\\-max\\-size");
    assertThat(folder.resolve("my tools/share/bash-completion/completions/nightjar"))
        .content()
        .contains("--max-size");
  }

  private static ProcessBuilder shell(String script) {
    ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
    shell.environment().put("PROJECT", RunningDesktop.PRODUCT.resolve("../../..").toString());
    return shell;
  }

  private static ProcessBuilder asUser(String script) {
    List<String> command = new ArrayList<>();
    if ("root".equals(System.getProperty("user.name"))) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.addAll(List.of("/bin/sh", "-ec", script));
    ProcessBuilder user = new ProcessBuilder(command).directory(folder.resolve("home").toFile());
    user.environment().keySet().retainAll(Set.of("DISPLAY"));
    user.environment().put("PATH", folder.resolve("bin").toString());
    user.environment().put("HOME", folder.resolve("home").toString());
    user.environment().put("XAUTHORITY", folder.resolve("authority").toString());
    return user;
  }

  private static String succeed(ProcessBuilder program) throws Exception {
    Launched done = Launched.run(program);
    assertThat(done.status()).as(done.output()).isZero();
    return done.output();
  }
}
