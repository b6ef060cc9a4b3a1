package org.nightjar.engine.unpack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Text as editors and PowerShell save it: UTF-8, or what its byte-order mark says. */
public final class MarkedText {
  private MarkedText() {}

  /** Leaves out the mark, and tells what it was. */
  public static BOMInputStream of(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }

  public static String decode(byte[] bytes) {
    try (BOMInputStream in = of(new ByteArrayInputStream(bytes))) {
      String charset = Objects.requireNonNullElse(in.getBOMCharsetName(), UTF_8.name());
      return new String(in.readAllBytes(), charset);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
