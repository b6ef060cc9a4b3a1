// Ethernet II and IEEE 802.3.
#include "protocols/ethernet.h"

#include "protocols/names.h"

namespace nightjar {
namespace {

constexpr uint32_t kLargestLength = 1500;

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kEthernet{"eth", "Ethernet", "Ethernet", Depth::kHeaders, decode};
const Registration kByLink{kEthernet, Table::kLinkType, {1}};

const Field kDestination{kEthernet, "eth.dst", "Destination", Kind::kMac, kHeadline};
const Field kSource{kEthernet, "eth.src", "Source", Kind::kMac, kHeadline};
const Field kAddress{kEthernet, "eth.addr", "Source or Destination", Kind::kMac, kHidden};
const Field kType{kEthernet, "eth.type", "Type", Kind::kInteger, kEthertypeTraits};
const Field kLength{kEthernet, "eth.len", "Length"};

const Protocol* decode(Packet& packet, Cursor& in) {
  const Slice destination = in.take(6);
  const Slice source = in.take(6);
  packet.add(kDestination, destination);
  packet.add(kAddress, destination);
  packet.add(kSource, source);
  packet.add(kAddress, source);
  packet.setAddresses(source.bytes, destination.bytes);
  return readTypeOrLength(packet, in, kType, kLength);
}

}  // namespace

const Protocol* readTypeOrLength(Packet& packet, Cursor& in, const Field& type_field,
                                 const Field& length_field) {
  const Number type = in.u16();
  if (type.value > kLargestLength || type.value == 0) {
    packet.add(type_field, type);
    return packet.byEthertype(type);
  }
  packet.add(length_field, type);
  in.limit(type.value);
  if (Text* info = packet.summary()) *info << "IEEE 802.3 Len=" << type.value;
  return &kData;
}

}  // namespace nightjar
