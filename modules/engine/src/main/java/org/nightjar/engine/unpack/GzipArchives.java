package org.nightjar.engine.unpack;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * gzip archives joined end to end. The JDK's stream ends in silence at a later one whose header is
 * cut off or damaged; this one fails there.
 */
final class GzipArchives extends GZIPInputStream {
  private static final int TRAILER_BYTES = 8;

  private static final class Counted extends ProxyInputStream {
    long bytes;

    Counted(InputStream in) {
      super(in);
    }

    @Override
    protected void afterRead(int count) {
      bytes += Math.max(count, 0);
    }
  }

  private final Counted packed;

  GzipArchives(InputStream packed, int bufferBytes) throws IOException {
    this(new Counted(packed), bufferBytes);
  }

  private GzipArchives(Counted packed, int bufferBytes) throws IOException {
    super(packed, bufferBytes);
    this.packed = packed;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    packed.bytes = 0;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    int count = super.read(into, from, length);
    // What the inflater left, and what was read past it, is all that follows the last data.
    if (count < 0 && inf.getRemaining() + packed.bytes > TRAILER_BYTES) {
      throw new ZipException("what follows an archive is no gzip header");
    }
    return count;
  }
}
