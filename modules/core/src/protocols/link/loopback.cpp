// BSD loopback: an address family in the byte order of the machine that captured.
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

constexpr uint32_t kIpv4Family = 2;
// Linux, Windows and the BSDs disagree on IPv6's number.
constexpr auto kFamilies = std::to_array<ValueName>(
    {{kIpv4Family, "IP"}, {10, "IPv6"}, {23, "IPv6"}, {24, "IPv6"}, {28, "IPv6"}, {30, "IPv6"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kLoopback{"null", "Loopback", "NULL", Depth::kHeaders, decode};
const Registration kByLink{kLoopback, Table::kLinkType, {0, 108}};

const Field kFamily{kLoopback, "null.family", "Family", Kind::kInteger, {.names = kFamilies}};

const Protocol* decode(Packet& packet, Cursor& in) {
  Number family = in.u32();
  if (family.value > 0xffff) family.value = __builtin_bswap32(family.value);
  packet.add(kFamily, family);
  if (!in.ok()) return nullptr;
  if (!nameOf(kFamilies, family.value).empty()) {
    return payloadByEthertype(family.value == kIpv4Family ? kEthertypeIpv4 : kEthertypeIpv6);
  }
  if (Text* info = packet.summary()) *info << "Address family " << family.value;
  return &kData;
}

}  // namespace
}  // namespace nightjar
