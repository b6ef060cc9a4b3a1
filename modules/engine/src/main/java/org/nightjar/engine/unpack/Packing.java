package org.nightjar.engine.unpack;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/** The compressions that inputs may have, and that saved captures can be given. */
public enum Packing {
  NONE(""),
  GZIP(".gz"),
  ZSTD(".zst");

  /** How many bytes {@link #of} needs. */
  public static final int MAGIC_BYTES = 4;

  private static final int BUFFER_BYTES = 64 << 10;
  private static final int ZSTD_FRAME = 0xfd2fb528;
  private static final int ZSTD_SKIPPABLE_FRAME = 0x184d2a50;

  private final String ending;

  Packing(String ending) {
    this.ending = ending;
  }

  public static Packing of(byte[] start) {
    if (start.length >= 2 && start[0] == 0x1f && start[1] == (byte) 0x8b) {
      return GZIP;
    }
    if (start.length < MAGIC_BYTES) {
      return NONE;
    }
    int magic = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getInt();
    return magic == ZSTD_FRAME || (magic & ~0xf) == ZSTD_SKIPPABLE_FRAME ? ZSTD : NONE;
  }

  public static Packing forName(String lowerCaseName) {
    return lowerCaseName.endsWith(GZIP.ending)
        ? GZIP
        : lowerCaseName.endsWith(ZSTD.ending) ? ZSTD : NONE;
  }

  public String ending() {
    return ending;
  }

  /** What {@code packed} holds. Where it is cut off or damaged, that ends with a warning. */
  public InputStream unpack(InputStream packed, String name, Consumer<String> warnings)
      throws IOException {
    return this == NONE ? packed : new Salvage(this, packed, name, warnings);
  }

  InputStream decoder(InputStream packed) throws IOException {
    return this == GZIP ? new GzipArchives(packed, BUFFER_BYTES) : ZstdStreams.decoder(packed);
  }

  /** Closing it closes {@code out}. */
  public OutputStream pack(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case ZSTD -> ZstdStreams.encoder(out);
    };
  }

  /** Apart, so that the library loads only when it is needed. */
  private static final class ZstdStreams {
    static InputStream decoder(InputStream packed) throws IOException {
      ZstdLibrary.load();
      return new ZstdInputStreamNoFinalizer(packed);
    }

    static OutputStream encoder(OutputStream out) throws IOException {
      ZstdLibrary.load();
      return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
    }
  }
}
