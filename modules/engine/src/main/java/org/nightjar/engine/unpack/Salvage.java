package org.nightjar.engine.unpack;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.nightjar.engine.InputException;

/** Unpacks a stream, and ends with a warning where it is cut off or damaged. */
final class Salvage extends InputStream {
  /** Tells the end or failure of the compressed bytes from what a decoder makes of them. */
  private static final class Packed extends FilterInputStream {
    private final Packing packing;
    private int heldBack = -1;
    boolean ended;
    boolean failed;

    Packed(InputStream in, Packing packing) {
      super(in);
      this.packing = packing;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
      if (heldBack >= 0) {
        into[from] = (byte) heldBack;
        heldBack = -1;
        return 1;
      }
      failed = true;
      int count = in.read(into, from, length);
      failed = false;
      ended = count < 0;
      if (packing == Packing.ZSTD && count > 1) {
        // The zstd stream misses a cut-off frame that came in one read with the end of another.
        heldBack = into[from + --count] & 0xff;
      }
      return count;
    }

    /**
     * GZIPInputStream takes a pause in a pipe for the end, and would drop later members. The zstd
     * stream reads on while there is more, and would lose what it holds if that fails.
     */
    @Override
    public int available() {
      return packing == Packing.GZIP ? 1 : 0;
    }
  }

  private final Packed packed;
  private final InputStream decoder;
  private final String name;
  private final Consumer<String> warnings;
  private long given;
  private boolean ended;

  Salvage(Packing packing, InputStream in, String name, Consumer<String> warnings)
      throws IOException {
    this.packed = new Packed(in, packing);
    this.name = name;
    this.warnings = warnings;
    try {
      this.decoder = packing.decoder(packed);
    } catch (EOFException e) {
      throw cutOffAtOnce(name);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (ended) {
      return -1;
    }
    try {
      int count = decoder.read(into, from, length);
      given += Math.max(count, 0);
      return count;
    } catch (IOException e) {
      if (packed.failed) {
        throw e;
      }
      ended = true;
      report(packed.ended || e instanceof EOFException, String.valueOf(e.getMessage()));
      return -1;
    }
  }

  private void report(boolean cutOff, String reason) {
    if (reason.contains("too much memory")) {
      throw new InputException(
          name + " needs a zstd window of over 128 MiB; pipe it in from 'zstd -dc --long=31'.");
    }
    if (given == 0) {
      throw cutOff
          ? cutOffAtOnce(name)
          : new InputException("The compressed data of " + name + " is damaged: " + reason + ".");
    }
    warnings.accept(
        "The compressed data of "
            + name
            + (cutOff
                ? " is cut off; what came before is read."
                : " is damaged (" + reason + "); what came before is read, and may be wrong too."));
  }

  private static InputException cutOffAtOnce(String name) {
    return new InputException(name + " is cut off before any of its compressed data is whole.");
  }

  @Override
  public void close() throws IOException {
    decoder.close();
  }
}
