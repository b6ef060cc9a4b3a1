// ERSPAN, in which switches send mirrored frames over GRE (draft-foschiano-erspan).
#include "protocols/tunnel/erspan.h"

#include "protocols/datagram_parts.h"
#include "protocols/link/ethernet.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

}  // namespace

const Protocol kErspan{"erspan", "Encapsulated Remote Switch Packet Analysis", "ERSPAN",
                       Depth::kHeaders, decode};

namespace {

enum Version : uint32_t { kType2 = 1, kType3 = 2 };
enum FrameType : uint32_t { kEthernetFrame = 0, kIpPacket = 2 };

constexpr auto kVersions = std::to_array<ValueName>({{kType2, "Type II"}, {kType3, "Type III"}});

const Field kVersion{kErspan, "erspan.version", "Version", Kind::kInteger, {.names = kVersions}};
const Field kVlan{kErspan, "erspan.vlan", "VLAN"};
const Field kClass{kErspan, "erspan.cos", "Class of Service"};
const Field kTruncated{kErspan, "erspan.truncated", "Truncated"};
const Field kSession{kErspan, "erspan.spanid", "Session ID", Kind::kInteger, kHeadline};
const Field kIndex{kErspan, "erspan.index", "Port Index"};
const Field kTimestamp{kErspan, "erspan.timestamp", "Timestamp"};
const Field kFrameType{kErspan, "erspan.ft", "Frame Type"};
const Field kEgress{kErspan, "erspan.direction", "Egress", Kind::kFlag};

const Protocol* readType3(Packet& packet, Cursor& in) {
  packet.add(kTimestamp, in.u32());
  in.skip(2);
  const Number flags = in.u16();
  const Number frame_type = flags.bits(0x7c00);
  packet.add(kFrameType, frame_type);
  packet.add(kEgress, flags.bits(0x0008));
  if (flags.has(0x0001)) in.skip(8);
  if (frame_type.value == kEthernetFrame) return &kEthernet;
  return frame_type.value == kIpPacket ? ipByVersion(in) : &kData;
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number first = in.u16();
  const Number second = in.u16();
  const Number version = first.bits(0xf000);
  packet.add(kVersion, version);
  packet.add(kVlan, first.bits(0x0fff));
  packet.add(kClass, second.bits(0xe000));
  packet.add(kTruncated, second.bits(0x0400));
  packet.add(kSession, second.bits(0x03ff));
  if (version.value == kType3) return readType3(packet, in);
  if (version.value != kType2) return &kData;
  packet.add(kIndex, in.u32().bits(0xfffff));
  return &kEthernet;
}

}  // namespace

const Protocol* readBareErspan(Packet& packet, const Cursor& in) {
  packet.enter(kErspan, in);
  return &kEthernet;
}

}  // namespace nightjar
