package org.nightjar.engine.unpack;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One reader's way through a {@link StreamedContent}, from the end of its head. */
public interface Supply extends AutoCloseable {
  /** The file that grows to hold the content, head included; or null if pieces carry the bytes. */
  @Nullable Path copy();

  /** Waits a short while for more. */
  Piece next();

  @Override
  void close();
}
