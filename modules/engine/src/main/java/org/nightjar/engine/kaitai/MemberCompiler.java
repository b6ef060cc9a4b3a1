package org.nightjar.engine.kaitai;

import java.util.List;
import java.util.Set;
import org.nightjar.engine.kaitai.Code.Typed;
import org.nightjar.engine.kaitai.MemberSpec.Case;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.proto.kaitai.Expression;
import org.nightjar.proto.kaitai.Expression.Operation;
import org.nightjar.proto.kaitai.Member;
import org.nightjar.proto.kaitai.Reading;

/** Compiles one parameter, field or instance. */
final class MemberCompiler {
  private final ExpressionCompiler compiler;
  private final MemberSpec member;
  private final Yaml spec;
  private final Member.Builder out = Member.newBuilder();

  private MemberCompiler(ExpressionCompiler compiler, MemberSpec member) {
    this.compiler = compiler;
    this.member = member;
    this.spec = member.spec;
  }

  static Member.Builder compile(ExpressionCompiler compiler, MemberSpec member) {
    return new MemberCompiler(compiler, member).compile();
  }

  private Member.Builder compile() {
    out.setName(member.name)
        .setLine(member.id.place.line())
        .setDoc(firstSentence(spec.part("doc")))
        .setCondition(expression("if", Kind.FLAG))
        .setStream(expression("io", Kind.STREAM))
        .setPosition(expression("pos", Kind.INTEGER));
    switch (member.role) {
      // Only to find a mistake in its type. Its value is a field where it comes from.
      case PARAMETER -> compiler.inference.of(member);
      case VALUE -> {
        Typed value = compiler.inference.value(member);
        out.setValue(value.number()).addAllOutlets(Outlets.of(List.of(value.type())));
      }
      case FIELD, INSTANCE -> {
        addReadings();
        addRepeat();
        Checks.compile(compiler, member, out);
        out.addAllOutlets(
            Outlets.of(
                member.cases.stream().map(one -> compiler.inference.of(member, one)).toList()));
      }
    }
    return out;
  }

  private static String firstSentence(Yaml doc) {
    String text = doc.isScalar() ? doc.text().strip() : "";
    return text.isEmpty() ? "" : text.split("\n\n|(?<=\\.)\\s", 2)[0].replace('\n', ' ');
  }

  /** 0 if the key is missing. */
  private int expression(String key, Kind kind) {
    if (!spec.has(key)) {
      return 0;
    }
    Scope scope = Scope.of(member, spec.get(key));
    if (key.equals("repeat-until")) {
      scope = scope.withItem(compiler.inference.ofItem(member));
    }
    return scope.require(compiler.compile(scope), kind, key).number();
  }

  private void addReadings() {
    ReadingCompiler readings = new ReadingCompiler(compiler, member);
    ValueType selector = ValueType.ANY;
    if (member.switches()) {
      Scope scope = Scope.of(member, spec.get("type").get("switch-on"));
      Typed compiled = compiler.operators.comparable(compiler.compile(scope), ValueType.ANY, scope);
      selector = compiled.type();
      out.setSelector(compiled.number());
    }
    for (Case one : member.cases) {
      Reading.Builder reading = readings.compile(one);
      if (one.match() != null) {
        Scope scope = Scope.of(member, one.match());
        Typed match = compiler.operators.comparable(compiler.compile(scope), selector, scope);
        reading.setMatch(match.number());
        Expression constant = compiler.code.get(match);
        if (constant.getOperation() == Operation.INTEGER
            && out.getKeysCount() == out.getReadingsCount()) {
          out.addKeys(constant.getInteger());
        }
      }
      out.addReadings(reading);
    }
  }

  private void addRepeat() {
    Yaml repeat = spec.part("repeat");
    String kind = repeat.text();
    if (member.repeats() && !Set.of("expr", "until", "eos").contains(kind)) {
      throw repeat.mistake("A repeat is expr, until or eos, not " + Phrases.quoted(kind) + ".");
    }
    for (String word : List.of("expr", "until")) {
      String key = "repeat-" + word;
      if (spec.has(key) != kind.equals(word)) {
        throw (spec.has(key) ? spec.get(key) : repeat)
            .mistake("'repeat: %s' and %s go together.".formatted(word, key));
      }
    }
    if (kind.equals("expr") || kind.equals("eos")) {
      long bits = compiler.sizes.ofItem(member);
      out.setItemSize(bits > 0 && bits % Byte.SIZE == 0 ? (int) (bits / Byte.SIZE) : 0);
    }
    switch (kind) {
      case "expr" ->
          out.setRepeat(Member.Repeat.COUNT).setRepeatBy(expression("repeat-expr", Kind.INTEGER));
      case "until" ->
          out.setRepeat(Member.Repeat.UNTIL).setRepeatBy(expression("repeat-until", Kind.FLAG));
      case "eos" -> out.setRepeat(Member.Repeat.TO_END);
      default -> out.setRepeat(Member.Repeat.ONCE);
    }
  }
}
