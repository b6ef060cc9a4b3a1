// The parts of a compiled filter that are true or false.
#pragma once

#include "filter/operands.h"

namespace re2 {
class RE2;
}

namespace nightjar::filter {

class Condition {
 public:
  virtual ~Condition() = default;

  // For the current packet.
  virtual bool holds() = 0;
};

using ConditionPtr = std::unique_ptr<Condition>;

// How many of an operand's values must pass a test. Neither holds if it has no value.
enum class Quantifier : uint8_t { kAny, kAll };

// The values from one literal through another.
struct Interval {
  Literal from;
  Literal through;
};

ConditionPtr present(const Slot& slot);
ConditionPtr hasValue(OperandPtr operand);
ConditionPtr nonZero(OperandPtr operand);

// `relation` is an equality or an ordering. Of a subnet, every address counts as equal.
ConditionPtr compared(Quantifier quantifier, Symbol relation, OperandPtr left, Literal right);
// The quantifier covers all pairs.
ConditionPtr compared(Quantifier quantifier, Symbol relation, OperandPtr left, OperandPtr right);
ConditionPtr containing(Quantifier quantifier, OperandPtr whole, OperandPtr part);
ConditionPtr matching(Quantifier quantifier, OperandPtr text, std::unique_ptr<re2::RE2> pattern);

// The members of a set. One that depends on the packet has a second operand if it is an interval.
struct Members {
  std::vector<Interval> constant;
  std::vector<std::pair<OperandPtr, OperandPtr>> varying;
};

// Tests that values are in the set or, unless `inside`, that they are not.
ConditionPtr member(Quantifier quantifier, bool inside, OperandPtr operand, Members members);

ConditionPtr negation(ConditionPtr condition);
// `sign` is "and", "or" or "xor".
ConditionPtr logic(Symbol sign, std::vector<ConditionPtr> conditions);

}  // namespace nightjar::filter
