#pragma once

#include "decode/packet.h"

namespace nightjar {

// Enters an 802.11 frame whose header the capturing driver padded to a multiple of four bytes.
const Protocol* readPaddedWlan(Packet& packet, Cursor& in);

extern const Protocol kWlan;

}  // namespace nightjar
