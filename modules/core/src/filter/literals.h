// The values written in a filter. What one means depends on what it is compared with.
#pragma once

#include <string>

#include "filter/field_names.h"
#include "filter/tokens.h"
#include "filter/value.h"

namespace nightjar::filter {

struct Literal {
  Wide number = 0;
  std::string bytes{};
  // Of a subnet, `bytes` is the first address and this the last.
  std::string last_address{};

  Value first() const { return {number, asBytes(bytes)}; }
  Value last() const { return {number, asBytes(last_address.empty() ? bytes : last_address)}; }
};

// These throw Mistake.
Literal readLiteral(const Token& token, const Type& type, const Scope& scope);
// What stands between the quotes of a string or character, with escapes resolved.
std::string unquote(const Token& token);

}  // namespace nightjar::filter
