// The headers that libpcap gives packets captured on Linux's "any" device.
#include "decode/packet.h"
#include "protocols/names.h"

namespace nightjar {
namespace {

constexpr uint32_t kEthernetDevice = 1;
constexpr uint32_t kLoopbackDevice = 772;
constexpr uint32_t kGreDevice = 778;
constexpr uint32_t kNetlinkDevice = 824;
// Smaller protocol numbers are Linux's own.
constexpr uint32_t kSmallestEthertype = 1537;

constexpr auto kPacketTypes = std::to_array<ValueName>({{0, "Unicast to us"},
                                                        {1, "Broadcast"},
                                                        {2, "Multicast"},
                                                        {3, "Unicast to another host"},
                                                        {4, "Sent by us"}});

constexpr uint16_t kV1Link = 113;
constexpr uint16_t kV2Link = 276;

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kCooked{"sll", "Linux Cooked Capture", "SLL", Depth::kHeaders, decode};
const Registration kByLink{kCooked, Table::kLinkType, {kV1Link, kV2Link}};

const Field kPacketType{kCooked,
                        "sll.pkttype",
                        "Packet Type",
                        Kind::kInteger,
                        {.names = kPacketTypes, .show = Show::kHeadline}};
const Field kInterface{kCooked, "sll.ifindex", "Interface Index"};
const Field kDeviceType{kCooked, "sll.hatype", "Address Type"};
const Field kAddressLength{kCooked, "sll.halen", "Address Length"};
const Field kSourceMac{kCooked, "sll.src.eth", "Source", Kind::kMac};
const Field kSourceIpv4{kCooked, "sll.src.ipv4", "Source", Kind::kIpv4};
const Field kSourceOther{kCooked, "sll.src.other", "Source", Kind::kHex};
const Field kEthertype{kCooked, "sll.etype", "Protocol", Kind::kInteger, kEthertypeTraits};
const Field kLinuxType{kCooked, "sll.ltype", "Protocol", Kind::kInteger, kHex4};

void readSource(Packet& packet, Cursor& in, Number device, Number length) {
  packet.add(kAddressLength, length);
  const Slice source = in.split(8).take(std::min(length.value, 8U));
  if (length.value == 6 && (device.value == kEthernetDevice || device.value == kLoopbackDevice)) {
    packet.add(kSourceMac, source);
    packet.setAddresses(source.bytes, {});
  } else if (length.value == 4 && device.value == kGreDevice) {
    packet.add(kSourceIpv4, source);
    packet.setAddresses(source.bytes, {});
  } else {
    packet.add(kSourceOther, source);
  }
}

const Protocol* payloadOf(Packet& packet, Number device, Number type) {
  if (type.value >= kSmallestEthertype && device.value != kNetlinkDevice) {
    packet.add(kEthertype, type);
    return packet.byEthertype(type);
  }
  packet.add(kLinuxType, type);
  if (Text* info = packet.summary()) (*info << "Linux protocol ").hex(type.value, 4);
  return &kData;
}

const Protocol* decodeV1(Packet& packet, Cursor& in) {
  packet.add(kPacketType, in.u16());
  const Number device = in.u16();
  packet.add(kDeviceType, device);
  readSource(packet, in, device, in.u16());
  const Number type = in.u16();
  return in.ok() ? payloadOf(packet, device, type) : nullptr;
}

const Protocol* decodeV2(Packet& packet, Cursor& in) {
  const Number type = in.u16();
  in.skip(2);
  packet.add(kInterface, in.u32());
  const Number device = in.u16();
  packet.add(kDeviceType, device);
  packet.add(kPacketType, in.u8());
  readSource(packet, in, device, in.u8());
  return in.ok() ? payloadOf(packet, device, type) : nullptr;
}

const Protocol* decode(Packet& packet, Cursor& in) {
  return packet.frame().record.link_type == kV2Link ? decodeV2(packet, in) : decodeV1(packet, in);
}

}  // namespace
}  // namespace nightjar
