// GRE (RFC 2784, 2890), with RFC 1701's routing and PPTP's version (RFC 2637).
#include "protocols/datagram_parts.h"
#include "protocols/tunnel/erspan.h"

namespace nightjar {
namespace {

enum Flag : uint32_t {
  kHasChecksum = 0x8000,
  kHasRouting = 0x4000,
  kHasKey = 0x2000,
  kHasSequence = 0x1000,
  kHasAck = 0x0080,
};

constexpr uint32_t kErspanType = 0x88be;
constexpr uint32_t kErspan3Type = 0x22eb;
constexpr uint32_t kWccpType = 0x883e;

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kGre{"gre", "Generic Routing Encapsulation", "GRE", Depth::kHeaders, decode};
const Registration kByNumber{kGre, Table::kIpProtocol, {47}};
const Registration kByPort{kGre, Table::kUdpPort, {4754}};

const Field kFlags{kGre, "gre.flags_and_version", "Flags and Version", Kind::kInteger, kHex4};
const Field kChecksumFlag{kGre, "gre.flags.checksum", "Checksum", Kind::kFlag};
const Field kRoutingFlag{kGre, "gre.flags.routing", "Routing", Kind::kFlag};
const Field kKeyFlag{kGre, "gre.flags.key", "Key", Kind::kFlag};
const Field kSequenceFlag{kGre, "gre.flags.sequence_number", "Sequence Number", Kind::kFlag};
const Field kVersion{kGre, "gre.flags.version", "Version"};
const Field kType{kGre,
                  "gre.proto",
                  "Protocol Type",
                  Kind::kInteger,
                  {.hex_digits = 4, .names = kEthertypes, .show = Show::kHeadline}};
const Field kChecksum{kGre, "gre.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kChecksumStatus{kGre, "gre.checksum.status", "Checksum Status", Kind::kInteger,
                            kChecksumStatusTraits};
const Field kKey{kGre, "gre.key", "Key", Kind::kInteger, kHex8};
const Field kPayloadLength{kGre, "gre.key.payload_length", "Payload Length"};
const Field kCallId{kGre, "gre.key.call_id", "Call ID"};
const Field kSequence{kGre, "gre.sequence_number", "Sequence Number"};
const Field kAck{kGre, "gre.ack_number", "Acknowledgment Number"};

void addFlags(Packet& packet, Number flags) {
  packet.add(kFlags, flags);
  const Packet::Nested nested(packet);
  packet.add(kChecksumFlag, flags.bits(kHasChecksum));
  packet.add(kRoutingFlag, flags.bits(kHasRouting));
  packet.add(kKeyFlag, flags.bits(kHasKey));
  packet.add(kSequenceFlag, flags.bits(kHasSequence));
  packet.add(kVersion, flags.bits(0x0007));
}

void skipRouting(Cursor& in) {
  for (uint32_t length = 1; length != 0;) {
    in.skip(3);
    length = in.u8().value;
    in.skip(length);
  }
}

const Protocol* payloadOf(Packet& packet, Cursor& in, Number flags, uint32_t type) {
  if (type == kErspanType && !flags.has(kHasSequence)) return readBareErspan(packet, in);
  if (type == kErspanType || type == kErspan3Type) return &kErspan;
  if (type != kWccpType) return payloadByEthertype(type);
  // Version 2 puts a word before the IP header.
  if (Cursor(in).u8().bits(0xf0).value != 4) in.skip(4);
  return payloadByEthertype(kEthertypeIpv4);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Cursor whole = in;
  const Number flags = in.u16();
  const Number type = in.u16();
  addFlags(packet, flags);
  packet.add(kType, type);
  if (flags.has(kHasChecksum | kHasRouting)) {
    addChecksum(packet, kChecksum, kChecksumStatus, in.u16(), whole);
    in.skip(2);
  }
  const bool pptp = type.value == kEthertypePpp && flags.has(0x0007);
  if (flags.has(kHasKey) && pptp) {
    packet.add(kPayloadLength, in.u16());
    packet.add(kCallId, in.u16());
  } else if (flags.has(kHasKey)) {
    packet.add(kKey, in.u32());
  }
  if (flags.has(kHasSequence)) packet.add(kSequence, in.u32());
  if (flags.has(kHasAck) && pptp) packet.add(kAck, in.u32());
  if (flags.has(kHasRouting)) skipRouting(in);
  if (!in.ok()) return nullptr;
  if (Text* info = packet.summary()) {
    type.value == 0 ? *info << "Keep-alive"
                    : appendName(*info << "Encapsulated ", kEthertypes, type.value);
  }
  return in.remaining() > 0 ? payloadOf(packet, in, flags, type.value) : nullptr;
}

}  // namespace
}  // namespace nightjar
