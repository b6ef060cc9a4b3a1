#pragma once

#include "decode/field.h"

namespace nightjar::filter {

bool equalIgnoringCase(std::string_view a, std::string_view b);

// Also knows the names of older and newer Wiresharks. Null if there is no such field.
const Field* findField(std::string_view name);

// Such as "port", which people type here by mistake.
bool isCaptureFilterWord(std::string_view word);

// Throws the Mistake of using `name`, a view into the filter, as a field.
[[noreturn]] void refuseField(std::string_view name);

}  // namespace nightjar::filter
