// Small parts that the protocols below TCP and on UDP share.
#pragma once

#include "decode/checksum.h"
#include "decode/packet.h"
#include "protocols/names.h"

namespace nightjar {

// For bytes that a layer reports but that lie after its payload.
inline constexpr Traits kOutsideLayer{.show = Show::kPayload};

// For layers that borrow Ethernet's numbers. Never null.
inline const Protocol* payloadByEthertype(uint32_t type) {
  const Protocol* protocol = lookUp(Table::kEthertype, type);
  return protocol != nullptr ? protocol : &kData;
}

inline const Protocol* ipByVersion(Cursor in) {
  return payloadByEthertype(in.u8().bits(0xf0).value == 6 ? kEthertypeIpv6 : kEthertypeIpv4);
}

// Reports a checksum over all of `message`, and over the pseudo-header if there is an IP protocol.
// Network cards never fill these in, so unlike TCP's they are always verified.
inline void addChecksum(Packet& packet, const Field& field, const Field& status, Number checksum,
                        const Cursor& message, uint32_t ip_protocol = 0) {
  packet.add(field, checksum);
  if (!packet.wants(status) || !checksum.present()) return;
  Checksum sum;
  const Bytes bytes = message.rest().bytes;
  ip_protocol == 0
      ? sum.add(bytes)
      : sum.addSegment(packet.source().address, packet.destination().address, ip_protocol, bytes);
  const bool whole = !packet.quoted() && message.captured() == message.remaining();
  packet.addNumber(status, whole ? sum.status() : kUnverified);
}

inline bool allZero(Bytes bytes) {
  return std::ranges::all_of(bytes, [](uint8_t byte) { return byte == 0; });
}

// The part before any zero byte.
inline Slice untilNul(const Slice& text) {
  const auto size = static_cast<uint32_t>(std::ranges::find(text.bytes, 0) - text.bytes.begin());
  return {text.bytes.first(size), {text.range.offset, size}};
}

}  // namespace nightjar
