// Geneve (RFC 8926).
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kGeneve{"geneve", "Generic Network Virtualization Encapsulation", "Geneve",
                       Depth::kHeaders, decode};
const Registration kByPort{kGeneve, Table::kUdpPort, {6081}};

const Field kVersion{kGeneve, "geneve.version", "Version"};
const Field kLength{kGeneve, "geneve.option.length", "Length"};
const Field kFlags{kGeneve, "geneve.flags", "Flags", Kind::kInteger, kHex2};
const Field kControl{kGeneve, "geneve.flags.oam", "Control Packet", Kind::kFlag};
const Field kCritical{kGeneve, "geneve.flags.critical", "Critical Options", Kind::kFlag};
const Field kType{kGeneve, "geneve.proto_type", "Protocol Type", Kind::kInteger, kEthertypeTraits};
const Field kNetwork{kGeneve,
                     "geneve.vni",
                     "Network Identifier",
                     Kind::kInteger,
                     {.hex_digits = 6, .show = Show::kHeadline}};
const Field kOption{kGeneve, "geneve.option", "Option", Kind::kHex};
const Field kOptionClass{kGeneve, "geneve.option.class", "Class", Kind::kInteger, kHex4};
const Field kOptionType{kGeneve, "geneve.option.type", "Type", Kind::kInteger, kHex2};
const Field kOptionData{kGeneve, "geneve.option.unknown.data", "Data", Kind::kHex};

void readOptions(Packet& packet, Cursor in) {
  while (in.ok() && in.remaining() > 0) {
    Cursor whole = in;
    const Number option_class = in.u16();
    const Number type = in.u8();
    const Number words = in.u8().bits(0x1f);
    const Slice data = in.take(words.value * 4);
    if (!packet.check(in)) return;
    packet.add(kOption, whole.take(words.value * 4 + 4));
    const Packet::Nested nested(packet);
    packet.add(kOptionClass, option_class);
    packet.add(kOptionType, type);
    packet.add(kLength, words.as(words.value * 4 + 4));
    packet.add(kOptionData, data);
  }
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number first = in.u8();
  const uint32_t options_size = first.bits(0x3f).value * 4;
  packet.add(kVersion, first.bits(0xc0));
  packet.add(kLength, first.as(options_size));
  const Number flags = in.u8();
  packet.add(kFlags, flags);
  {
    const Packet::Nested nested(packet);
    packet.add(kControl, flags.bits(0x80));
    packet.add(kCritical, flags.bits(0x40));
  }
  const Number type = in.u16();
  packet.add(kType, type);
  packet.add(kNetwork, in.u24());
  in.skip(1);
  const Cursor options = in.split(options_size);
  if (packet.wants(kGeneve)) readOptions(packet, options);
  return payloadByEthertype(type.value);
}

}  // namespace
}  // namespace nightjar
