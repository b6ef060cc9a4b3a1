package org.nightjar.engine.kaitai;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.nightjar.engine.kaitai.MemberSpec.Case;
import org.nightjar.engine.kaitai.MemberSpec.Role;
import org.nightjar.engine.kaitai.Syntax.Form;
import org.nightjar.proto.kaitai.Reading;

/** How many bits a type or field takes, where that is the same in every input. */
final class FixedSizes {
  static final long VARIABLE = -1;

  private static final long LARGEST = 1L << 31;
  private static final int DEEPEST = 200;

  private final Map<TypeSpec, Long> known = new HashMap<>();
  private int depth;

  long of(TypeSpec type) {
    Long earlier = known.putIfAbsent(type, VARIABLE);
    if (earlier != null || depth == DEEPEST) {
      return earlier != null ? earlier : VARIABLE;
    }
    depth++;
    long bits = 0;
    for (MemberSpec member : type.members(Role.FIELD)) {
      long size = of(member);
      if (bits % Byte.SIZE != 0 && !isBitField(member)) {
        // An object goes on in the same byte if it starts with bits.
        boolean aligns =
            member.isDelimited() || member.cases.stream().allMatch(c -> c.type() == null);
        bits = aligns ? Byte.SIZE * bytes(bits) : VARIABLE;
      }
      if (size == VARIABLE || bits == VARIABLE || bits + size > LARGEST) {
        bits = VARIABLE;
        break;
      }
      bits += size;
    }
    depth--;
    known.put(type, bits);
    return bits;
  }

  long of(MemberSpec member) {
    long item = ofItem(member);
    // An empty field with a condition is the usual way to have an instance worked out early.
    if (member.spec.has("if")) {
      return item == 0 ? 0 : VARIABLE;
    }
    if (item == VARIABLE || !member.repeats()) {
      return item;
    }
    Yaml count = member.spec.find("repeat-expr");
    boolean packs = item % Byte.SIZE == 0 || isBitField(member);
    return count != null && packs
        ? times(item, constant(ExpressionParser.expression(count), 0))
        : VARIABLE;
  }

  /** Of one of its repeats. */
  long ofItem(MemberSpec member) {
    long[] sizes = member.cases.stream().mapToLong(one -> of(member, one)).distinct().toArray();
    boolean always = member.cases.stream().anyMatch(one -> one.match() == null);
    return always && sizes.length == 1 ? sizes[0] : VARIABLE;
  }

  private long of(MemberSpec member, Case one) {
    if (one.builtIn() != null && one.builtIn().isNumber()) {
      return one.builtIn().bits();
    }
    if (member.spec.has("size")) {
      return times(Byte.SIZE, constant(ExpressionParser.expression(member.spec.get("size")), 0));
    }
    if (member.spec.has("contents")) {
      return times(Byte.SIZE, Checks.contents(member.spec.get("contents")).size());
    }
    return one.type() == null || member.isDelimited() ? VARIABLE : of(one.type());
  }

  static long bytes(long bits) {
    return (bits + Byte.SIZE - 1) / Byte.SIZE;
  }

  private static boolean isBitField(MemberSpec member) {
    return member.cases.stream()
        .allMatch(one -> one.builtIn() != null && one.builtIn().kind() == Reading.Kind.BITS);
  }

  private static long times(long a, long b) {
    return a == VARIABLE || b == VARIABLE ? VARIABLE : bounded(a * b);
  }

  private static long bounded(long size) {
    return size >= 0 && size <= LARGEST ? size : VARIABLE;
  }

  private static long constant(Syntax syntax, int depth) {
    if (syntax.form() == Form.INTEGER) {
      BigInteger number = new BigInteger(syntax.text());
      return number.bitLength() < Long.SIZE ? bounded(number.longValue()) : VARIABLE;
    }
    if (syntax.form() != Form.BINARY || depth == DEEPEST) {
      return VARIABLE;
    }
    long left = constant(syntax.part(0), depth + 1);
    long right = constant(syntax.part(1), depth + 1);
    if (left == VARIABLE || right == VARIABLE) {
      return VARIABLE;
    }
    return switch (syntax.text()) {
      case "+" -> bounded(left + right);
      case "-" -> bounded(left - right);
      case "*" -> times(left, right);
      case "/" -> right == 0 ? VARIABLE : left / right;
      default -> VARIABLE;
    };
  }
}
