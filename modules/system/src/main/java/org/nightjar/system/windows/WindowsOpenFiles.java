package org.nightjar.system.windows;

import com.sun.jna.Native;
import com.sun.jna.WString;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.nightjar.system.OpenFiles;

/**
 * Java has no file keys here. The time of creation would not do, since Windows hands it on to a new
 * file that takes the name of a rotated one.
 */
final class WindowsOpenFiles implements OpenFiles {
  private static final int SHARE_EVERYTHING = 7;
  private static final int OPEN_EXISTING = 3;
  private static final int FILE_ID_INFO = 18;
  private static final int ERROR_FILE_NOT_FOUND = 2;
  private static final int ERROR_PATH_NOT_FOUND = 3;
  private static final int MOST_REMEMBERED = 10_000;

  private record Identity(long volume, long high, long low) {}

  private record Seen(long size, FileTime modified, Identity identity) {}

  private final Map<Path, Seen> seen = new ConcurrentHashMap<>();

  /**
   * Asking takes a handle, and rotation cannot replace a backup in that moment. So a file that has
   * not changed is not asked again.
   */
  @Override
  public Object identityOf(Path file, BasicFileAttributes attributes) throws IOException {
    Seen last = seen.get(file);
    FileTime modified = attributes.lastModifiedTime();
    if (last == null || last.size != attributes.size() || !last.modified.equals(modified)) {
      last = new Seen(attributes.size(), modified, ask(file));
      if (seen.size() >= MOST_REMEMBERED) {
        seen.clear();
      }
      seen.put(file, last);
    }
    return last.identity;
  }

  private static Identity ask(Path file) throws IOException {
    long handle = Kernel32.CreateFileW(extended(file), 0, SHARE_EVERYTHING, 0, OPEN_EXISTING, 0, 0);
    if (handle == Kernel32.INVALID_HANDLE) {
      throw failure(file);
    }
    try {
      // ReFS needs all 128 bits.
      long[] id = new long[3];
      if (Kernel32.GetFileInformationByHandleEx(handle, FILE_ID_INFO, id, id.length * Long.BYTES)) {
        return new Identity(id[0], id[2], id[1]);
      }
      // Other file systems may give only a BY_HANDLE_FILE_INFORMATION.
      int[] about = new int[13];
      if (!Kernel32.GetFileInformationByHandle(handle, about)) {
        throw failure(file);
      }
      return new Identity(about[7], about[11], about[12]);
    } finally {
      Kernel32.CloseHandle(handle);
    }
  }

  /** In the form that may be longer than 260 characters. */
  private static WString extended(Path file) {
    String full = file.toAbsolutePath().normalize().toString();
    return new WString("\\\\?\\" + (full.startsWith("\\\\") ? "UNC" + full.substring(1) : full));
  }

  private static IOException failure(Path file) {
    int error = Native.getLastError();
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND
        ? new NoSuchFileException(file.toString())
        : new FileSystemException(file.toString(), null, "Windows error " + error);
  }

  @Override
  public boolean cannotBeReplaced() {
    return true;
  }
}
