#pragma once

#include "decode/packet.h"

namespace nightjar {

// The layer of what the capture file says of a packet.
extern const Protocol kFrame;

void addFrameFields(Packet& packet, const Frame& frame, Bytes data);

}  // namespace nightjar
