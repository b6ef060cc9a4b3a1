// VLAN tags: IEEE 802.1Q, and the outer tag of IEEE 802.1ad (QinQ).
#include "protocols/datagram_parts.h"
#include "protocols/link/ethernet.h"

namespace nightjar {
namespace {

const Protocol* decodeTag(Packet& packet, Cursor& in);
const Protocol* decodeServiceTag(Packet& packet, Cursor& in);

const Protocol kVlan{"vlan", "802.1Q Virtual LAN", "VLAN", Depth::kHeaders, decodeTag};
const Protocol kService{"ieee8021ad", "IEEE 802.1ad", "802.1ad", Depth::kHeaders, decodeServiceTag};
const Registration kTagByType{kVlan, Table::kEthertype, {kEthertypeVlan, 0x9100}};
const Registration kServiceByType{kService, Table::kEthertype, {kEthertypeServiceVlan}};

const Field kPriority{kVlan, "vlan.priority", "Priority"};
const Field kDropEligible{kVlan, "vlan.dei", "Drop Eligible", Kind::kFlag};
const Field kId{kVlan, "vlan.id", "ID", Kind::kInteger, kHeadline};
const Field kType{kVlan, "vlan.etype", "Type", Kind::kInteger, kEthertypeTraits};
const Field kLength{kVlan, "vlan.len", "Length"};

const Field kServicePriority{kService, "ieee8021ad.priority", "Priority"};
const Field kServiceDropEligible{kService, "ieee8021ad.dei", "Drop Eligible"};
const Field kServiceId{kService, "ieee8021ad.id", "ID", Kind::kInteger, kHeadline};
const Field kServiceType{kService, "ieee8021ah.etype", "Type", Kind::kInteger, kEthertypeTraits};

const Protocol* decodeTag(Packet& packet, Cursor& in) {
  const Number tag = in.u16();
  packet.add(kPriority, tag.bits(0xe000));
  packet.add(kDropEligible, tag.bits(0x1000));
  packet.add(kId, tag.bits(0x0fff));
  return readTypeOrLength(packet, in, kType, kLength);
}

const Protocol* decodeServiceTag(Packet& packet, Cursor& in) {
  const Number tag = in.u16();
  const Number type = in.u16();
  packet.add(kServicePriority, tag.bits(0xe000));
  packet.add(kServiceDropEligible, tag.bits(0x1000));
  packet.add(kServiceId, tag.bits(0x0fff));
  packet.add(kServiceType, type);
  return packet.byEthertype(type);
}

}  // namespace

const Field kVlanTrailer{kVlan, "vlan.trailer", "Trailer", Kind::kHex, kOutsideLayer};

}  // namespace nightjar
