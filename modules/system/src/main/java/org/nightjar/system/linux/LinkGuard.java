package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.LastErrorException;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.nightjar.system.Jna;
import org.nightjar.system.Libc;

/**
 * Opens a file for root, through no links but root's and those of the file's own owner. Otherwise
 * whoever can write to a log's folder could have any file recorded.
 *
 * <p>The path is walked by descriptors, so nothing can be swapped between a check and its use.
 * Names are kept with one character for each byte, since they need not be text.
 */
final class LinkGuard implements AutoCloseable {
  // From fcntl.h, errno.h and linux/limits.h.
  private static final int AT_FDCWD = -100;
  private static final int O_PATH = 0x200000;
  private static final int O_NOFOLLOW = Platform.isARM() || Platform.isPPC() ? 0x8000 : 0x20000;
  private static final int ENOENT = 2;
  private static final int PATH_MAX = 4096;
  private static final int MOST_LINKS = 40;

  private final Path file;
  private final Set<Integer> descriptors = new HashSet<>();
  private final Set<Object> linkOwners = new HashSet<>();
  private int links;

  private LinkGuard(Path file) {
    this.file = file;
  }

  static FileChannel open(Path file) throws IOException {
    Jna.load();
    try (LinkGuard guard = new LinkGuard(file)) {
      return guard.open();
    } catch (LastErrorException e) {
      throw e.getErrorCode() == ENOENT
          ? new NoSuchFileException(file.toString())
          : new FileSystemException(
              file.toString(), null, Libc.INSTANCE.strerror(e.getErrorCode()));
    }
  }

  private FileChannel open() throws IOException {
    // Only a URI tells the bytes of a path.
    String bytes = URLDecoder.decode(file.toUri().getRawPath().replace("+", "%2B"), ISO_8859_1);
    Path found = pathOf(walk(AT_FDCWD, bytes));
    if (!Files.isRegularFile(found)) {
      throw refusal("it is not a regular file");
    }
    linkOwners.remove(0);
    linkOwners.remove(Files.getAttribute(found, "unix:uid"));
    if (!linkOwners.isEmpty()) {
      throw refusal(
          "a link on the way belongs neither to root nor to the file's owner; if you trust it,"
              + " name the place that it leads to");
    }
    return FileChannel.open(found);
  }

  private int walk(int folder, String path) throws IOException {
    int reached = path.startsWith("/") ? hold(AT_FDCWD, "/", 0) : folder;
    for (String name : path.split("/", -1)) {
      if (!name.isEmpty()) {
        reached = enter(reached, name);
      }
    }
    return reached;
  }

  private int enter(int folder, String name) throws IOException {
    int entry = hold(folder, name, O_NOFOLLOW);
    Path held = pathOf(entry);
    if (!Files.getAttribute(held, "isSymbolicLink").equals(true)) {
      return entry;
    }
    if (++links > MOST_LINKS) {
      throw refusal("its links lead in a circle");
    }
    linkOwners.add(Files.getAttribute(held, "unix:uid"));
    // A link such as /proc/PID/root leads into a container, which its text does not.
    if (Files.getAttribute(held, "unix:dev").equals(Files.getAttribute(Proc.ROOT, "unix:dev"))) {
      return hold(folder, name, 0);
    }
    byte[] target = new byte[PATH_MAX];
    int length = Libc.INSTANCE.readlinkat(entry, "", target, new NativeLong(PATH_MAX)).intValue();
    return walk(folder, new String(target, 0, length, ISO_8859_1));
  }

  private int hold(int folder, String name, int flags) {
    int descriptor =
        Libc.INSTANCE.openat(folder, (name + '\0').getBytes(ISO_8859_1), O_PATH | flags);
    descriptors.add(descriptor);
    return descriptor;
  }

  private static Path pathOf(int descriptor) {
    return Proc.ROOT.resolve("self/fd/" + descriptor);
  }

  private IOException refusal(String reason) {
    return new FileSystemException(file.toString(), null, reason);
  }

  @Override
  public void close() {
    descriptors.forEach(Libc.INSTANCE::close);
  }
}
