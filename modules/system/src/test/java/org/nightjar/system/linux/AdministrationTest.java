package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.NativeLong;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nightjar.system.Libc;
import org.nightjar.system.PrivateFiles;
import org.nightjar.system.User;
import org.nightjar.system.Users;
import org.nightjar.system.capture.CaptureRights;

class AdministrationTest {
  private static final User ALLOWED = new User("allowed", 61001, 61001, "/");

  @TempDir Path temp;

  @BeforeEach
  void needsRoot() throws IOException {
    assumeTrue(
        ProcStatus.self().effectiveUid() == 0 && ProcStatus.self().hasNetRaw(), "needs root");
  }

  @Test
  void onlyTheAllowedUserRunsTheInstalledHelper() throws IOException {
    Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
    CaptureRights rights = new LinuxCaptureRights(temp.resolve("nightjar"));

    Path helper = rights.allow(ALLOWED);

    assertThat(Files.getAttribute(helper, "unix:uid")).isEqualTo(0);
    // The filter is compiled after the interface was opened, so this error proves the right.
    assertThat(runAs(ALLOWED.uid(), helper)).contains("illegal port number");
    assertThat(runAs(ALLOWED.uid() + 1, helper)).contains("Permission denied");
    assertThat(rights.revoke(ALLOWED)).isTrue();
    assertThat(rights.revoke(ALLOWED)).isFalse();
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void commandRunsAsTheSudoerWithoutCapabilities() throws IOException {
    User nobody = new LinuxUsers(Map.of()).find("nobody").orElseThrow();
    Users users = new LinuxUsers(Map.of("SUDO_UID", Integer.toString(nobody.uid())));

    assertThat(users.sudoer()).contains(nobody);
    assertThat(
            output(
                users.command(
                    List.of("sh", "-c", "id -un; echo $HOME; grep CapPrm /proc/self/status"))))
        .isEqualTo("nobody\n" + nobody.home() + "\nCapPrm:\t0000000000000000\n");
  }

  @Test
  void aLinkInTheSudoersFolderLendsNoRights() throws IOException {
    Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path home = Files.createDirectory(temp.resolve("home"));
    Files.setAttribute(home, "unix:uid", ALLOWED.uid());
    Path link = Files.createSymbolicLink(home.resolve("logs"), temp);
    PrivateFiles files = new LinuxPrivateFiles(ALLOWED);

    files.createFile(home.resolve("own")).close();
    assertThat(Files.getAttribute(home.resolve("own"), "unix:uid")).isEqualTo(ALLOWED.uid());
    assertThatExceptionOfType(AccessDeniedException.class)
        .isThrownBy(() -> files.createFolder(link.resolve("1")));
    assertThat(Files.getAttribute(Files.createFile(temp.resolve("later")), "unix:uid"))
        .isEqualTo(0);
  }

  @Test
  void rootsGroupsLendTheSudoerNoRights() throws IOException {
    Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path disks = Files.createDirectory(temp.resolve("disks"));
    int rootsGroup = 61002;
    Files.setAttribute(disks, "unix:gid", rootsGroup);
    Files.setPosixFilePermissions(disks, PosixFilePermissions.fromString("rwxrwx---"));
    Libc.INSTANCE.setgroups(new NativeLong(1), new int[] {rootsGroup});

    PrivateFiles files = new LinuxPrivateFiles(ALLOWED);

    assertThatExceptionOfType(AccessDeniedException.class)
        .isThrownBy(() -> files.createFolder(disks.resolve("night")));
    assertThat(ProcStatus.self().text()).containsPattern("\nGroups:\t61001 ?\n");
  }

  /** Through env, since setpriv itself still has root's rights when it executes a program. */
  private static String runAs(int uid, Path helper) throws IOException {
    return output(
        new ProcessBuilder(
            "setpriv",
            "--reuid=" + uid,
            "--regid=" + uid,
            "--clear-groups",
            "env",
            "LC_ALL=C",
            helper.toString(),
            "lo",
            "100",
            "udp port 99999"));
  }

  private static String output(ProcessBuilder command) throws IOException {
    return new String(
        command.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
