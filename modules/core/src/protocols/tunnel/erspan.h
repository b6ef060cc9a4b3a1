#pragma once

#include "decode/packet.h"

namespace nightjar {

extern const Protocol kErspan;

// Enters ERSPAN type I, which has no header.
const Protocol* readBareErspan(Packet& packet, const Cursor& in);

}  // namespace nightjar
