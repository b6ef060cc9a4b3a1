// What IPv4 and IPv6 fragments have in common.
#pragma once

#include "decode/packet.h"

namespace nightjar {

// The fields that list the frames of an assembly.
struct AssemblyFields {
  const Field& count;
  const Field& frame;
  const Field& length;

  void add(Packet& packet, const Assembly& assembly) const;
};

struct FragmentPlace {
  // Tells datagrams between the same addresses apart.
  uint64_t datagram = 0;
  uint32_t offset = 0;
  bool more = false;
};

// Whether `in`, an IP packet's payload, now holds the start of a datagram to decode. After the
// fragment that completes one, it covers the whole datagram.
bool startsDatagram(Packet& packet, Cursor& in, const FragmentPlace& place,
                    const AssemblyFields& fields);

}  // namespace nightjar
