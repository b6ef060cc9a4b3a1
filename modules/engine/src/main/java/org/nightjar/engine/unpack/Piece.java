package org.nightjar.engine.unpack;

import com.google.protobuf.ByteString;

/** The next bytes of a stream, which may be none for now. */
public record Piece(ByteString bytes, boolean last) {
  static final Piece END = new Piece(ByteString.EMPTY, true);
}
