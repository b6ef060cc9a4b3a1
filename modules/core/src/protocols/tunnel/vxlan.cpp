// VXLAN (RFC 7348), with its extensions for group policy and for other payloads than Ethernet.
#include "protocols/datagram_parts.h"
#include "protocols/link/ethernet.h"

namespace nightjar {
namespace {

constexpr uint32_t kNamesPayload = 0x0400;

enum Payload : uint32_t { kIpv4Payload = 1, kIpv6Payload, kEthernetPayload };

constexpr auto kPayloads = std::to_array<ValueName>(
    {{kIpv4Payload, "IPv4"}, {kIpv6Payload, "IPv6"}, {kEthernetPayload, "Ethernet"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kVxlan{"vxlan", "Virtual Extensible LAN", "VXLAN", Depth::kHeaders, decode};
// 8472 is Linux's default, which Flannel and Cilium keep.
const Registration kByPort{kVxlan, Table::kUdpPort, {4789, 4790, 8472}};

const Field kFlags{kVxlan, "vxlan.flags", "Flags", Kind::kInteger, kHex4};
const Field kPolicyFlag{kVxlan, "vxlan.flag_g", "Group Policy Extension", Kind::kFlag};
const Field kNetworkFlag{kVxlan, "vxlan.flag_i", "Valid Network Identifier", Kind::kFlag};
const Field kPolicy{kVxlan, "vxlan.gbp", "Group Policy ID"};
const Field kPayload{
    kVxlan, "vxlan.next_proto", "Next Protocol", Kind::kInteger, {.names = kPayloads}};
const Field kNetwork{kVxlan, "vxlan.vni", "Network Identifier", Kind::kInteger, kHeadline};

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number flags = in.u16();
  packet.add(kFlags, flags);
  {
    const Packet::Nested nested(packet);
    packet.add(kPolicyFlag, flags.bits(0x8000));
    packet.add(kNetworkFlag, flags.bits(0x0800));
  }
  const Number second = in.u16();
  const Number payload = second.bits(0x00ff);
  const bool named = flags.has(kNamesPayload) && payload.value != 0;
  named ? packet.add(kPayload, payload) : packet.add(kPolicy, second);
  packet.add(kNetwork, in.u24());
  in.skip(1);
  if (!named || payload.value == kEthernetPayload) return &kEthernet;
  return payload.value == kIpv4Payload || payload.value == kIpv6Payload ? ipByVersion(in) : &kData;
}

}  // namespace
}  // namespace nightjar
