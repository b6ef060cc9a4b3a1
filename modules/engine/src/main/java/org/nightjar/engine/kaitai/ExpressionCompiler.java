package org.nightjar.engine.kaitai;

import com.google.protobuf.ByteString;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.nightjar.engine.kaitai.Code.Typed;
import org.nightjar.engine.kaitai.MemberSpec.Role;
import org.nightjar.engine.kaitai.Syntax.Form;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.proto.kaitai.Expression.Operation;

/** Resolves the names in an expression, checks its types and adds it to the program. */
final class ExpressionCompiler {
  /** Counts the expressions of the instances that it uses, too. */
  private static final int DEEPEST = 300;

  private static final List<String> OF_EVERY_OBJECT = List.of("_parent", "_root", "_io", "_sizeof");

  final Code code = new Code();
  final Operators operators = new Operators(code);
  final FixedSizes sizes = new FixedSizes();
  final NameLookup names;
  final TypeInference inference;
  private final Methods methods = new Methods(code);
  private final Declarations declared;
  private int depth;

  ExpressionCompiler(Declarations declared) {
    this.declared = declared;
    this.names = new NameLookup(declared);
    this.inference = new TypeInference(names, this::compile, code);
  }

  Typed compile(Scope scope) {
    return compile(ExpressionParser.expression(scope.source()), scope);
  }

  Typed compile(Syntax syntax, Scope scope) {
    if (++depth > DEEPEST) {
      throw scope.mistake("operations and instances nest more than " + DEEPEST + " deep");
    }
    String text = syntax.text();
    Typed result =
        switch (syntax.form()) {
          case INTEGER -> integer(new BigInteger(text), scope);
          case REAL ->
              code.add(Code.of(Operation.REAL).setReal(Double.parseDouble(text)), ValueType.REAL);
          case TEXT ->
              code.add(
                  Code.of(Operation.TEXT).setData(ByteString.copyFromUtf8(text)), ValueType.TEXT);
          case FORMAT -> format(syntax, scope);
          case NAME, CALL -> text.contains("::") ? enumValue(text, scope) : name(text, scope);
          case LIST -> isBytes(syntax) ? bytes(syntax) : list(syntax, scope);
          case UNARY -> operators.unary(text, compile(syntax.part(0), scope), scope);
          case BINARY ->
              operators.binary(
                  text, compile(syntax.part(0), scope), compile(syntax.part(1), scope), scope);
          case CHOICE -> {
            List<Typed> parts = all(syntax.parts(), scope);
            yield operators.choice(parts.get(0), parts.get(1), parts.get(2), scope);
          }
          case DOT -> {
            // A size is known before its field is read.
            Scope ofParts = text.equals("_sizeof") ? scope.anywhereInType() : scope;
            yield dotted(text, all(syntax.parts(), ofParts), scope);
          }
          case ELEMENT ->
              element(compile(syntax.part(0), scope), compile(syntax.part(1), scope), scope);
          case CAST -> cast(syntax, scope);
          case SIZE_OF -> code.integer(FixedSizes.bytes(bitsOfType(text, scope)));
          case BIT_SIZE_OF -> code.integer(bitsOfType(text, scope));
        };
    depth--;
    return result;
  }

  private List<Typed> all(List<Syntax> parts, Scope scope) {
    List<Typed> compiled = new ArrayList<>();
    for (Syntax part : parts) {
      compiled.add(compile(part, scope));
    }
    return compiled;
  }

  private Typed integer(BigInteger value, Scope scope) {
    Literals.bitsOf(value, scope.source());
    return code.integer(value, null);
  }

  private Typed format(Syntax syntax, Scope scope) {
    Typed joined = compile(syntax.part(0), scope);
    for (Typed part : all(syntax.parts().subList(1, syntax.parts().size()), scope)) {
      if (!part.type().may(Kind.TEXT, Kind.INTEGER, Kind.REAL, Kind.FLAG, Kind.ENUM)) {
        throw scope.mistake("an f-string cannot show " + part.type().words());
      }
      joined =
          code.add(
              Operation.ADD,
              ValueType.TEXT,
              joined,
              code.add(Operation.TO_TEXT, ValueType.TEXT, part));
    }
    return joined;
  }

  private static boolean isBytes(Syntax list) {
    return list.parts().stream()
        .allMatch(
            item ->
                item.form() == Form.INTEGER
                    && !item.text().startsWith("-")
                    && new BigInteger(item.text()).bitLength() <= Byte.SIZE);
  }

  private Typed bytes(Syntax list) {
    byte[] bytes = new byte[list.parts().size()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(list.part(i).text());
    }
    return code.bytes(ByteString.copyFrom(bytes));
  }

  private Typed list(Syntax syntax, Scope scope) {
    List<Typed> items = all(syntax.parts(), scope);
    ValueType type =
        items.isEmpty() ? ValueType.ANY : ValueType.union(items.stream().map(Typed::type).toList());
    return code.add(
        Operation.LIST,
        type.array(),
        items.stream().map(item -> code.converted(item, type)).toArray(Typed[]::new));
  }

  private Typed element(Typed items, Typed index, Scope scope) {
    if (items.type().kind() != Kind.BYTES) {
      scope.require(items, Kind.ARRAY, "'['");
    }
    return code.add(
        Operation.ELEMENT,
        items.type().item(),
        items,
        scope.require(index, Kind.INTEGER, "an index"));
  }

  /** A cast only states what a value is, except between fractions and whole numbers. */
  private Typed cast(Syntax syntax, Scope scope) {
    ValueType type = names.valueType(syntax.text(), null, scope.type(), scope.source());
    Syntax inner = syntax.part(0);
    Typed value =
        type.kind() == Kind.ARRAY && inner.form() == Form.LIST
            ? list(inner, scope)
            : compile(inner, scope);
    if (type.kind() == Kind.INTEGER
        && value.type().kind() != Kind.INTEGER
        && value.type().may(Kind.REAL, Kind.ENUM)) {
      return code.add(Operation.TO_INTEGER, type, value);
    }
    return code.converted(value, type).as(type);
  }

  private long bitsOfType(String name, Scope scope) {
    BuiltIn builtIn = BuiltIn.named(name, scope.source());
    if (builtIn != null) {
      return fixed(builtIn.isNumber() ? builtIn.bits() : FixedSizes.VARIABLE, name, scope);
    }
    return fixed(sizes.of(names.type(name, scope.type(), scope.source())), name, scope);
  }

  private static long fixed(long bits, String name, Scope scope) {
    if (bits == FixedSizes.VARIABLE) {
      throw scope.mistake(name + " has no fixed size");
    }
    return bits;
  }

  private Typed enumValue(String path, Scope scope) {
    int split = path.lastIndexOf("::");
    EnumSpec enumeration =
        names.enumeration(path.substring(0, split), scope.type(), scope.source());
    String name = path.substring(split + 2);
    BigInteger value = enumeration.values.get(name);
    if (value == null) {
      throw scope
          .source()
          .mistake(
              Phrases.unknown(
                  "value", name, " in the enum " + enumeration.name, enumeration.values.keySet()));
    }
    return code.integer(value, enumeration);
  }

  private Typed name(String name, Scope scope) {
    MemberSpec member = scope.type().members.get(name);
    MemberSpec user = scope.member();
    if (name.equals("true") || name.equals("false")) {
      return code.flag(name.equals("true"));
    }
    if (member != null) {
      if (user != null
          && user.role == Role.FIELD
          && member.role == Role.FIELD
          && member.number > user.number) {
        throw scope.mistake(
            name + " is not read yet; it comes later, on line " + member.id.place.line());
      }
      int number =
          code.add(Code.of(Operation.OWN_MEMBER).setMember(member.number), ValueType.ANY).number();
      return new Typed(number, inference.ofOwn(member, scope), member);
    }
    if (name.equals("_")) {
      if (scope.item() == null) {
        throw scope.mistake("_ has a meaning only in repeat-until and valid");
      }
      return code.add(Operation.ITEM, scope.item());
    }
    if (name.equals("_index")) {
      if (user == null || !user.repeats()) {
        throw scope.mistake("_index has a meaning only in a field that repeats");
      }
      return code.add(Operation.INDEX, ValueType.COUNT);
    }
    ValueType self = ValueType.of(List.of(scope.type()));
    if (!OF_EVERY_OBJECT.contains(name) && hasField(inference.parentOf(self), name)) {
      throw scope
          .source()
          .mistake(
              "There is no field %s in %s. Did you mean _parent.%s?"
                  .formatted(Phrases.quoted(name), self.words(), name));
    }
    return dotted(name, List.of(code.add(Operation.SELF, self)), scope);
  }

  private static boolean hasField(ValueType type, String name) {
    return type.types().stream().anyMatch(one -> one.members.containsKey(name));
  }

  private Typed dotted(String name, List<Typed> parts, Scope scope) {
    Typed target = parts.get(0);
    ValueType type = target.type();
    if (name.equals("_sizeof")) {
      return sizeOf(target, scope);
    }
    if (!type.may(Kind.OBJECT)
        || (!hasField(type, name) && Methods.of(type.kind()).contains(name))) {
      return methods.call(name, target, parts.subList(1, parts.size()), scope);
    }
    if (parts.size() > 1) {
      throw scope.mistake(name + " takes no arguments");
    }
    return switch (name) {
      case "_io" -> code.add(Operation.STREAM, ValueType.STREAM, target);
      case "_parent" -> code.add(Operation.PARENT, inference.parentOf(type), target);
      case "_root" ->
          code.add(
              Operation.ROOT,
              ValueType.of(type.types().stream().map(TypeSpec::outermost).toList()),
              target);
      default -> field(name, target, scope);
    };
  }

  /** Where an object may be of several types, one of them having the field is enough. */
  private Typed field(String name, Typed target, Scope scope) {
    ValueType type = target.type();
    Collection<TypeSpec> types = type.types().isEmpty() ? declared.types : type.types();
    List<MemberSpec> found =
        types.stream().map(one -> one.members.get(name)).filter(Objects::nonNull).toList();
    if (found.isEmpty()) {
      List<String> known = new ArrayList<>(OF_EVERY_OBJECT);
      types.forEach(one -> known.addAll(one.members.keySet()));
      String where = type.types().isEmpty() ? "any type" : ValueType.of(types).words();
      throw scope.source().mistake(Phrases.unknown("field", name, " in " + where, known));
    }
    MemberSpec first = found.get(0);
    int number =
        code.add(
                Code.of(Operation.MEMBER, target)
                    .setType(first.owner.number)
                    .setMember(first.number)
                    .setData(ByteString.copyFromUtf8(name)),
                ValueType.ANY)
            .number();
    return new Typed(number, inference.ofOthers(found), found.size() == 1 ? first : null);
  }

  private Typed sizeOf(Typed target, Scope scope) {
    MemberSpec member = target.member();
    if (member != null && !member.cases.isEmpty()) {
      return code.integer(FixedSizes.bytes(fixed(sizes.of(member), member.name, scope)));
    }
    ValueType type = target.type();
    long bits =
        type.types().size() == 1 ? sizes.of(type.types().iterator().next()) : FixedSizes.VARIABLE;
    return code.integer(FixedSizes.bytes(fixed(bits, type.words(), scope)));
  }
}
