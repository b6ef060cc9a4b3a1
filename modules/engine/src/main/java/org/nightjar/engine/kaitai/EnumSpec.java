package org.nightjar.engine.kaitai;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nightjar.engine.kaitai.Yaml.Entry;

/** One of a type's {@code enums}. */
final class EnumSpec {
  final String name;

  /** From 1. */
  final int number;

  final Map<String, BigInteger> values = new LinkedHashMap<>();

  EnumSpec(String name, int number, Yaml spec) {
    this.name = name;
    this.number = number;
    // Kaitai 2 puts the values one level down.
    boolean described = spec.has("values");
    if (described) {
      spec.allowOnly(List.of("type", "values", "doc", "doc-ref"), "an enum");
    }
    Map<Long, Yaml> numbers = new HashMap<>();
    Map<String, Yaml> names = new HashMap<>();
    for (Entry entry : (described ? spec.get("values") : spec).entries()) {
      Yaml id = entry.value();
      if (id.isMap()) {
        id.allowOnly(List.of("id", "doc", "doc-ref"), "an enum's value");
        id = id.get("id");
      }
      BigInteger value = entry.key().number();
      Yaml sameNumber = numbers.put(Literals.bitsOf(value, entry.key()), entry.key());
      if (sameNumber != null) {
        throw entry.key().mistake(Phrases.twice("value", value.toString(), sameNumber));
      }
      Yaml sameName = names.put(id.name(), id);
      if (sameName != null) {
        throw id.mistake(Phrases.twice("name", id.name(), sameName));
      }
      values.put(id.name(), value);
    }
  }
}
