package org.nightjar.engine.kaitai;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.kaitai.MemberSpec.Case;
import org.nightjar.engine.kaitai.MemberSpec.Role;
import org.nightjar.engine.kaitai.Yaml.Entry;

/** Finds the type or enum that a name means in a type: its own, those around it, then imports. */
final class NameLookup {
  private final Declarations declared;

  NameLookup(Declarations declared) {
    this.declared = declared;
  }

  TypeSpec type(String path, TypeSpec from, Yaml source) {
    String[] steps = path.split("::", -1);
    TypeSpec type = visible(steps[0], from, source);
    for (int i = 1; i < steps.length; i++) {
      type = inside(type.types, "type", steps[i], type, source);
    }
    return type;
  }

  private TypeSpec visible(String name, TypeSpec from, Yaml source) {
    for (TypeSpec around = from; around != null; around = around.outer) {
      TypeSpec found = around.types.getOrDefault(name, around.name.equals(name) ? around : null);
      if (found != null) {
        return found;
      }
    }
    TypeSpec imported = declared.files.get(name);
    if (imported != null) {
      return imported;
    }
    Yaml opaque = from.setting("ks-opaque-types");
    if (opaque != null && opaque.flag()) {
      throw source.mistake(
          "The type %s is opaque, and a definition never runs code; import its .ksy instead."
              .formatted(Phrases.quoted(name)));
    }
    String translated = BuiltIn.translated(name);
    if (translated != null) {
      throw source.mistake(
          "There is no type %s. Did you mean %s?".formatted(Phrases.quoted(name), translated));
    }
    Set<String> known = new LinkedHashSet<>(declared.files.keySet());
    for (TypeSpec around = from; around != null; around = around.outer) {
      known.addAll(around.types.keySet());
    }
    known.addAll(BuiltIn.NAMES);
    throw source.mistake(Phrases.unknown("type", name, "", known));
  }

  EnumSpec enumeration(String path, TypeSpec from, Yaml source) {
    int split = path.lastIndexOf("::");
    if (split >= 0) {
      TypeSpec type = type(path.substring(0, split), from, source);
      return inside(type.enums, "enum", path.substring(split + 2), type, source);
    }
    List<String> known = new ArrayList<>();
    for (TypeSpec around = from; around != null; around = around.outer) {
      EnumSpec found = around.enums.get(path);
      if (found != null) {
        return found;
      }
    }
    for (TypeSpec around = from; around != null; around = around.outer) {
      known.addAll(around.enums.keySet());
    }
    throw source.mistake(Phrases.unknown("enum", path, "", known));
  }

  /** That of its {@code enum} key. */
  @Nullable EnumSpec enumeration(MemberSpec member) {
    Yaml name = member.spec.find("enum");
    return name == null ? null : enumeration(name.text().strip(), member.owner, name);
  }

  private static <T> T inside(
      Map<String, T> known, String what, String name, TypeSpec in, Yaml source) {
    T found = known.get(name);
    if (found == null) {
      throw source.mistake(Phrases.unknown(what, name, " in " + in.name, known.keySet()));
    }
    return found;
  }

  /** A type as a parameter or a cast names it. {@code enumeration} may be null. */
  ValueType valueType(String name, @Nullable EnumSpec enumeration, TypeSpec from, Yaml source) {
    boolean array = name.endsWith("[]");
    String single = array ? name.substring(0, name.length() - 2) : name;
    BuiltIn builtIn = BuiltIn.named(single, source);
    ValueType type =
        switch (single) {
          case "", "bytes" -> ValueType.BYTES;
          case "bool" -> ValueType.FLAG;
          case "struct" -> ValueType.OBJECT;
          case "io" -> ValueType.STREAM;
          case "any" -> ValueType.ANY;
          default ->
              builtIn != null
                  ? builtIn.valueType(enumeration)
                  : ValueType.of(List.of(type(single, from, source)));
        };
    return array ? type.array() : type;
  }

  /** Fills in the cases of a member that is read. */
  void resolve(MemberSpec member) {
    if (member.role == Role.PARAMETER || member.role == Role.VALUE) {
      return;
    }
    Yaml type = member.spec.find("type");
    if (type != null && !type.isMap()) {
      member.cases.add(caseOf(null, type, member));
      return;
    }
    Yaml otherwise = null;
    if (type != null) {
      type.allowOnly(List.of("switch-on", "cases"), "a switch");
      for (Entry entry : type.get("cases").entries()) {
        if (entry.key().expression().equals("_")) {
          otherwise = entry.value();
        } else {
          member.cases.add(caseOf(entry.key(), entry.value(), member));
        }
      }
    }
    if (otherwise != null) {
      member.cases.add(caseOf(null, otherwise, member));
    } else if (type == null || member.isDelimited()) {
      member.cases.add(new Case(null, member.id, BuiltIn.BYTES, null, List.of()));
    }
  }

  private Case caseOf(@Nullable Yaml match, Yaml source, MemberSpec member) {
    Syntax call = ExpressionParser.call(source);
    BuiltIn builtIn = BuiltIn.named(call.text(), source);
    if (builtIn != null && call.parts().isEmpty()) {
      return new Case(match, source, builtIn, null, List.of());
    }
    if (builtIn != null) {
      throw source.mistake("The type " + call.text() + " takes no arguments.");
    }
    TypeSpec type = type(call.text(), member.owner, source);
    type.uses.add(member);
    return new Case(match, source, null, type, call.parts());
  }
}
