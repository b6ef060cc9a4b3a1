// Neighbor discovery (RFC 4861), with the DNS servers of router advertisements (RFC 8106).
#include "protocols/network/icmpv6.h"
#include "protocols/network/multicast.h"

namespace nightjar {
namespace {

enum Option : uint32_t {
  kSourceLinkOption = 1,
  kTargetLinkOption = 2,
  kPrefixOption = 3,
  kQuoteOption = 4,
  kMtuOption = 5,
  kNonceOption = 14,
  kRouteOption = 24,
  kDnsServerOption = 25,
};

constexpr auto kOptions =
    std::to_array<ValueName>({{kSourceLinkOption, "Source link-layer address"},
                              {kTargetLinkOption, "Target link-layer address"},
                              {kPrefixOption, "Prefix information"},
                              {kQuoteOption, "Redirected header"},
                              {kMtuOption, "MTU"},
                              {kNonceOption, "Nonce"},
                              {kRouteOption, "Route Information"},
                              {kDnsServerOption, "Recursive DNS Server"},
                              {31, "DNS Search List Option"}});

const Protocol& kIcmp = icmpv6();

const Field kHopLimit{kIcmp, "icmpv6.nd.ra.cur_hop_limit", "Current Hop Limit"};
const Field kRouterFlags{kIcmp, "icmpv6.nd.ra.flag", "Flags", Kind::kInteger, kHex2};
const Field kManaged{kIcmp, "icmpv6.nd.ra.flag.m", "Managed Configuration", Kind::kFlag};
const Field kOther{kIcmp, "icmpv6.nd.ra.flag.o", "Other Configuration", Kind::kFlag};
const Field kPreference{kIcmp, "icmpv6.nd.ra.flag.prf", "Router Preference"};
const Field kRouterLifetime{kIcmp, "icmpv6.nd.ra.router_lifetime", "Router Lifetime (s)"};
const Field kReachableTime{kIcmp, "icmpv6.nd.ra.reachable_time", "Reachable Time (ms)"};
const Field kRetransmitTime{kIcmp, "icmpv6.nd.ra.retrans_timer", "Retransmission Timer (ms)"};
const Field kSolicitedTarget{kIcmp, "icmpv6.nd.ns.target_address", "Target Address", Kind::kIpv6};
const Field kNeighborFlags{kIcmp, "icmpv6.nd.na.flag", "Flags", Kind::kInteger, kHex8};
const Field kIsRouter{kIcmp, "icmpv6.nd.na.flag.r", "Router", Kind::kFlag};
const Field kSolicited{kIcmp, "icmpv6.nd.na.flag.s", "Solicited", Kind::kFlag};
const Field kOverride{kIcmp, "icmpv6.nd.na.flag.o", "Override", Kind::kFlag};
const Field kAdvertisedTarget{kIcmp, "icmpv6.nd.na.target_address", "Target Address", Kind::kIpv6};
const Field kRedirectTarget{kIcmp, "icmpv6.nd.rd.target_address", "Target Address", Kind::kIpv6};
const Field kRedirected{kIcmp, "icmpv6.rd.na.destination_address", "Destination Address",
                        Kind::kIpv6};

const Field kOptionType{kIcmp, "icmpv6.opt.type", "Option", Kind::kInteger, {.names = kOptions}};
const Field kOptionLength{kIcmp, "icmpv6.opt.length", "Length (8 bytes)"};
const Field kLink{kIcmp, "icmpv6.opt.linkaddr", "Link-Layer Address", Kind::kMac};
const Field kSourceLink{kIcmp, "icmpv6.opt.src_linkaddr", "Source Link-Layer Address", Kind::kMac,
                        kHidden};
const Field kTargetLink{kIcmp, "icmpv6.opt.target_linkaddr", "Target Link-Layer Address",
                        Kind::kMac, kHidden};
const Field kPrefixLength{kIcmp, "icmpv6.opt.prefix.length", "Prefix Length"};
const Field kOnLink{kIcmp, "icmpv6.opt.prefix.flag.l", "On-Link", Kind::kFlag};
const Field kAutonomous{kIcmp, "icmpv6.opt.prefix.flag.a", "Autonomous Configuration", Kind::kFlag};
const Field kValidLifetime{kIcmp, "icmpv6.opt.prefix.valid_lifetime", "Valid Lifetime (s)"};
const Field kPreferredLifetime{kIcmp, "icmpv6.opt.prefix.preferred_lifetime",
                               "Preferred Lifetime (s)"};
const Field kPrefix{kIcmp, "icmpv6.opt.prefix", "Prefix", Kind::kIpv6};
const Field kMtu{kIcmp, "icmpv6.opt.mtu", "MTU"};
const Field kNonce{kIcmp, "icmpv6.opt.nonce", "Nonce", Kind::kHex};
const Field kDnsLifetime{kIcmp, "icmpv6.opt.rdnss.lifetime", "Lifetime (s)"};
const Field kDnsServer{kIcmp, "icmpv6.opt.rdnss", "DNS Server", Kind::kIpv6};

void readRouterAdvertisement(Packet& packet, Cursor& in) {
  packet.add(kHopLimit, in.u8());
  const Number flags = in.u8();
  packet.add(kRouterFlags, flags);
  {
    const Packet::Nested nested(packet);
    packet.add(kManaged, flags.bits(0x80));
    packet.add(kOther, flags.bits(0x40));
    packet.add(kPreference, flags.bits(0x18));
  }
  packet.add(kRouterLifetime, in.u16());
  packet.add(kReachableTime, in.u32());
  packet.add(kRetransmitTime, in.u32());
}

void readTarget(Packet& packet, Cursor& in, const Field& field, std::string_view lead, Text* info) {
  const Slice target = in.take(16);
  packet.add(field, target);
  if (info != nullptr && in.ok()) (*info << lead).address(target.bytes);
}

void readNeighborAdvertisement(Packet& packet, Cursor& in, Text* info) {
  const Number flags = in.u32();
  packet.add(kNeighborFlags, flags);
  {
    const Packet::Nested nested(packet);
    packet.add(kIsRouter, flags.bits(0x80000000));
    packet.add(kSolicited, flags.bits(0x40000000));
    packet.add(kOverride, flags.bits(0x20000000));
  }
  readTarget(packet, in, kAdvertisedTarget, " ", info);
  constexpr std::array<std::string_view, 8> kSpellings{
      "none", "ovr", "sol", "sol, ovr", "rtr", "rtr, ovr", "rtr, sol", "rtr, sol, ovr"};
  if (info != nullptr && in.ok()) *info << " (" << kSpellings[flags.value >> 29] << ")";
}

void readPrefix(Packet& packet, Cursor& in) {
  packet.add(kPrefixLength, in.u8());
  const Number flags = in.u8();
  packet.add(kOnLink, flags.bits(0x80));
  packet.add(kAutonomous, flags.bits(0x40));
  packet.add(kValidLifetime, in.u32());
  packet.add(kPreferredLifetime, in.u32());
  in.skip(4);
  packet.add(kPrefix, in.take(16));
}

// The option leaves out a prefix's last zeros.
void readRoute(Packet& packet, Cursor& in) {
  packet.add(kPrefixLength, in.u8());
  in.skip(5);
  const Slice start = in.take(std::min(in.remaining(), 16U));
  std::array<uint8_t, 16> prefix{};
  std::ranges::copy(start.bytes, prefix.begin());
  if (in.ok()) packet.add(kPrefix, Slice{prefix, start.range});
}

void readOption(Packet& packet, Cursor& in, uint32_t option, Text* info) {
  switch (option) {
    case kSourceLinkOption:
    case kTargetLinkOption: {
      if (in.remaining() != 6) return;
      const Slice address = in.take(6);
      const bool source = option == kSourceLinkOption;
      packet.add(kLink, address);
      packet.add(source ? kSourceLink : kTargetLink, address);
      if (info != nullptr && in.ok())
        (*info << (source ? " from " : " is at ")).address(address.bytes);
      return;
    }
    case kPrefixOption:
      return readPrefix(packet, in);
    case kRouteOption:
      return readRoute(packet, in);
    case kMtuOption:
      in.skip(2);
      return packet.add(kMtu, in.u32());
    case kNonceOption:
      return packet.add(kNonce, in.rest());
    case kDnsServerOption:
      in.skip(2);
      packet.add(kDnsLifetime, in.u32());
      return readAddressList(packet, in, kDnsServer, in.remaining() / 16);
    default:
      return;
  }
}

}  // namespace

bool readNeighborDiscovery(Packet& packet, Cursor& in, uint32_t type, Text* info) {
  if (type == kRouterAdvertisement) {
    readRouterAdvertisement(packet, in);
  } else if (type == kNeighborAdvertisement) {
    readNeighborAdvertisement(packet, in, info);
  } else {
    in.skip(4);
  }
  if (type == kNeighborSolicitation) readTarget(packet, in, kSolicitedTarget, " for ", info);
  if (type == kNeighborRedirect) {
    packet.add(kRedirectTarget, in.take(16));
    packet.add(kRedirected, in.take(16));
  }
  std::optional<Cursor> quote;
  while (in.ok() && in.remaining() > 0) {
    const Number option = in.u8();
    const Number length = in.u8();
    packet.add(kOptionType, option);
    const Packet::Nested nested(packet);
    packet.add(kOptionLength, length);
    if (length.value == 0) in.reject();
    Cursor value = in.split(length.value * 8 - 2);
    if (option.value == kQuoteOption) {
      value.skip(6);
      quote = value;
    } else {
      readOption(packet, value, option.value, info);
      packet.check(value);
    }
  }
  if (!quote || in.malformed()) return false;
  in = *quote;
  return true;
}

}  // namespace nightjar
