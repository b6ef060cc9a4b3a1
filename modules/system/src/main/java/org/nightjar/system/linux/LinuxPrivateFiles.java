package org.nightjar.system.linux;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.jna.LastErrorException;
import com.sun.jna.NativeLong;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.Jna;
import org.nightjar.system.Libc;
import org.nightjar.system.PrivateFiles;
import org.nightjar.system.User;

final class LinuxPrivateFiles implements PrivateFiles {
  private static final FileAttribute<?> FILE_MODE = mode("rw-------");
  private static final FileAttribute<?> FOLDER_MODE = mode("rwx------");

  /** The kernel's NGROUPS_MAX. */
  private static final int MOST_GROUPS = 65_536;

  private final @Nullable User owner;

  /** {@code owner} is whose rights are used, or null for those of this process. */
  LinuxPrivateFiles(@Nullable User owner) throws IOException {
    this.owner = owner;
    if (owner != null) {
      takeGroupsOf(owner);
    }
  }

  /**
   * Root's own groups would still open doors in {@link #asOwner}, and the owner's would not. They
   * change for the whole process and for good, which costs root nothing: it needs none.
   */
  private static void takeGroupsOf(User owner) throws IOException {
    Jna.load();
    int[] groups = new int[MOST_GROUPS];
    int[] count = {groups.length};
    Libc.INSTANCE.getgrouplist(owner.name(), owner.gid(), groups, count);
    try {
      Libc.INSTANCE.setgroups(new NativeLong(Math.min(count[0], groups.length)), groups);
    } catch (LastErrorException e) {
      throw new IOException(
          "Cannot write with the groups of " + owner.name() + "; run this without sudo.", e);
    }
  }

  @Override
  public FileChannel createFile(Path file) throws IOException {
    return asOwner(() -> FileChannel.open(file, Set.of(CREATE_NEW, WRITE), FILE_MODE));
  }

  @Override
  public void createFolder(Path folder) throws IOException {
    asOwner(() -> Files.createDirectory(folder, FOLDER_MODE));
  }

  @Override
  public void sync(Path fileOrFolder) throws IOException {
    try (FileChannel channel = FileChannel.open(fileOrFolder)) {
      channel.force(/* metaData= */ false);
    }
  }

  @Override
  public <T> T asOwner(FileCall<T> call) throws IOException {
    if (owner == null) {
      return call.make();
    }
    // These ids are the calling thread's alone.
    int gid = Libc.INSTANCE.setfsgid(owner.gid());
    int uid = Libc.INSTANCE.setfsuid(owner.uid());
    try {
      return call.make();
    } finally {
      Libc.INSTANCE.setfsuid(uid);
      Libc.INSTANCE.setfsgid(gid);
    }
  }

  private static FileAttribute<?> mode(String permissions) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
  }
}
