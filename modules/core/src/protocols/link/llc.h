#pragma once

#include "decode/protocol.h"

namespace nightjar {

extern const Protocol kLlc;

}  // namespace nightjar
