package org.nightjar.recording;

import com.google.protobuf.MessageLite;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * The frame around every stored message: a marker, the length, the length with its bits flipped,
 * and the message's CRC-32C, each four bytes and little-endian.
 *
 * <p>The flipped copy tells a damaged length from a block that is still being written.
 */
final class Blocks {
  static final int HEADER_BYTES = 16;
  static final int MAX_MESSAGE_BYTES = 64 << 20;
  private static final int MARKER = 0x424a4ef5;

  private Blocks() {}

  static byte[] frame(MessageLite message) throws IOException {
    byte[] bytes = message.toByteArray();
    if (bytes.length > MAX_MESSAGE_BYTES) {
      throw new IOException("A block of the recording would be larger than 64 MiB.");
    }
    return allocate(HEADER_BYTES + bytes.length)
        .putInt(MARKER)
        .putInt(bytes.length)
        .putInt(~bytes.length)
        .putInt(checksum(ByteBuffer.wrap(bytes)))
        .put(bytes)
        .array();
  }

  static ByteBuffer allocate(int capacity) {
    return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The message length in the header at the buffer's position, or -1 if no header is there. */
  static int length(ByteBuffer buffer) {
    int at = buffer.position();
    int length = buffer.getInt(at + 4);
    boolean sound = buffer.getInt(at) == MARKER && buffer.getInt(at + 8) == ~length;
    return sound && length >= 0 && length <= MAX_MESSAGE_BYTES ? length : -1;
  }

  /** The message of the block at the buffer's position. */
  static ByteBuffer message(ByteBuffer buffer, int length) {
    return buffer.slice(buffer.position() + HEADER_BYTES, length);
  }

  static boolean isIntact(ByteBuffer buffer, int length) {
    return buffer.getInt(buffer.position() + 12) == checksum(message(buffer, length));
  }

  private static int checksum(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
