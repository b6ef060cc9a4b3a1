// Names of the numbers that several protocols share.
#pragma once

#include <array>

#include "decode/field.h"
#include "decode/text.h"

namespace nightjar {

enum Ethertype : uint16_t {
  kEthertypeIpv4 = 0x0800,
  kEthertypeArp = 0x0806,
  kEthertypeBridged = 0x6558,
  kEthertypeReverseArp = 0x8035,
  kEthertypeVlan = 0x8100,
  kEthertypeIpv6 = 0x86dd,
  kEthertypePpp = 0x880b,
  kEthertypeServiceVlan = 0x88a8,
};

inline constexpr auto kEthertypes =
    std::to_array<ValueName>({{kEthertypeIpv4, "IPv4"},
                              {kEthertypeArp, "ARP"},
                              {0x0842, "Wake on LAN"},
                              {0x22eb, "ERSPAN III"},
                              {kEthertypeBridged, "Transparent Ethernet bridging"},
                              {kEthertypeReverseArp, "RARP"},
                              {kEthertypeVlan, "802.1Q Virtual LAN"},
                              {kEthertypeIpv6, "IPv6"},
                              {0x8808, "MAC Control"},
                              {0x8809, "Slow Protocols"},
                              {kEthertypePpp, "PPP"},
                              {0x8847, "MPLS"},
                              {0x8863, "PPPoE Discovery"},
                              {0x8864, "PPPoE Session"},
                              {0x888e, "802.1X Authentication"},
                              {kEthertypeServiceVlan, "802.1ad"},
                              {0x88be, "ERSPAN"},
                              {0x88cc, "LLDP"},
                              {0x88e5, "MACsec"},
                              {0x88f7, "PTP"},
                              {0x9000, "Loopback"}});

inline constexpr auto kIpProtocols = std::to_array<ValueName>({{0, "Hop-by-Hop Options"},
                                                               {1, "ICMP"},
                                                               {2, "IGMP"},
                                                               {4, "IPIP"},
                                                               {6, "TCP"},
                                                               {17, "UDP"},
                                                               {41, "IPv6"},
                                                               {43, "Routing Header"},
                                                               {44, "Fragment Header"},
                                                               {47, "GRE"},
                                                               {50, "ESP"},
                                                               {51, "AH"},
                                                               {58, "ICMPv6"},
                                                               {59, "No Next Header"},
                                                               {60, "Destination Options"},
                                                               {89, "OSPF"},
                                                               {112, "VRRP"},
                                                               {132, "SCTP"}});

inline constexpr Traits kEthertypeTraits{.hex_digits = 4, .names = kEthertypes};
inline constexpr Traits kIpProtocolTraits{.names = kIpProtocols};

// A value's name or, if it has none, "Unknown (value)".
inline Text& appendName(Text& info, std::span<const ValueName> names, uint32_t value) {
  const std::string_view name = nameOf(names, value);
  return name.empty() ? info << "Unknown (" << value << ")" : info << name;
}

}  // namespace nightjar
