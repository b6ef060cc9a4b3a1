package org.nightjar.engine.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.IntStream;
import org.nightjar.engine.table.TextBuffer;

/** Spells a family: its commonest message, with a placeholder for whatever was seen to vary. */
final class Template {
  private static final String OPENING = "([{<\"";
  private static final String CLOSING = ")]}>\"";

  private Template() {}

  static String of(Family family) {
    Shape model = family.commonest();
    TextBuffer text = new TextBuffer();
    int copied = 0;
    for (int place = 0; place < model.hashes.length; place++) {
      int start = model.starts[place];
      int end = model.ends[place];
      int front = end - start;
      int back = end - start;
      boolean varied = false;
      for (Shape shape : family.shapes) {
        int from = shape.starts[place];
        int to = shape.ends[place];
        front =
            model.commonStart(
                place, Math.min(front, shape.sameAtStart[place]), shape.example, from, to);
        back =
            model.commonEnd(place, Math.min(back, shape.sameAtEnd[place]), shape.example, from, to);
        varied |= (shape.varied >>> place & 1) != 0 || front != to - from || front != end - start;
      }
      if (varied) {
        int prefixEnd = prefixEnd(model.example, start, start + front);
        text.append(model.example, copied, prefixEnd);
        copied = suffixStart(model.example, Math.max(prefixEnd, end - back), end);
        text.append(placeholder(model.example, prefixEnd, copied));
      }
    }
    text.append(model.example, copied, model.example.length);
    String spelled = new String(text.bytes(), 0, text.length(), UTF_8).strip();
    return spelled.isEmpty() ? "(no message)" : model.cut ? spelled + " …" : spelled;
  }

  /** Keeps the brackets and quotes that some variables lie on both sides of, as in "f(1) = 2". */
  private static String placeholder(byte[] text, int start, int end) {
    StringBuilder closed = new StringBuilder();
    StringBuilder opened = new StringBuilder();
    boolean quoted = IntStream.range(0, start).filter(at -> text[at] == '"').count() % 2 == 1;
    for (int at = start; at < end; at++) {
      char c = (char) text[at];
      quoted ^= c == '"';
      if (OPENING.indexOf(c) >= 0 && (c != '"' || quoted)) {
        opened.append(c);
      } else if (CLOSING.indexOf(c) >= 0 && opened.isEmpty()) {
        closed.append(c);
      } else if (CLOSING.indexOf(c) >= 0) {
        opened.setLength(opened.length() - 1);
      }
    }
    return closed.isEmpty() && opened.isEmpty()
        ? Pattern.PLACEHOLDER
        : Pattern.PLACEHOLDER + closed + " " + opened + Pattern.PLACEHOLDER;
  }

  /** Keeps of a common start what reads as a label, such as "blk_" or "/var/log/". */
  private static int prefixEnd(byte[] text, int start, int commonEnd) {
    int end = start;
    for (int at = start; at < commonEnd && !isDigit(text[at]); at++) {
      end = isLetter(text[at]) ? end : at + 1;
    }
    return end == start + 1 && (text[start] == '-' || text[start] == '/') ? start : end;
  }

  /** Keeps of a common end what reads as a unit or an ending, such as "ms" or ".jar". */
  private static int suffixStart(byte[] text, int commonStart, int end) {
    int start = end;
    for (int at = end - 1; at >= commonStart && !isDigit(text[at]); at--) {
      start = !isLetter(text[at]) || (at > 0 && isDigit(text[at - 1])) ? at : start;
    }
    return start;
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  private static boolean isLetter(byte b) {
    return b < 0 || Character.isLetter(b);
  }
}
