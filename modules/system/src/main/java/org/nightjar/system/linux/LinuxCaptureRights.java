package org.nightjar.system.linux;

import com.sun.jna.LastErrorException;
import com.sun.jna.NativeLong;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.nightjar.system.Libc;
import org.nightjar.system.User;
import org.nightjar.system.capture.CaptureRights;
import org.nightjar.system.capture.Libpcap;

/**
 * Each allowed user has a root-owned copy of the helper with the capability cap_net_raw. An access
 * list lets that user alone run it, which unlike a new group takes effect without a new login.
 */
final class LinuxCaptureRights implements CaptureRights {
  private static final String HELPER = "nightjar-capture";

  private final Path folder;

  LinuxCaptureRights(Path folder) {
    this.folder = folder;
  }

  @Override
  public Optional<String> obstacle() {
    try {
      Libpcap.load();
      if (ProcStatus.self().hasNetRaw() || Files.isExecutable(helperOfThisUser())) {
        return Optional.empty();
      }
      String user = System.getProperty("user.name");
      return Optional.of(
          "User " + user + " may not capture packets; to allow it, run once: " + sudo(user));
    } catch (IOException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  Path helperOfThisUser() throws IOException {
    return helperOf(ProcStatus.self().effectiveUid());
  }

  @Override
  public Path allow(User user) throws IOException {
    requireRoot(sudo(user.name()));
    Libpcap.load();
    Path shipped = Path.of(System.getProperty("nightjar.native", ""), HELPER);
    if (!Files.isRegularFile(shipped)) {
      throw new IOException(shipped + " is missing; build or install Nightjar again.");
    }
    Path target = helperOf(user.uid());
    try {
      createFolder(folder);
      install(shipped, target, user.uid());
      return target;
    } catch (IOException | LastErrorException e) {
      throw new IOException(
          "Cannot install "
              + target
              + " ("
              + e.getMessage()
              + "); it needs a writable file system with access lists and file capabilities.",
          e);
    }
  }

  @Override
  public boolean revoke(User user) throws IOException {
    requireRoot(sudo(user.name()) + " --remove");
    boolean removed = Files.deleteIfExists(helperOf(user.uid()));
    try {
      Files.deleteIfExists(folder);
    } catch (DirectoryNotEmptyException e) {
      // Other users keep theirs.
    }
    return removed;
  }

  private Path helperOf(int uid) {
    return folder.resolve(HELPER + "-" + Integer.toUnsignedString(uid));
  }

  private void install(Path shipped, Path target, int uid) throws IOException {
    // Only root can open the copy until it is whole, and a running capture keeps the old one.
    Path draft = Files.createTempFile(folder, HELPER, ".new");
    try {
      try (OutputStream out = Files.newOutputStream(draft)) {
        Files.copy(shipped, out);
      }
      setAttribute(draft, "system.posix_acl_access", runnableOnlyBy(uid));
      setAttribute(draft, "security.capability", netRawCapability());
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void createFolder(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent != null && !Files.isDirectory(path)) {
      createFolder(parent);
      // Set afterwards, so that a strict umask does not lock the user out.
      Files.setPosixFilePermissions(
          Files.createDirectory(path), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  /** In the layout of linux/posix_acl_xattr.h: a version, then tag, permissions and id. */
  private static byte[] runnableOnlyBy(int uid) {
    int readAndRun = 5;
    int[][] entries = {
      {0x01, 7, -1}, // owner
      {0x02, readAndRun, uid}, // named user
      {0x04, 0, -1}, // group
      {0x10, readAndRun, -1}, // mask
      {0x20, 0, -1}, // others
    };
    ByteBuffer list = ByteBuffer.allocate(4 + 8 * entries.length);
    list.order(ByteOrder.LITTLE_ENDIAN).putInt(2);
    for (int[] entry : entries) {
      list.putShort((short) entry[0]).putShort((short) entry[1]).putInt(entry[2]);
    }
    return list.array();
  }

  /** cap_net_raw=ep as the vfs_cap_data of linux/capability.h. */
  private static byte[] netRawCapability() {
    int revisionTwoAndEffective = 0x02000001;
    return ByteBuffer.allocate(20)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(revisionTwoAndEffective)
        .putInt(1 << ProcStatus.CAP_NET_RAW)
        .array();
  }

  private static void setAttribute(Path file, String name, byte[] value) {
    Libc.INSTANCE.setxattr(file.toString(), name, value, new NativeLong(value.length), 0);
  }

  private static void requireRoot(String fix) throws IOException {
    if (ProcStatus.self().effectiveUid() != 0) {
      throw new IOException("Only an administrator can change who may capture; run: " + fix);
    }
  }

  private static String sudo(String user) {
    String launcher = System.getProperty("nightjar.launcher", "nightjar");
    return "sudo " + shellWord(launcher) + " allow-capture " + shellWord(user);
  }

  private static String shellWord(String text) {
    return text.matches("[\\w./@+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
