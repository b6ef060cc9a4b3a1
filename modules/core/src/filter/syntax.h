#pragma once

#include <optional>
#include <vector>

#include "filter/tokens.h"

namespace nightjar::filter {

// No tree is deeper, which bounds every function that walks one.
inline constexpr uint32_t kDeepest = 200;

// A filter as written. Whether a word is a field or a value is decided later.
struct Node {
  enum class Form : uint8_t {
    // The token is a word, a string or a character.
    kLeaf,
    // The token names the function.
    kCall,
    // The token holds the ranges.
    kSlice,
    kLayers,
    kNegative,
    kArithmetic,
    kSet,
    // In a set, from one value through another.
    kInterval,
    // Values, with a kRelation between each and the next.
    kComparison,
    kRelation,
    // The token is "any" or "all", and the operand a kComparison.
    kQuantified,
    kNot,
    // "and", "or" or "xor" over two or more operands.
    kLogic,
  };

  Form form;
  Token token;
  // All that it covers of the filter.
  std::string_view text = token.text;
  std::vector<Node> operands{};
  uint32_t height = 0;
};

// None if the text is blank. Throws Mistake.
std::optional<Node> parse(std::string_view text);

}  // namespace nightjar::filter
