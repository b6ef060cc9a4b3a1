package org.nightjar.engine.kaitai;

import com.google.protobuf.ByteString;
import java.util.List;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.kaitai.Code.Typed;
import org.nightjar.engine.kaitai.MemberSpec.Case;
import org.nightjar.engine.kaitai.MemberSpec.Role;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.proto.kaitai.Expression.Operation;
import org.nightjar.proto.kaitai.Reading;
import org.nightjar.proto.kaitai.Reading.Order;

/** Compiles how a member is read in each of its cases. */
final class ReadingCompiler {
  private final ExpressionCompiler compiler;
  private final Code code;
  private final MemberSpec member;
  private final Yaml spec;

  /** Which bytes are the member's, for the cases that are not numbers. */
  private final Reading span;

  ReadingCompiler(ExpressionCompiler compiler, MemberSpec member) {
    this.compiler = compiler;
    this.code = compiler.code;
    this.member = member;
    this.spec = member.spec;
    this.span = span();
  }

  Reading.Builder compile(Case one) {
    BuiltIn builtIn = one.builtIn();
    if (spec.has("enum") && !member.switches() && (builtIn == null || !builtIn.isWhole())) {
      throw spec.get("enum").mistake("An enum needs a type of whole numbers, such as u1 or b4.");
    }
    if (builtIn != null && builtIn.isNumber()) {
      return number(builtIn, one.source());
    }
    Reading.Builder reading = span.toBuilder();
    if (one.type() != null) {
      object(one.type(), one, reading);
    } else if (builtIn != null && builtIn.kind() == Reading.Kind.TEXT) {
      text(builtIn, one.source(), reading);
    }
    boolean delimited =
        reading.getSize() != 0 || reading.getToEnd() || !reading.getTerminator().isEmpty();
    if (!delimited && (builtIn != null || spec.has("process"))) {
      throw member.id.mistake(
          member.name
              + " needs "
              + (spec.has("type") ? "" : "a type, ")
              + "a size, size-eos or a terminator.");
    }
    return reading;
  }

  private Reading.Builder number(BuiltIn type, Yaml source) {
    if (!member.switches()) {
      for (String key : List.of("size", "size-eos", "terminator", "process")) {
        Yaml given = spec.find(key);
        if (given != null
            && !(key.equals("size")
                && given.expression().equals(String.valueOf(type.bits() / Byte.SIZE)))) {
          throw given.mistake(
              "A number has the size of its type and takes no "
                  + key
                  + "; for several, use repeat.");
        }
      }
    }
    EnumSpec enumeration = type.isWhole() ? compiler.names.enumeration(member) : null;
    boolean bits = type.kind() == Reading.Kind.BITS;
    return Reading.newBuilder()
        .setKind(type.bits() == 1 && enumeration == null ? Reading.Kind.FLAG : type.kind())
        .setWidth(bits ? type.bits() : type.bits() / Byte.SIZE)
        .setOrder(type.order() != null ? type.order() : defaultOrder(type, source))
        .setEnumeration(enumeration == null ? 0 : enumeration.number);
  }

  private Order defaultOrder(BuiltIn type, Yaml source) {
    boolean bits = type.kind() == Reading.Kind.BITS;
    Yaml setting = member.owner.setting(bits ? "bit-endian" : "endian");
    if (setting != null) {
      return setting.isMap() && !bits ? Order.CALCULATED : orderOf(setting);
    }
    if (!bits && type.bits() > Byte.SIZE) {
      String name = source.text().strip();
      throw source.mistake(
          "The byte order of %s is unknown; write %sbe or %sle, or set endian under meta."
              .formatted(name, name, name));
    }
    return Order.BIG;
  }

  static Order orderOf(Yaml setting) {
    return switch (setting.text()) {
      case "be" -> Order.BIG;
      case "le" -> Order.LITTLE;
      default ->
          throw setting.mistake(
              "A byte order is be or le, not " + Phrases.quoted(setting.text()) + ".");
    };
  }

  private void text(BuiltIn type, Yaml source, Reading.Builder reading) {
    Yaml name = spec.has("encoding") ? spec.get("encoding") : member.owner.setting("encoding");
    if (name == null) {
      throw source.mistake("A string needs an encoding, such as UTF-8, here or under meta.");
    }
    int encoding = code.encoding(name.text(), name);
    reading.setKind(Reading.Kind.TEXT).setEncoding(encoding);
    if (type.zeroTerminated() && !spec.has("terminator")) {
      reading.setTerminator(
          ByteString.copyFrom(new byte[code.encodings.get(encoding - 1).getUnit()]));
    }
  }

  private void object(TypeSpec type, Case one, Reading.Builder reading) {
    reading.setKind(Reading.Kind.OBJECT).setType(type.number);
    List<MemberSpec> parameters = type.members(Role.PARAMETER);
    Scope scope = Scope.of(member, one.source());
    if (parameters.size() != one.arguments().size()) {
      throw one.source()
          .mistake(
              "The type %s takes %s, and gets %s here."
                  .formatted(
                      type.name,
                      Plurals.count(parameters.size(), "argument"),
                      one.arguments().size()));
    }
    for (int i = 0; i < parameters.size(); i++) {
      ValueType wanted = compiler.inference.of(parameters.get(i));
      Typed argument = compiler.compile(one.arguments().get(i), scope);
      if (!argument.type().fits(wanted)) {
        throw scope.mistake(
            "the parameter %s needs %s, not %s%s"
                .formatted(
                    parameters.get(i).name,
                    wanted.words(),
                    argument.type().words(),
                    Scope.advice(argument.type(), wanted.kind())));
      }
      reading.addArguments(code.converted(argument, wanted).number());
    }
  }

  private Reading span() {
    Reading.Builder reading =
        Reading.newBuilder()
            .setToEnd(spec.flag("size-eos", false))
            .setIncludesTerminator(spec.flag("include", false))
            .setConsumesTerminator(spec.flag("consume", true))
            .setNeedsTerminator(spec.flag("eos-error", true));
    if (spec.has("size")) {
      if (reading.getToEnd()) {
        throw spec.get("size-eos").mistake("Give either size or size-eos.");
      }
      Scope scope = Scope.of(member, spec.get("size"));
      reading.setSize(scope.require(compiler.compile(scope), Kind.INTEGER, "size").number());
    } else if (spec.has("contents")) {
      reading.setSize(code.integer(Checks.contents(spec.get("contents")).size()).number());
    }
    if (spec.has("contents") && spec.has("type")) {
      throw spec.get("type")
          .mistake(
              "A field with contents is bytes and takes no type; to check a number, use valid.");
    }
    if (spec.has("terminator")) {
      reading.setTerminator(ByteString.copyFrom(new byte[] {spec.get("terminator").octet()}));
    }
    if (spec.has("pad-right")) {
      reading.setPadding(ByteString.copyFrom(new byte[] {spec.get("pad-right").octet()}));
    }
    if (spec.has("process")) {
      process(Scope.of(member, spec.get("process")), reading);
    }
    if (spec.has("parent")) {
      Scope scope = Scope.of(member, spec.get("parent"));
      Typed parent =
          scope.source().expression().equals("false")
              ? code.add(Operation.ABSENT, ValueType.OBJECT)
              : scope.require(compiler.compile(scope), Kind.OBJECT, "parent");
      reading.setParent(parent.number());
    }
    return reading.build();
  }

  private void process(Scope scope, Reading.Builder reading) {
    String name = scope.source().text().replaceFirst("(?s)\\(.*", "").strip();
    reading.setProcess(
        switch (name) {
          case "xor" -> Reading.Process.XOR;
          case "rol" -> Reading.Process.ROTATE_LEFT;
          case "ror" -> Reading.Process.ROTATE_RIGHT;
          case "zlib" -> Reading.Process.ZLIB;
          default ->
              throw scope
                  .source()
                  .mistake(
                      "The process %s would be custom code, which a definition never runs; there are xor, rol, ror and zlib."
                          .formatted(Phrases.quoted(name)));
        });
    List<Syntax> arguments = ExpressionParser.call(scope.source()).parts();
    if (arguments.size() != (name.equals("zlib") ? 0 : 1)) {
      throw scope.mistake(
          name + (name.equals("zlib") ? " takes no arguments" : " takes one argument"));
    }
    if (!arguments.isEmpty()) {
      Typed by = compiler.compile(arguments.get(0), scope);
      boolean isKey = name.equals("xor") && by.type().fits(ValueType.BYTES);
      reading.setProcessBy((isKey ? by : scope.require(by, Kind.INTEGER, name)).number());
    }
  }
}
