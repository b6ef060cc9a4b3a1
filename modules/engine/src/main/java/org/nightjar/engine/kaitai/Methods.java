package org.nightjar.engine.kaitai;

import java.util.List;
import org.nightjar.engine.kaitai.Code.Typed;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.proto.kaitai.Expression;
import org.nightjar.proto.kaitai.Expression.Operation;

/** The methods of the language's own types. */
final class Methods {
  private final Code code;

  Methods(Code code) {
    this.code = code;
  }

  static List<String> of(Kind kind) {
    return switch (kind) {
      case INTEGER, REAL -> List.of("to_s", "to_i");
      case FLAG, ENUM -> List.of("to_i");
      case TEXT -> List.of("length", "reverse", "substring", "to_i");
      case BYTES -> List.of("length", "size", "first", "last", "min", "max", "to_s");
      case ARRAY -> List.of("size", "length", "first", "last", "min", "max", "to_s");
      case STREAM -> List.of("size", "pos", "eof");
      case OBJECT -> List.of();
      case ANY ->
          List.of(
              "length",
              "size",
              "first",
              "last",
              "min",
              "max",
              "reverse",
              "substring",
              "to_i",
              "to_s",
              "pos",
              "eof");
    };
  }

  Typed call(String name, Typed target, List<Typed> arguments, Scope scope) {
    ValueType type = target.type();
    if (!of(type.kind()).contains(name)) {
      String advice = type.kind() == Kind.ARRAY ? "; pick an item first, as with [0]" : "";
      throw scope
          .source()
          .mistake(
              Phrases.unknown("method", name, " of " + type.words() + advice, of(type.kind())));
    }
    int wanted =
        switch (name) {
          case "substring" -> 2;
          case "to_s" ->
              type.kind() == Kind.ANY ? Math.min(arguments.size(), 1) : type.mayBeNumber() ? 0 : 1;
          case "to_i" -> type.may(Kind.TEXT) ? Math.min(arguments.size(), 1) : 0;
          default -> 0;
        };
    if (arguments.size() != wanted) {
      throw scope.mistake(
          name
              + " takes "
              + List.of("no arguments", "one argument", "two arguments").get(wanted)
              + " here");
    }
    return switch (name) {
      case "length", "size" -> code.add(Operation.LENGTH, ValueType.COUNT, target);
      case "pos" -> code.add(Operation.POSITION, ValueType.COUNT, target);
      case "eof" -> code.add(Operation.AT_END, ValueType.FLAG, target);
      case "first" -> code.add(Operation.FIRST, type.item(), target);
      case "last" -> code.add(Operation.LAST, type.item(), target);
      case "min" -> code.add(Operation.LEAST, type.item(), target);
      case "max" -> code.add(Operation.GREATEST, type.item(), target);
      case "reverse" -> code.add(Operation.REVERSE, ValueType.TEXT, target);
      case "substring" ->
          code.add(
              Operation.SUBSTRING,
              ValueType.TEXT,
              target,
              scope.require(arguments.get(0), Kind.INTEGER, name),
              scope.require(arguments.get(1), Kind.INTEGER, name));
      case "to_i" -> toInteger(target, arguments, scope);
      default ->
          arguments.isEmpty()
              ? code.add(Operation.TO_TEXT, ValueType.TEXT, target)
              : decoded(target, arguments.get(0), scope);
    };
  }

  private Typed toInteger(Typed target, List<Typed> arguments, Scope scope) {
    if (!arguments.isEmpty()) {
      return code.add(
          Operation.PARSE,
          ValueType.INTEGER,
          target,
          scope.require(arguments.get(0), Kind.INTEGER, "to_i"));
    }
    ValueType from = target.type();
    ValueType type =
        from.kind() == Kind.FLAG ? ValueType.BYTE : ValueType.integer(from.bits(), from.signed());
    return code.add(Operation.TO_INTEGER, type, target);
  }

  private Typed decoded(Typed bytes, Typed encoding, Scope scope) {
    Expression name = code.get(encoding);
    if (name.getOperation() != Operation.TEXT) {
      throw scope.mistake("to_s needs the name of an encoding in quotes");
    }
    int number = code.encoding(name.getData().toStringUtf8(), scope.source());
    return code.add(Code.of(Operation.DECODE, bytes).setEncoding(number), ValueType.TEXT);
  }
}
