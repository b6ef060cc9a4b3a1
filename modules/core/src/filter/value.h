#pragma once

#include <bit>

#include "bytes.h"
#include "decode/field.h"

namespace nightjar::filter {

// Holds signed and unsigned fields alike, and either in billionths.
__extension__ using Wide = __int128;

// How many of a fraction's units make 1.
inline constexpr int64_t kWhole = 1'000'000'000;

enum class Sort : uint8_t {
  kInteger,
  // Times, durations and decimals.
  kFraction,
  // Never a NaN.
  kReal,
  kAddress,
  kBytes,
  kText,
};

// What is known of a value before any packet is seen.
struct Type {
  Sort sort = Sort::kInteger;
  // The field that it comes from, if its values are still written as that field's.
  const Field* field = nullptr;

  bool isNumber() const { return sort <= Sort::kReal; }
  bool is(Kind kind) const { return field != nullptr && field->kind == kind; }
  bool isUnsigned() const { return sort == Sort::kInteger && is(Kind::kUnsigned); }
  // Whole numbers and fractions lie between -2^64 and 2^64.
  bool holds(Wide number) const {
    const Wide bound = (Wide{1} << 64) * (sort == Sort::kFraction ? kWhole : 1);
    return number > -bound && number < bound;
  }
};

// Its Type says which member counts.
struct Value {
  Wide number = 0;
  Bytes bytes{};

  static Value ofReal(double real) { return {std::bit_cast<int64_t>(real + 0.0)}; }
  double real() const { return std::bit_cast<double>(static_cast<int64_t>(number)); }
};

using Values = std::span<const Value>;

// Ways to order values. Each gives a number below, at or above 0.
struct ByNumber {
  static int order(const Value& a, const Value& b) {
    return a.number < b.number ? -1 : a.number > b.number ? 1 : 0;
  }
};

struct ByReal {
  static int order(const Value& a, const Value& b) {
    return a.real() < b.real() ? -1 : a.real() > b.real() ? 1 : 0;
  }
};

struct Alphabetically {
  static int order(const Value& a, const Value& b) {
    return asText(a.bytes).compare(asText(b.bytes));
  }
};

struct ShorterFirst {
  static int order(const Value& a, const Value& b) {
    if (a.bytes.size() != b.bytes.size()) return a.bytes.size() < b.bytes.size() ? -1 : 1;
    return Alphabetically::order(a, b);
  }
};

// Calls `action` with the order that Wireshark gives values of this type.
template <typename Action>
auto withOrderOf(const Type& type, const Action& action) {
  if (type.sort == Sort::kReal) return action(ByReal());
  if (type.isNumber()) return action(ByNumber());
  if (type.sort == Sort::kText) return action(Alphabetically());
  return action(ShorterFirst());
}

}  // namespace nightjar::filter
