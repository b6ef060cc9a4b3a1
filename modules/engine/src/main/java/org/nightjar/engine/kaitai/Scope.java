package org.nightjar.engine.kaitai;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.kaitai.Code.Typed;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.engine.schema.SchemaException;

/**
 * Where an expression stands.
 *
 * @param member the one that it belongs to, if any
 * @param item the type of {@code _}, where there is one
 */
record Scope(TypeSpec type, @Nullable MemberSpec member, @Nullable ValueType item, Yaml source) {
  static Scope of(MemberSpec member, Yaml source) {
    return new Scope(member.owner, member, null, source);
  }

  Scope withItem(ValueType itemType) {
    return new Scope(type, member, itemType, source);
  }

  Scope anywhereInType() {
    return new Scope(type, null, item, source);
  }

  SchemaException mistake(String reason) {
    return source.mistake("In " + Phrases.quoted(source.expression()) + ", " + reason + ".");
  }

  /** Throws unless the value may be of the kind. {@code user} is such as "the operator +". */
  Typed require(Typed value, Kind kind, String user) {
    if (!value.type().may(kind)) {
      throw mistake(
          user
              + " needs "
              + kind.words
              + ", not "
              + value.type().words()
              + advice(value.type(), kind));
    }
    return value;
  }

  static String advice(ValueType given, Kind wanted) {
    if (wanted == Kind.INTEGER && given.may(Kind.ENUM, Kind.FLAG, Kind.REAL, Kind.TEXT)) {
      return "; .to_i gives its number";
    }
    return wanted == Kind.FLAG && given.may(Kind.INTEGER) ? "; compare it with 0" : "";
  }
}
