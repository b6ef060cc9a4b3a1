package org.nightjar.engine.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;

/** A private temporary folder, made when first needed and removed on closing or at exit. */
final class Scratch implements AutoCloseable {
  private final Thread atExit = new Thread(this::remove, "Nightjar scratch removal");
  private @Nullable Path folder;
  private int files;
  private boolean closed;

  synchronized Path newFile() {
    if (closed) {
      throw new CancellationException();
    }
    if (folder == null) {
      try {
        folder = Files.createTempDirectory("nightjar-");
      } catch (IOException e) {
        throw InputException.writing(
            "temporary files in " + System.getProperty("java.io.tmpdir"), e);
      }
      Runtime.getRuntime().addShutdownHook(atExit);
    }
    return folder.resolve(Integer.toString(++files));
  }

  private synchronized void remove() {
    closed = true;
    if (folder != null) {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  @Override
  public void close() {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException e) {
      // The process is already exiting, and the hook finds nothing left to do.
    }
  }
}
