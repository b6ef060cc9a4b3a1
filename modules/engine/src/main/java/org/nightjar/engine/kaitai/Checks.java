package org.nightjar.engine.kaitai;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.nightjar.engine.kaitai.Code.Typed;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.engine.kaitai.Yaml.Entry;
import org.nightjar.proto.kaitai.Expression.Operation;
import org.nightjar.proto.kaitai.Member;

/** Compiles a member's {@code contents} and {@code valid} into one condition. */
final class Checks {
  private static final int MOST_BYTES_SHOWN = 24;

  private final ExpressionCompiler compiler;
  private final Code code;
  private final MemberSpec member;
  private final ValueType itemType;
  private final List<Typed> conditions = new ArrayList<>();
  private final List<String> demands = new ArrayList<>();

  private Checks(ExpressionCompiler compiler, MemberSpec member) {
    this.compiler = compiler;
    this.code = compiler.code;
    this.member = member;
    this.itemType = compiler.inference.ofItem(member);
  }

  static void compile(ExpressionCompiler compiler, MemberSpec member, Member.Builder into) {
    Checks checks = new Checks(compiler, member);
    if (member.spec.has("contents")) {
      checks.addContents(contents(member.spec.get("contents")));
    }
    if (member.spec.has("valid")) {
      checks.addValid(member.spec.get("valid"));
    }
    checks.conditions.stream()
        .reduce((a, b) -> compiler.code.add(Operation.AND, ValueType.FLAG, a, b))
        .ifPresent(
            all -> into.setCheck(all.number()).setDemand(String.join(" and ", checks.demands)));
  }

  /** A string, or a list of bytes and strings. */
  static ByteString contents(Yaml spec) {
    if (!spec.isList() && spec.asNumber().isPresent()) {
      throw spec.mistake("Put a byte of contents in brackets, or text in quotes.");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Yaml part : spec.isList() ? spec.items() : List.of(spec)) {
      bytes.writeBytes(
          part.asNumber().isPresent() ? new byte[] {part.octet()} : part.text().getBytes(UTF_8));
    }
    return ByteString.copyFrom(bytes.toByteArray());
  }

  private void addContents(ByteString contents) {
    byte[] start = contents.substring(0, Math.min(contents.size(), MOST_BYTES_SHOWN)).toByteArray();
    String rest = start.length < contents.size() ? "…" : "";
    add(
        code.add(Operation.EQUAL, ValueType.FLAG, item(), code.bytes(contents)),
        "be [" + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(start) + rest + "]");
  }

  private void addValid(Yaml valid) {
    if (!valid.isMap()) {
      addComparison("==", "be ", valid);
      return;
    }
    valid.allowOnly(List.of("eq", "min", "max", "any-of", "in-enum", "expr"), "valid");
    for (Entry entry : valid.entries()) {
      Yaml value = entry.value();
      switch (entry.key().text()) {
        case "eq" -> addComparison("==", "be ", value);
        case "min" -> addComparison(">=", "be at least ", value);
        case "max" -> addComparison("<=", "be at most ", value);
        case "any-of" -> addOneOf(value);
        case "in-enum" -> addNamed(value);
        default ->
            add(
                scope(value).require(compiler.compile(scope(value)), Kind.FLAG, "expr"),
                "satisfy " + Phrases.quoted(value.expression()));
      }
    }
  }

  private void addComparison(String sign, String demand, Yaml bound) {
    Scope scope = scope(bound);
    add(
        compiler.operators.binary(sign, item(), compiler.compile(scope), scope),
        demand + bare(bound));
  }

  private void addOneOf(Yaml list) {
    Typed[] allowed =
        list.items().stream()
            .map(this::scope)
            .map(scope -> compiler.operators.comparable(compiler.compile(scope), itemType, scope))
            .toArray(Typed[]::new);
    add(code.add(Operation.ONE_OF, ValueType.FLAG, allowed), "be one of " + bare(list));
  }

  private void addNamed(Yaml flag) {
    EnumSpec enumeration = itemType.enumeration();
    if (enumeration == null) {
      throw flag.mistake("in-enum needs a field that has an enum.");
    }
    if (flag.flag()) {
      add(
          code.add(Operation.IS_NAMED, ValueType.FLAG, item()),
          "be in the enum " + enumeration.name);
    }
  }

  private static String bare(Yaml value) {
    String quoted = Phrases.quoted(value.expression());
    return quoted.substring(1, quoted.length() - 1);
  }

  private Typed item() {
    return code.add(Operation.ITEM, itemType);
  }

  private Scope scope(Yaml source) {
    return Scope.of(member, source).withItem(itemType);
  }

  private void add(Typed condition, String demand) {
    conditions.add(condition);
    demands.add(demand);
  }
}
