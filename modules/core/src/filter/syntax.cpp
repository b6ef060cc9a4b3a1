#include "filter/syntax.h"

#include <algorithm>
#include <utility>

#include "filter/error.h"
#include "filter/field_names.h"

namespace nightjar::filter {
namespace {

using enum Symbol;
using Form = Node::Form;

// How tightly an operator binds.
enum Precedence : uint8_t {
  kNoOperator,
  kEither,
  kExclusive,
  kBoth,
  kRelating,
  kMasking,
  kSum,
  kProduct,
  kSign,
};

Precedence precedenceOf(Symbol symbol) {
  switch (symbol) {
    case kOr:
      return kEither;
    case kXor:
      return kExclusive;
    case kAnd:
      return kBoth;
    case kBitAnd:
      return kMasking;
    case kPlus:
    case kMinus:
      return kSum;
    case kTimes:
    case kDivide:
    case kModulo:
      return kProduct;
    default:
      // After a value, "not" can only start "not in".
      return isRelation(symbol) || symbol == kNot ? kRelating : kNoOperator;
  }
}

std::string_view spanning(std::string_view a, std::string_view b) {
  return {std::min(a.data(), b.data()), std::max(a.data() + a.size(), b.data() + b.size())};
}

[[noreturn]] void refuseNesting(std::string_view place) {
  throw Mistake(place, "The filter nests more than " + std::to_string(kDeepest) +
                           " levels deep; write it flatter.");
}

void adopt(Node& parent, Node&& operand) {
  if (operand.height >= kDeepest) refuseNesting(parent.token.text);
  parent.height = std::max(parent.height, operand.height + 1);
  parent.text = spanning(parent.text, operand.text);
  parent.operands.push_back(std::move(operand));
}

Node over(Form form, const Token& token, Node&& operand) {
  Node node{form, token};
  adopt(node, std::move(operand));
  return node;
}

// NOLINTBEGIN(misc-no-recursion): every cycle passes through `expression`, which counts the depth.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text), next_(takeToken(rest_)) {}

  std::optional<Node> whole() {
    if (next_.symbol == kEnd) return std::nullopt;
    Node node = expression(kEither);
    if (next_.symbol == kClose) throw Mistake(next_.text, "This \")\" closes nothing.");
    if (next_.symbol != kEnd) refuseFollower();
    return node;
  }

 private:
  Token take() {
    last_ = std::exchange(next_, takeToken(rest_));
    return last_;
  }

  bool takeIf(Symbol symbol) {
    if (next_.symbol != symbol) return false;
    take();
    return true;
  }

  // Of operators that bind at least so tightly.
  Node expression(int least) {
    if (++depth_ > kDeepest) refuseNesting(next_.text);
    Node left = prefixed();
    for (Precedence p{}; (p = precedenceOf(next_.symbol)) >= least;) {
      if (p == kRelating) {
        left = comparison(std::move(left));
        continue;
      }
      const Token sign = take();
      const bool continues = left.form == Form::kLogic && left.token.symbol == sign.symbol;
      if (!continues)
        left = over(p < kRelating ? Form::kLogic : Form::kArithmetic, sign, std::move(left));
      adopt(left, expression(p + 1));
    }
    --depth_;
    return left;
  }

  Node comparison(Node&& first) {
    Node node = over(Form::kComparison, next_, std::move(first));
    while (precedenceOf(next_.symbol) == kRelating) {
      const Token relation = take();
      if (relation.symbol == kNot && !takeIf(kIn)) {
        throw Mistake(
            relation.text,
            "After a value, \"not\" needs \"and\" or \"or\" before it, or \"in\" after it.");
      }
      adopt(node, {Form::kRelation, relation});
      adopt(node, last_.symbol == kIn ? set() : expression(kMasking));
    }
    return node;
  }

  Node set() {
    if (!takeIf(kOpenBrace))
      throw Mistake(next_.text, "A set such as {80, 443} must follow \"in\".");
    const Token opening = last_;
    Node node{Form::kSet, opening};
    do {
      Node member = expression(kMasking);
      if (takeIf(kThrough)) {
        member = over(Form::kInterval, last_, std::move(member));
        adopt(member, expression(kMasking));
      }
      adopt(node, std::move(member));
      // Before version 4, spaces alone separated members.
    } while (takeIf(kComma) || next_.symbol == kWord || next_.symbol == kString);
    return closed(std::move(node), opening);
  }

  Node prefixed() {
    const Token first = take();
    switch (first.symbol) {
      case kNot:
        return over(Form::kNot, first, expression(kRelating));
      case kAny:
      case kAll:
        return over(Form::kQuantified, first, expression(kRelating));
      case kMinus:
        return over(Form::kNegative, first, expression(kSign));
      case kPlus:
        return expression(kSign);
      case kOpen:
      case kOpenBrace:
        return suffixed(closed(expression(kEither), first));
      case kWord:
        return suffixed(next_.symbol == kOpen ? call(first) : Node{Form::kLeaf, first});
      case kString:
      case kCharacter:
        return {Form::kLeaf, first};
      case kEnd:
        throw Mistake(first.text, "The filter ends where a field or a value should follow.");
      default:
        throw Mistake(first.text,
                      "A field or a value is missing before " + quoted(first.text) + ".");
    }
  }

  Node suffixed(Node&& node) {
    if (takeIf(kLayers)) node = over(Form::kLayers, last_, std::move(node));
    while (takeIf(kRanges)) node = over(Form::kSlice, last_, std::move(node));
    return std::move(node);
  }

  Node call(const Token& name) {
    Node node{Form::kCall, name};
    const Token opening = take();
    do {
      adopt(node, expression(kMasking));
    } while (takeIf(kComma));
    return closed(std::move(node), opening);
  }

  Node closed(Node&& node, const Token& opening) {
    if (next_.symbol == kEnd) {
      throw Mistake(opening.text, "This " + quoted(opening.text) + " is never closed.");
    }
    if (!takeIf(opening.symbol == kOpen ? kClose : kCloseBrace)) refuseFollower();
    node.text = spanning(node.text, spanning(opening.text, last_.text));
    return std::move(node);
  }

  [[noreturn]] void refuseFollower() const {
    // A capture filter such as "tcp port 80" ends up here.
    for (const Token& token : {last_, next_}) {
      if (isCaptureFilterWord(token.text)) refuseField(token.text);
    }
    throw Mistake(next_.text, quoted(next_.text) + " cannot follow " + quoted(last_.text) +
                                  "; an operator such as == or \"and\" may be missing.");
  }

  std::string_view rest_;
  Token next_;
  Token last_{};
  uint32_t depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::optional<Node> parse(std::string_view text) { return Parser(text).whole(); }

}  // namespace nightjar::filter
