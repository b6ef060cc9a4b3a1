#include "filter/operand_compiler.h"

#include "filter/error.h"
#include "filter/field_names.h"

namespace nightjar::filter {
namespace {

using Form = Node::Form;

constexpr std::array<std::string_view, 9> kFunctions{"len",  "count", "upper", "lower", "string",
                                                     "vals", "abs",   "min",   "max"};

bool comparable(const Type& a, const Type& b) {
  if (a.sort == Sort::kAddress && b.sort == Sort::kAddress) {
    return a.is(b.field->kind) || a.is(Kind::kAddress) || b.is(Kind::kAddress);
  }
  const auto is_mixed = [](const Type& x, const Type& y) {
    return x.sort == Sort::kAddress && y.sort == Sort::kText;
  };
  return a.isNumber() == b.isNumber() && !is_mixed(a, b) && !is_mixed(b, a);
}

void require(bool fits, const Node& node, const Type& type, std::string_view need) {
  if (fits) return;
  throw Mistake(node.text,
                quoted(node.text) + " is " + describe(type) + ", but " + std::string(need) + ".");
}

std::vector<const Node*> operandsOf(const Node& node) {
  std::vector<const Node*> nodes;
  nodes.reserve(node.operands.size());
  for (const Node& operand : node.operands) nodes.push_back(&operand);
  return nodes;
}

// For a part that should have named a field and names none.
[[noreturn]] void refuseConstant(const Node& node, const Scope& scope) {
  const Node* leaf = &node;
  while (!leaf->operands.empty()) leaf = leaf->operands.data();
  const char first = leaf->text[0];
  if (leaf->token.symbol == Symbol::kWord && (first < '0' || first > '9'))
    refuseField(leaf->token.text, scope.catalog);
  throw Mistake(
      node.text,
      quoted(node.text) + " is only a value; compare it with a field, as in ip.addr == 10.0.0.1.");
}

void checkFunction(const Node& call) {
  const std::string_view name = call.token.text;
  if (std::ranges::find(kFunctions, name) == kFunctions.end()) {
    std::string message = "There is no function " + quoted(name) + "; there are";
    for (const std::string_view known : kFunctions) {
      message.append(" ").append(known).append(known == kFunctions.back() ? "." : ",");
    }
    throw Mistake(name, message);
  }
  if (name != "min" && name != "max" && call.operands.size() != 1) {
    throw Mistake(call.text, std::string(name) + "() takes one argument.");
  }
}

}  // namespace

std::string describe(const Type& type) {
  if (type.is(Kind::kMac)) return "a MAC address";
  if (type.is(Kind::kIpv4)) return "an IPv4 address";
  if (type.is(Kind::kIpv6)) return "an IPv6 address";
  if (type.is(Kind::kProtocol)) return "a protocol";
  constexpr std::array kNames{"a whole number",
                              "a time or a fraction",
                              "a floating-point number",
                              "an address",
                              "bytes",
                              "text"};
  return kNames[static_cast<size_t>(type.sort)];
}

const Field* OperandCompiler::fieldOf(const Node& node) const {
  return node.form == Form::kLeaf && node.token.symbol == Symbol::kWord
             ? findField(node.token.text, scope_.catalog)
             : nullptr;
}

bool OperandCompiler::isConstantFor(const Node& node, const Type& type) const {
  const Field* field = fieldOf(node);
  if (field == nullptr) return !varies(node);
  return field->kind == Kind::kProtocol &&
         (type.sort == Sort::kInteger || type.sort == Sort::kText);
}

OperandPtr OperandCompiler::searched(const Node& node) {
  OperandPtr whole = reference(node);
  return whole ? std::move(whole) : operand(node);
}

// NOLINTBEGIN(misc-no-recursion): each call goes one level down a tree of at most kDeepest.
bool OperandCompiler::varies(const Node& node) const {
  for (const Node& operand : node.operands) {
    if (varies(operand)) return true;
  }
  return fieldOf(node) != nullptr;
}

OperandPtr OperandCompiler::operand(const Node& node) {
  if (node.form == Form::kCall) checkFunction(node);
  if (!varies(node)) refuseConstant(node, scope_);
  return compile(node, {Sort::kInteger});
}

OperandPtr OperandCompiler::operandLike(const Node& node, const Type& type) {
  const bool word =
      node.form == Form::kLeaf && fieldOf(node) != nullptr && isConstantFor(node, type);
  OperandPtr result =
      word ? constant(type, readLiteral(node.token, type, scope_)) : compile(node, type);
  require(comparable(result->type, type), node, result->type,
          "the other side is " + describe(type));
  return widened(std::move(result), type);
}

Literal OperandCompiler::evaluate(const Node& node, const Type& type) {
  if (node.form == Form::kLeaf) {
    Literal literal = readLiteral(node.token, type, scope_);
    if (type.is(Kind::kFlag) && literal.number != 0) literal.number = 1;
    return literal;
  }
  const OperandPtr computed = operandLike(node, type);
  const Values values = computed->values();
  if (values.empty()) throw Mistake(node.text, quoted(node.text) + " is too large.");
  if (type.isUnsigned() && values[0].number < 0)
    throw Mistake(node.text, quoted(node.text) + " is below 0, which the other side never is.");
  return {values[0].number, std::string(asText(values[0].bytes))};
}

std::vector<OperandPtr> OperandCompiler::alike(const std::vector<const Node*>& nodes) {
  if (std::ranges::none_of(nodes, [this](const Node* node) { return varies(*node); }))
    refuseConstant(*nodes[0], scope_);
  return alike(nodes, {Sort::kInteger});
}

std::vector<OperandPtr> OperandCompiler::alike(const std::vector<const Node*>& nodes, Type wanted) {
  std::vector<OperandPtr> operands(nodes.size());
  bool typed = false;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!varies(*nodes[i])) continue;
    operands[i] = typed ? operandLike(*nodes[i], wanted) : compile(*nodes[i], wanted);
    if (!typed || (wanted.isNumber() && operands[i]->type.sort > wanted.sort)) {
      wanted = operands[i]->type;
    }
    typed = true;
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!operands[i]) operands[i] = operandLike(*nodes[i], wanted);
    operands[i] = widened(std::move(operands[i]), wanted);
  }
  return operands;
}

OperandPtr OperandCompiler::compile(const Node& node, const Type& wanted) {
  if (OperandPtr field = reference(node)) return withoutPayload(std::move(field));
  switch (node.form) {
    case Form::kLeaf: {
      Literal value = readLiteral(node.token, wanted, scope_);
      if (!value.last_address.empty())
        throw Mistake(node.text, "A subnet can only be compared with a field or be in a set.");
      return constant(wanted, std::move(value));
    }

    case Form::kSlice: {
      OperandPtr whole = operand(node.operands[0]);
      require(!whole->type.isNumber(), node.operands[0], whole->type,
              "only bytes, text and addresses have slices");
      return slice(std::move(whole), parseRanges(node.token.text), store_);
    }
    case Form::kNegative: {
      OperandPtr number = compile(node.operands[0], wanted);
      require(number->type.isNumber(), node.operands[0], number->type,
              "only a number can be negative");
      return negative(std::move(number));
    }
    case Form::kArithmetic:
      return calculation(node, wanted);
    case Form::kCall:
      return call(node, wanted);
    default:
      throw Mistake(node.text,
                    quoted(node.text) + " is true or false, but a value is needed here.");
  }
}

OperandPtr OperandCompiler::reference(const Node& node) {
  if (const Field* field = fieldOf(node)) return valuesOf(*field, store_);
  if (node.form != Form::kLayers) return nullptr;
  const Node& named = node.operands[0];
  const Field* field = fieldOf(named);
  if (field == nullptr) {
    if (!varies(named)) refuseConstant(named, scope_);
    throw Mistake(node.token.text, "A layer can only be chosen right after a field's name.");
  }
  return valuesInLayers(*field, parseRanges(node.token.text), store_);
}

OperandPtr OperandCompiler::calculation(const Node& node, const Type& wanted) {
  const Symbol sign = node.token.symbol;
  std::vector<OperandPtr> sides = alike(operandsOf(node), wanted);
  const Type type = sides[0]->type;
  if (sign == Symbol::kBitAnd) {
    require(type.sort == Sort::kInteger || (!type.isNumber() && type.sort != Sort::kText),
            node.operands[0], type, "& needs whole numbers or bytes");
    if (!type.isNumber()) return maskedBytes(std::move(sides[0]), std::move(sides[1]), store_);
  }
  require(type.isNumber(), node.operands[0], type, "arithmetic needs numbers");
  if ((sign == Symbol::kDivide || sign == Symbol::kModulo) && !varies(node.operands[1]) &&
      std::ranges::count(sides[1]->values(), 0, &Value::number) != 0) {
    throw Mistake(node.operands[1].text, "This divides by zero.");
  }
  return arithmetic(sign, std::move(sides[0]), std::move(sides[1]));
}

OperandPtr OperandCompiler::call(const Node& node, const Type& wanted) {
  checkFunction(node);
  const std::string_view name = node.token.text;
  if (name == "min" || name == "max")
    return extreme(name == "max", alike(operandsOf(node), wanted));
  const Node& given = node.operands[0];
  OperandPtr argument = name == "abs" ? compile(given, wanted) : operand(given);
  const Type type = argument->type;
  if (name == "count") return countOf(std::move(argument));
  if (name == "string") return spelled(std::move(argument), store_);
  if (name == "abs") {
    require(type.isNumber(), given, type, "abs() needs a number");
    return absolute(std::move(argument));
  }
  if (name == "len") {
    require(!type.isNumber(), given, type, "len() needs text or bytes");
    return lengthOf(std::move(argument));
  }
  if (name == "vals") {
    require(type.field != nullptr && !type.field->traits.names.empty(), given, type,
            "vals() needs a field whose numbers have names");
    return valueNames(std::move(argument));
  }
  require(type.sort == Sort::kText || type.sort == Sort::kBytes, given, type,
          std::string(name) + "() needs text");
  return inCase(name == "upper", std::move(argument), store_);
}
// NOLINTEND(misc-no-recursion)

}  // namespace nightjar::filter
