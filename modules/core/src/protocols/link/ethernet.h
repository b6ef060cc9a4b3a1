#pragma once

#include "decode/packet.h"

namespace nightjar {

extern const Protocol kEthernet;

// "vlan.trailer", which Ethernet reports for a tagged frame.
extern const Field kVlanTrailer;

// Reads the two bytes that are an ethertype or, in IEEE 802.3, the payload's length.
const Protocol* readTypeOrLength(Packet& packet, Cursor& in, const Field& type_field,
                                 const Field& length_field);

}  // namespace nightjar
