package org.nightjar.engine.kaitai;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.nightjar.engine.kaitai.Code.Typed;
import org.nightjar.engine.kaitai.MemberSpec.Case;
import org.nightjar.engine.kaitai.ValueType.Kind;
import org.nightjar.proto.kaitai.Expression.Operation;

/** Works out the types of members and of {@code _parent}, each once and when it is first needed. */
final class TypeInference {
  private final NameLookup names;
  private final Function<Scope, Typed> compiler;
  private final Code code;
  private final Map<MemberSpec, Typed> values = new HashMap<>();
  private final Map<MemberSpec, ValueType> items = new HashMap<>();
  private final Map<TypeSpec, ValueType> parents = new HashMap<>();

  /** The instances being compiled, each with the {@code hops} at its start. */
  private final Map<MemberSpec, Integer> underWay = new HashMap<>();

  /** How often the chain of those instances has gone from one object to another. */
  private int hops;

  TypeInference(NameLookup names, Function<Scope, Typed> compiler, Code code) {
    this.names = names;
    this.compiler = compiler;
    this.code = code;
  }

  /** Of a member that an expression of the same object names. */
  ValueType ofOwn(MemberSpec member, Scope scope) {
    if (underWay.getOrDefault(member, -1) == hops) {
      throw scope.mistake(member.name + " depends on itself");
    }
    member.referenced = true;
    return of(member);
  }

  /** Of members of one name that an expression reaches through some object. */
  ValueType ofOthers(List<MemberSpec> members) {
    hops++;
    List<ValueType> types = new ArrayList<>();
    for (MemberSpec member : members) {
      member.referenced = true;
      types.add(of(member));
    }
    hops--;
    return ValueType.union(types);
  }

  ValueType of(MemberSpec member) {
    return switch (member.role) {
      case PARAMETER -> {
        Yaml type = member.spec.part("type");
        yield names.valueType(
            type.text().replace(" ", ""), names.enumeration(member), member.owner, type);
      }
      // Such as one that adds to its value in the previous object.
      case VALUE -> underWay.containsKey(member) ? ValueType.ANY : value(member).type();
      case FIELD, INSTANCE -> member.repeats() ? ofItem(member).array() : ofItem(member);
    };
  }

  /** Of one value that is read. */
  ValueType ofItem(MemberSpec member) {
    return items.computeIfAbsent(
        member,
        unused ->
            member.cases.isEmpty()
                ? ValueType.ANY
                : ValueType.union(member.cases.stream().map(one -> of(member, one)).toList()));
  }

  ValueType of(MemberSpec member, Case one) {
    if (one.builtIn() != null) {
      return one.builtIn().valueType(names.enumeration(member));
    }
    return one.type() != null ? ValueType.of(List.of(one.type())) : ValueType.ANY;
  }

  /** The expression of an instance with a value. */
  Typed value(MemberSpec member) {
    Typed value = values.get(member);
    if (value != null) {
      return value;
    }
    Scope scope = Scope.of(member, member.spec.get("value"));
    underWay.put(member, hops);
    value = compiler.apply(scope);
    underWay.remove(member);
    if (value.type().kind() == Kind.REAL) {
      value = code.add(Operation.TO_REAL, ValueType.REAL, value);
    }
    EnumSpec enumeration = names.enumeration(member);
    if (enumeration != null && !enumeration.equals(value.type().enumeration())) {
      value =
          code.add(
              Code.of(Operation.TO_ENUM, scope.require(value, Kind.INTEGER, "an enum"))
                  .setEnumeration(enumeration.number),
              ValueType.of(enumeration, value.type()));
    }
    values.put(member, value);
    return value;
  }

  /** The types that read any of an object's types. */
  ValueType parentOf(ValueType object) {
    List<ValueType> all = new ArrayList<>();
    for (TypeSpec type : object.types()) {
      all.add(parentOf(type));
    }
    return all.isEmpty() ? ValueType.OBJECT : ValueType.union(all);
  }

  private ValueType parentOf(TypeSpec type) {
    ValueType known = parents.putIfAbsent(type, ValueType.OBJECT);
    if (known != null) {
      return known;
    }
    hops++;
    List<ValueType> all = new ArrayList<>();
    for (MemberSpec use : type.uses) {
      Yaml parent = use.spec.find("parent");
      ValueType given =
          parent == null
              ? ValueType.of(List.of(use.owner))
              : compiler.apply(Scope.of(use, parent)).type();
      if (given.may(Kind.OBJECT)) {
        all.add(ValueType.of(given.types()));
      }
    }
    hops--;
    ValueType parent = all.isEmpty() ? ValueType.OBJECT : ValueType.union(all);
    parents.put(type, parent);
    return parent;
  }
}
