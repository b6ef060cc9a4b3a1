// Names of the numbers that several protocols share.
#pragma once

#include <array>

#include "decode/field.h"

namespace nightjar {

inline constexpr auto kEthertypes = std::to_array<ValueName>({{0x0800, "IPv4"},
                                                              {0x0806, "ARP"},
                                                              {0x8035, "RARP"},
                                                              {0x8100, "802.1Q"},
                                                              {0x86dd, "IPv6"},
                                                              {0x8847, "MPLS"},
                                                              {0x8864, "PPPoE"},
                                                              {0x88a8, "802.1ad"},
                                                              {0x88cc, "LLDP"}});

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

}  // namespace nightjar
