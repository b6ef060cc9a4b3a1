package org.nightjar.system.windows;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.PrivateFiles;

/** Replaces the access list that a new file or folder inherits, where the disk has such lists. */
final class WindowsPrivateFiles implements PrivateFiles {
  private @Nullable List<AclEntry> access;

  @Override
  public FileChannel createFile(Path file) throws IOException {
    restrict(Files.createFile(file));
    return FileChannel.open(file, WRITE);
  }

  @Override
  public void createFolder(Path folder) throws IOException {
    restrict(Files.createDirectory(folder));
  }

  /** Only a handle that may write can flush, and NTFS keeps a journal of its folders. */
  @Override
  public void sync(Path fileOrFolder) throws IOException {
    if (!Files.isDirectory(fileOrFolder)) {
      try (FileChannel channel = FileChannel.open(fileOrFolder, WRITE)) {
        channel.force(/* metaData= */ false);
      }
    }
  }

  private synchronized void restrict(Path created) throws IOException {
    try {
      if (access == null) {
        boolean hasLists = Files.getFileStore(created).supportsFileAttributeView("acl");
        access = hasLists ? accessFor(Files.getOwner(created)) : List.of();
      }
      if (!access.isEmpty()) {
        Files.getFileAttributeView(created, AclFileAttributeView.class).setAcl(access);
      }
    } catch (IOException e) {
      Files.delete(created);
      throw e;
    }
  }

  /** At an administrator's prompt the owner is that group, and the user must be named too. */
  private static List<AclEntry> accessFor(UserPrincipal owner) {
    List<AclEntry> entries = new ArrayList<>(List.of(allowing(owner)));
    String name = System.getenv("USERDOMAIN") + "\\" + System.getProperty("user.name");
    try {
      UserPrincipal user =
          FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName(name);
      if (!user.equals(owner)) {
        entries.add(allowing(user));
      }
    } catch (IOException e) {
      // The account of a service, or of a domain that is out of reach. The owner remains.
    }
    return entries;
  }

  private static AclEntry allowing(UserPrincipal user) {
    return AclEntry.newBuilder()
        .setType(AclEntryType.ALLOW)
        .setPrincipal(user)
        .setPermissions(AclEntryPermission.values())
        .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
        .build();
  }
}
