// What earlier packets of its connection decide about a QUIC packet.
#pragma once

#include "decode/packet.h"
#include "protocols/application/quic_header.h"

namespace nightjar::quic {

struct Context {
  // From 1; 0 if the connection's start was not seen.
  uint32_t connection = 0;
  // Of the destination ID in a short header.
  uint32_t id_size = 0;
};

struct Initial {
  uint32_t packet_number = 0;
  // Assemblies, or 0: the decrypted frames, and the TLS messages that they complete.
  uint32_t frames = 0;
  uint32_t hello = 0;
};

// These two follow the rule of Packet::recall.
Context recallContext(Packet& packet);
// `bytes` is the whole packet.
Initial recallInitial(Packet& packet, const LongHeader& header, Bytes bytes);

// Remembers what the packets that follow need of a header.
void noteHeader(Packet& packet, const LongHeader& header);

}  // namespace nightjar::quic
