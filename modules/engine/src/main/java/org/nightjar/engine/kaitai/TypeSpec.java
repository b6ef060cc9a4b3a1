package org.nightjar.engine.kaitai;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.kaitai.MemberSpec.Role;
import org.nightjar.engine.kaitai.Yaml.Entry;

/** A user-defined type, or a whole file, as it is declared. */
final class TypeSpec {
  private static final List<String> KEYS =
      List.of(
          "meta", "doc", "doc-ref", "to-string", "params", "seq", "instances", "types", "enums");
  private static final List<String> META_KEYS =
      List.of(
          "id",
          "title",
          "application",
          "file-extension",
          "xref",
          "tags",
          "license",
          "imports",
          "encoding",
          "endian",
          "bit-endian",
          "ks-version",
          "ks-debug",
          "ks-opaque-types",
          "ks-zero-copy-substream");

  final String name;
  final int number;

  /** The number of its file. */
  final int file;

  final Yaml spec;

  /** The type that it is declared in. */
  final @Nullable TypeSpec outer;

  /** Parameters, then the sequence, then instances. */
  final Map<String, MemberSpec> members = new LinkedHashMap<>();

  final Map<String, TypeSpec> types = new LinkedHashMap<>();
  final Map<String, EnumSpec> enums = new LinkedHashMap<>();

  /** The members that are read by this type. */
  final List<MemberSpec> uses = new ArrayList<>();

  TypeSpec(String name, int number, int file, Yaml spec, @Nullable TypeSpec outer) {
    this.name = name;
    this.number = number;
    this.file = file;
    this.spec = spec;
    this.outer = outer;
    checkKeys(spec);
    for (Yaml parameter : spec.part("params").items()) {
      declare(Role.PARAMETER, parameter.get("id"), parameter);
    }
    List<Yaml> sequence = spec.part("seq").items();
    for (int i = 0; i < sequence.size(); i++) {
      Yaml field = sequence.get(i);
      if (field.has("id")) {
        declare(Role.FIELD, field.get("id"), field);
      } else {
        add(new MemberSpec(this, "_unnamed" + i, field, Role.FIELD, field));
      }
    }
    for (Entry instance : spec.part("instances").entries()) {
      Role role = instance.value().has("value") ? Role.VALUE : Role.INSTANCE;
      declare(role, instance.key(), instance.value());
    }
  }

  static void checkKeys(Yaml spec) {
    spec.allowOnly(KEYS, "a type");
    spec.part("meta").allowOnly(META_KEYS, "meta");
  }

  private void declare(Role role, Yaml id, Yaml member) {
    add(new MemberSpec(this, id.name(), id, role, member));
  }

  private void add(MemberSpec member) {
    MemberSpec earlier = members.put(member.name, member);
    if (earlier != null) {
      throw member.id.mistake(Phrases.twice("id", member.name, earlier.id));
    }
  }

  List<MemberSpec> members(Role role) {
    return members.values().stream().filter(member -> member.role == role).toList();
  }

  /** A setting of its {@code meta}, or of that of the nearest type around it that has one. */
  @Nullable Yaml setting(String key) {
    Yaml own = spec.part("meta").find(key);
    return own != null || outer == null ? own : outer.setting(key);
  }

  TypeSpec outermost() {
    return outer == null ? this : outer.outermost();
  }
}
