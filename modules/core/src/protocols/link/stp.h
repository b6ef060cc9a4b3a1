#pragma once

#include "decode/protocol.h"

namespace nightjar {

extern const Protocol kStp;

}  // namespace nightjar
