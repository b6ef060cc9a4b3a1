#pragma once

#include "decode/packet.h"

namespace nightjar {

// A function, since fields in two files need it while the program starts.
const Protocol& icmpv6();

enum NeighborMessage : uint32_t {
  kRouterSolicitation = 133,
  kRouterAdvertisement,
  kNeighborSolicitation,
  kNeighborAdvertisement,
  kNeighborRedirect,
};

// Reads from after the checksum. Returns whether it left `in` at a quoted packet.
bool readNeighborDiscovery(Packet& packet, Cursor& in, uint32_t type, Text* info);

}  // namespace nightjar
