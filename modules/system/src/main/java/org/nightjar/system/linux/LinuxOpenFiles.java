package org.nightjar.system.linux;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.nightjar.system.OpenFiles;

final class LinuxOpenFiles implements OpenFiles {
  @Override
  public FileChannel open(Path file) throws IOException {
    return ProcStatus.self().effectiveUid() == 0 ? LinkGuard.open(file) : FileChannel.open(file);
  }

  @Override
  public Object identityOf(Path file, BasicFileAttributes attributes) {
    return attributes.fileKey();
  }

  @Override
  public boolean cannotBeReplaced() {
    return false;
  }
}
