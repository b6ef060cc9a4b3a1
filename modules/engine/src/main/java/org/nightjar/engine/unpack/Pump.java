package org.nightjar.engine.unpack;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.InputException;

/**
 * Reads a stream on a thread of its own. So unpacking overlaps decoding, and a quiet pipe never
 * holds up a caller that wants to stop.
 */
final class Pump implements AutoCloseable {
  /** Gives the stream, on the pump's thread. */
  @FunctionalInterface
  interface Opener {
    InputStream open() throws IOException;
  }

  private static final int PIECE_BYTES = 128 << 10;
  private static final int PIECES = 8;
  private static final long PATIENCE_MILLIS = 100;

  private final BlockingQueue<Piece> pieces = new ArrayBlockingQueue<>(PIECES);
  private volatile @Nullable RuntimeException failure;
  private volatile boolean closed;
  private boolean ended;

  Pump(String name, Opener opener) {
    Thread thread = new Thread(() -> run(name, opener), "Nightjar reading " + name);
    thread.setDaemon(true);
    thread.start();
  }

  private void run(String name, Opener opener) {
    try (InputStream in = opener.open()) {
      byte[] buffer = new byte[PIECE_BYTES];
      for (int count = in.read(buffer); count >= 0 && !closed; count = in.read(buffer)) {
        Uninterrupted.put(pieces, new Piece(ByteString.copyFrom(buffer, 0, count), false));
      }
    } catch (IOException e) {
      failure = InputException.reading(name, e);
    } catch (RuntimeException e) {
      failure = e;
    } catch (Error e) {
      failure = new InputException(FailureText.of(e));
    }
    Uninterrupted.put(pieces, Piece.END);
  }

  /** All that has arrived; after a short wait in vain, nothing. */
  Piece take() {
    ByteString bytes = ByteString.EMPTY;
    Piece piece = ended ? null : Uninterrupted.poll(pieces, PATIENCE_MILLIS);
    for (int count = 1; piece != null; piece = count++ < PIECES ? pieces.poll() : null) {
      bytes = bytes.concat(piece.bytes());
      ended = piece.last();
    }
    RuntimeException failed = ended ? failure : null;
    if (failed != null && bytes.isEmpty()) {
      throw failed;
    }
    return new Piece(bytes, ended && failed == null);
  }

  @Override
  public void close() {
    closed = true;
    pieces.clear();
  }
}
