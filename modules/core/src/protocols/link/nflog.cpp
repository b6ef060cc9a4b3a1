// NFLOG, the header of packets that Linux's firewall logs.
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

enum Family : uint32_t { kIpv4Family = 2, kIpv6Family = 10 };
enum Attribute : uint32_t {
  kInDevice = 4,
  kOutDevice = 5,
  kPayload = 9,
  kPrefixAttribute = 10,
  kUser = 11
};

constexpr auto kFamilies = std::to_array<ValueName>({{kIpv4Family, "IPv4"}, {kIpv6Family, "IPv6"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kNflog{"nflog", "Linux Netfilter Log", "NFLOG", Depth::kHeaders, decode};
const Registration kByLink{kNflog, Table::kLinkType, {239}};

const Field kFamily{kNflog, "nflog.family", "Family", Kind::kInteger, {.names = kFamilies}};
const Field kGroup{kNflog, "nflog.res_id", "Group"};
const Field kPrefix{kNflog, "nflog.prefix", "Prefix", Kind::kString, kHeadline};
const Field kIn{kNflog, "nflog.ifindex_indev", "Incoming Interface"};
const Field kOut{kNflog, "nflog.ifindex_outdev", "Outgoing Interface"};
const Field kUserId{kNflog, "nflog.uid", "User ID"};

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number family = in.u8();
  packet.add(kFamily, family);
  in.skip(1);
  packet.add(kGroup, in.u16());
  // Attributes are in the byte order of the machine that captured, and their types are small.
  Cursor first = in;
  first.skip(2);
  const auto read = first.u8().value == 0 ? &Cursor::u16 : &Cursor::le16;
  while (in.ok() && in.remaining() > 0) {
    const uint32_t size = (in.*read)().value;
    const uint32_t attribute = (in.*read)().value;
    if (attribute == kPayload) {
      in.limit(size - 4);
      return nameOf(kFamilies, family.value).empty() ? &kData : ipByVersion(in);
    }
    Cursor value = in.split(size - 4);
    in.skip(std::min((0 - size) % 4, in.remaining()));
    if (attribute == kPrefixAttribute) packet.add(kPrefix, untilNul(value.rest()));
    if (attribute == kInDevice) packet.add(kIn, value.u32());
    if (attribute == kOutDevice) packet.add(kOut, value.u32());
    if (attribute == kUser) packet.add(kUserId, value.u32());
  }
  return nullptr;
}

}  // namespace
}  // namespace nightjar
