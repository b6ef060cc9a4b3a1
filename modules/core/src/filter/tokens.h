#pragma once

#include <cstdint>
#include <string_view>

namespace nightjar::filter {

enum class Symbol : uint8_t {
  kEnd,
  // A field, a function or an unquoted value.
  kWord,
  kString,
  kCharacter,
  // From "[" to "]".
  kRanges,
  // "#" with its number or ranges.
  kLayers,
  kOpen,
  kClose,
  kOpenBrace,
  kCloseBrace,
  kComma,
  kThrough,
  kAny,
  kAll,
  kNot,
  kOr,
  kXor,
  kAnd,
  // Relations.
  kAnyEqual,
  kAllEqual,
  kAnyUnequal,
  kAllUnequal,
  kLess,
  kAtMost,
  kGreater,
  kAtLeast,
  kContains,
  kMatches,
  kIn,
  // Arithmetic.
  kBitAnd,
  kPlus,
  kMinus,
  kTimes,
  kDivide,
  kModulo,
};

constexpr bool isRelation(Symbol symbol) {
  return symbol >= Symbol::kAnyEqual && symbol <= Symbol::kIn;
}

struct Token {
  Symbol symbol;
  // A view into the filter, with any quotes.
  std::string_view text;
};

// Takes the first token off `rest`. Throws Mistake.
Token takeToken(std::string_view& rest);

}  // namespace nightjar::filter
