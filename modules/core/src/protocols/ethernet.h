#pragma once

#include "decode/packet.h"

namespace nightjar {

extern const Protocol kEthernet;

// The fields that end an Ethernet header, which a VLAN tag has under names of its own.
struct EthernetFields {
  const Field& type;
  const Field& length;
  const Field& trailer;
};

// Reads the two bytes that are an ethertype or, in IEEE 802.3, the payload's length.
// `header_size` counts them too.
const Protocol* readTypeOrLength(Packet& packet, Cursor& in, const EthernetFields& fields,
                                 uint32_t header_size);

}  // namespace nightjar
