package org.nightjar.engine.unpack;

import com.github.luben.zstd.util.Native;
import org.nightjar.engine.InputException;
import org.nightjar.engine.TemporaryFolder;

/** zstd's native code, which is unpacked into the temporary folder when it is first needed. */
public final class ZstdLibrary {
  private ZstdLibrary() {}

  /** Call it before any use of zstd, whose classes stay broken once they have failed to load it. */
  public static void load() {
    try {
      Native.load();
    } catch (LinkageError e) {
      throw new InputException(
          "Cannot load zstd through %s (%s); set TMPDIR to a folder that has room and may hold programs."
              .formatted(
                  TemporaryFolder.USUAL,
                  String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
    }
  }
}
