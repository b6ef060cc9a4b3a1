package org.nightjar.engine.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.nightjar.engine.table.TextBuffer;
import org.nightjar.engine.time.Nanos;

/** Spells times. Rows come many to the second, so the calendar's part is kept for the next. */
final class SpelledTime {
  enum Style {
    /** 2025-03-01 03:12:07.120, with the digits asked for. */
    PLAIN,
    /** 2025-03-01T03:12:07.120Z, with as many digits as the time needs. */
    ISO,
    /** Mar 1, 2025 03:12:07.120000000 UTC. */
    WIRESHARK
  }

  /** Apart, since it takes long to build. */
  private static final class Wireshark {
    static final DateTimeFormatter SECOND =
        DateTimeFormatter.ofPattern("MMM ppd, uuuu HH:mm:ss", Locale.US);
    static final DateTimeFormatter ZONE = DateTimeFormatter.ofPattern(" zzz", Locale.US);
  }

  private static final int ALL_DIGITS = 9;

  private final Style style;
  private final ZoneId zone;
  private final byte[] fraction = ".000000000".getBytes(UTF_8);
  private long second = Long.MIN_VALUE;
  private byte[] before = {};
  private byte[] after = {};

  SpelledTime(Style style, ZoneId zone) {
    this.style = style;
    this.zone = zone;
  }

  void append(long time, int plainDigits, TextBuffer out) {
    if (Math.floorDiv(time, Nanos.SECOND) != second) {
      second = Math.floorDiv(time, Nanos.SECOND);
      spellSecond(time);
    }
    int nanos = (int) (time - second * Nanos.SECOND);
    int digits =
        switch (style) {
          case PLAIN -> plainDigits;
          case ISO ->
              nanos % Nanos.MILLISECOND == 0 ? 3 : nanos % Nanos.MICROSECOND == 0 ? 6 : ALL_DIGITS;
          case WIRESHARK -> ALL_DIGITS;
        };
    for (int at = ALL_DIGITS; at > 0; at--) {
      fraction[at] = (byte) ('0' + nanos % 10);
      nanos /= 10;
    }
    out.append(before, 0, before.length);
    out.append(fraction, 0, digits == 0 ? 0 : 1 + digits);
    out.append(after, 0, after.length);
  }

  private void spellSecond(long time) {
    ZonedDateTime at = Nanos.at(time, zone);
    if (style == Style.WIRESHARK) {
      before = Wireshark.SECOND.format(at).getBytes(UTF_8);
      after = Wireshark.ZONE.format(at).getBytes(UTF_8);
      return;
    }
    String clock = at.toLocalTime().withNano(0) + (at.getSecond() == 0 ? ":00" : "");
    before = (at.toLocalDate() + (style == Style.ISO ? "T" : " ") + clock).getBytes(UTF_8);
    after = (style == Style.ISO ? at.getOffset().getId() : "").getBytes(UTF_8);
  }
}
