#pragma once

#include "files/record.h"

namespace nightjar {

// The values are those of pcapng's packet flags.
enum class Direction : uint8_t { kUnknown = 0, kIn = 1, kOut = 2 };

// By the packet's flags, else its cooked header, else the addresses of its interface.
Direction directionOf(const Record& record, Bytes data);

}  // namespace nightjar
