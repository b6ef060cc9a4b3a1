// The headers that libpcap gives packets captured on Linux's "any" device.
#include "protocols/datagram_parts.h"
#include "protocols/link/ethernet.h"
#include "protocols/link/llc.h"

namespace nightjar {
namespace {

constexpr uint16_t kVersion1Link = 113;
constexpr uint16_t kVersion2Link = 276;
constexpr uint16_t kRadiotapLink = 127;

enum Device : uint32_t {
  kEthernetDevice = 1,
  kLoopbackDevice = 772,
  kGreDevice = 778,
  kRadiotapDevice = 803,
  kNetlinkDevice = 824,
};

// Protocol numbers below the smallest ethertype are Linux's own.
enum LinuxType : uint32_t { kWholeEthernet = 3, kLlcFrame = 4, kSmallestEthertype = 1537 };

constexpr auto kPacketTypes = std::to_array<ValueName>({{0, "Unicast to us"},
                                                        {1, "Broadcast"},
                                                        {2, "Multicast"},
                                                        {3, "Unicast to another host"},
                                                        {4, "Sent by us"}});
constexpr auto kDevices = std::to_array<ValueName>({{kEthernetDevice, "Ethernet"},
                                                    {32, "InfiniBand"},
                                                    {512, "PPP"},
                                                    {768, "IPIP tunnel"},
                                                    {kLoopbackDevice, "Loopback"},
                                                    {kGreDevice, "GRE over IP"},
                                                    {kNetlinkDevice, "Netlink"},
                                                    {0xfffe, "No header"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kCooked{"sll", "Linux Cooked Capture", "SLL", Depth::kHeaders, decode};
const Registration kByLink{kCooked, Table::kLinkType, {kVersion1Link, kVersion2Link}};

const Field kPacketType{kCooked,
                        "sll.pkttype",
                        "Packet Type",
                        Kind::kInteger,
                        {.names = kPacketTypes, .show = Show::kHeadline}};
const Field kInterface{kCooked, "sll.ifindex", "Interface Index"};
const Field kDeviceType{kCooked, "sll.hatype", "Address Type", Kind::kInteger, {.names = kDevices}};
const Field kAddressLength{kCooked, "sll.halen", "Address Length"};
const Field kSourceMac{kCooked, "sll.src.eth", "Source", Kind::kMac};
const Field kSourceIpv4{kCooked, "sll.src.ipv4", "Source", Kind::kIpv4};
const Field kSourceOther{kCooked, "sll.src.other", "Source", Kind::kHex};
const Field kEthertype{kCooked, "sll.etype", "Protocol", Kind::kInteger, kEthertypeTraits};
const Field kGreType{kCooked, "sll.gretype", "Protocol", Kind::kInteger, kEthertypeTraits};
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
  if (device.value == kRadiotapDevice) return lookUp(Table::kLinkType, kRadiotapLink);
  if (type.value >= kSmallestEthertype && device.value == kGreDevice) {
    packet.add(kGreType, type);
    return payloadByEthertype(type.value);
  }
  if (type.value >= kSmallestEthertype && device.value != kNetlinkDevice) {
    packet.add(kEthertype, type);
    return packet.byEthertype(type);
  }
  packet.add(kLinuxType, type);
  if (Text* info = packet.summary()) (*info << "Linux protocol ").hex(type.value, 4);
  if (device.value == kNetlinkDevice) return &kData;
  return type.value == kLlcFrame ? &kLlc : type.value == kWholeEthernet ? &kEthernet : &kData;
}

const Protocol* readVersion1(Packet& packet, Cursor& in) {
  packet.add(kPacketType, in.u16());
  const Number device = in.u16();
  packet.add(kDeviceType, device);
  readSource(packet, in, device, in.u16());
  const Number type = in.u16();
  return in.ok() ? payloadOf(packet, device, type) : nullptr;
}

const Protocol* readVersion2(Packet& packet, Cursor& in) {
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
  return packet.frame().record.link_type == kVersion2Link ? readVersion2(packet, in)
                                                          : readVersion1(packet, in);
}

}  // namespace
}  // namespace nightjar
