package org.nightjar.engine.packets;

import java.util.List;

/**
 * What the user chose about decoding.
 *
 * @param decodeAs rules such as {@code tcp.port==9000,http}; later ones win
 */
public record Decoding(List<String> decodeAs, boolean validateChecksums) {
  public static final Decoding PLAIN = new Decoding(List.of(), false);

  public Decoding {
    decodeAs = List.copyOf(decodeAs);
  }

  /** Throws a {@link org.nightjar.engine.UsageException} for a rule that is wrong. */
  public void check() {
    if (!decodeAs.isEmpty()) {
      CaptureSession.passing(List.of(), this, "", warning -> {}).close();
    }
  }
}
