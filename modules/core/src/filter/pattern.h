#pragma once

#include <re2/re2.h>

#include <memory>

#include "filter/tokens.h"

namespace nightjar::filter {

// The expression in the string after "matches". As in Wireshark, it matches bytes and not
// characters, and ignores the case of ASCII letters. Throws Mistake.
std::unique_ptr<RE2> compilePattern(const Token& string);

}  // namespace nightjar::filter
