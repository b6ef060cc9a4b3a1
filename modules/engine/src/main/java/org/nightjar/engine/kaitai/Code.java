package org.nightjar.engine.kaitai;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.ByteString;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.proto.kaitai.Encoding;
import org.nightjar.proto.kaitai.Expression;
import org.nightjar.proto.kaitai.Expression.Operation;

/** The expressions and encodings of a program, numbered from 1 as they are added. */
final class Code {
  /**
   * A compiled expression.
   *
   * @param member the one whose value it is, if it is just that
   */
  record Typed(int number, ValueType type, @Nullable MemberSpec member) {
    Typed as(ValueType other) {
      return new Typed(number, other, member);
    }
  }

  final List<Expression> expressions = new ArrayList<>();
  final List<Encoding> encodings = new ArrayList<>();

  static Expression.Builder of(Operation operation, Typed... operands) {
    Expression.Builder expression = Expression.newBuilder().setOperation(operation);
    for (Typed operand : operands) {
      expression.addOperands(operand.number());
    }
    return expression;
  }

  Typed add(Expression.Builder expression, ValueType type) {
    expressions.add(expression.build());
    return new Typed(expressions.size(), type, null);
  }

  Typed add(Operation operation, ValueType type, Typed... operands) {
    return add(of(operation, operands), type);
  }

  Expression get(Typed typed) {
    return expressions.get(typed.number() - 1);
  }

  Typed integer(long value) {
    return integer(BigInteger.valueOf(value), null);
  }

  /** {@code enumeration} may be null. */
  Typed integer(BigInteger value, @Nullable EnumSpec enumeration) {
    ValueType type = ValueType.integer(value.bitLength(), value.signum() < 0);
    Expression.Builder constant =
        of(value.bitLength() < Long.SIZE ? Operation.INTEGER : Operation.HUGE_INTEGER)
            .setInteger(value.longValue());
    return enumeration == null
        ? add(constant, type)
        : add(constant.setEnumeration(enumeration.number), ValueType.of(enumeration, type));
  }

  Typed flag(boolean value) {
    return add(of(Operation.FLAG).setInteger(value ? 1 : 0), ValueType.FLAG);
  }

  Typed bytes(ByteString value) {
    return add(of(Operation.BYTES).setData(value), ValueType.BYTES);
  }

  /** Changes a whole number to a fraction, or an array to bytes, if that is what is wanted. */
  Typed converted(Typed value, ValueType wanted) {
    if (wanted.kind() == Kind.REAL && value.type().kind() != Kind.REAL) {
      return add(Operation.TO_REAL, wanted, value);
    }
    if (wanted.kind() == Kind.BYTES && value.type().kind() == Kind.ARRAY) {
      return add(Operation.TO_BYTES, wanted, value);
    }
    return value;
  }

  int encoding(String name, Yaml source) {
    Encoding encoding = describe(name, source);
    if (!encodings.contains(encoding)) {
      encodings.add(encoding);
    }
    return encodings.indexOf(encoding) + 1;
  }

  private static Encoding describe(String name, Yaml source) {
    Charset charset;
    try {
      charset =
          Charset.forName(
              switch (name.toLowerCase(Locale.ROOT)) {
                case "macintosh", "mac_roman", "mac-roman" -> "x-MacRoman";
                case "latin-1", "latin_1" -> "ISO-8859-1";
                default -> name.replaceFirst("(?i)^utf[-_]?(8|16|32)[-_]?", "UTF-$1");
              });
    } catch (IllegalArgumentException e) {
      throw source.mistake(
          "There is no encoding %s; common ones are ASCII, UTF-8, UTF-16LE and ISO-8859-1."
              .formatted(Phrases.quoted(name)));
    }
    byte[] ascii = new byte[128];
    for (int i = 0; i < ascii.length; i++) {
      ascii[i] = (byte) i;
    }
    String known = charset.name();
    return Encoding.newBuilder()
        .setName(
            switch (known) {
              // To iconv, plain Shift JIS has a yen sign in place of the backslash.
              case "Shift_JIS" -> "CP932";
              case "x-MacRoman" -> "MACINTOSH";
              default -> known.replaceFirst("^x-windows-", "CP").replaceFirst("^x-", "");
            })
        .setExtendsAscii(new String(ascii, charset).equals(new String(ascii, US_ASCII)))
        .setUnit(known.startsWith("UTF-16") ? 2 : known.startsWith("UTF-32") ? 4 : 1)
        .build();
  }
}
