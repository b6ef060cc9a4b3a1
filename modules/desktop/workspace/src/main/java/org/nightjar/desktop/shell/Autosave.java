package org.nightjar.desktop.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.InputException;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.saved.WorkspaceFile;
import org.openide.modules.OnStop;
import org.openide.util.RequestProcessor;

/** Keeps one workspace file up to date, off the event thread and at most twice a second. */
public final class Autosave {
  /** Writes what is still waiting as the desktop quits. */
  @OnStop
  public static final class AtExit implements Runnable {
    @Override
    public void run() {
      flush();
    }
  }

  private static final int DELAY_MILLIS = 500;
  private static final RequestProcessor WRITER = new RequestProcessor("Nightjar autosave");
  private static final Set<Autosave> WAITING = ConcurrentHashMap.newKeySet();

  private final Path file;
  private volatile Consumer<String> onFailure = sentence -> {};
  private volatile @Nullable Setup wanted;
  private @Nullable Setup written;
  private long writtenAt;
  private volatile boolean failing;

  /** {@code held} is what the file holds now, if it was just read or written. */
  Autosave(Path file, @Nullable Setup held) {
    this.file = file;
    written = held;
    writtenAt = file.toFile().lastModified();
  }

  Path file() {
    return file;
  }

  /** It hears, on the event thread, when saving begins to fail. */
  void onFailure(Consumer<String> listener) {
    onFailure = listener;
    failing = false;
  }

  void save(Setup setup) {
    wanted = setup;
    if (WAITING.add(this)) {
      WRITER.post(this::write, DELAY_MILLIS);
    }
  }

  /** Writes what is waiting, for one who is about to read a workspace file. */
  static void flush() {
    WAITING.forEach(Autosave::write);
  }

  private synchronized void write() {
    WAITING.remove(this);
    Setup setup = wanted;
    if (setup == null || setup.equals(written)) {
      return;
    }
    try {
      checkFile();
      WorkspaceFile.write(setup, file);
      written = setup;
      writtenAt = file.toFile().lastModified();
      failing = false;
    } catch (InputException e) {
      if (!failing) {
        SwingUtilities.invokeLater(() -> onFailure.accept(Messages.sentence(e)));
      }
      failing = true;
    }
  }

  private void checkFile() {
    if (UnnamedFiles.holds(file)) {
      UnnamedFiles.prepare();
    } else if (Files.exists(file) && file.toFile().lastModified() != writtenAt) {
      throw new InputException(file + " was changed by another program, and is left as it is.");
    } else if (Files.exists(file) && !Files.isWritable(file)) {
      throw new InputException(file + " is read-only.");
    }
  }
}
