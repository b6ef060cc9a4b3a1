// BSD loopback: an address family in the byte order of the machine that captured.
#include "decode/packet.h"

namespace nightjar {
namespace {

// The BSDs disagree on IPv6's number.
constexpr auto kFamilies =
    std::to_array<ValueName>({{2, "IPv4"}, {24, "IPv6"}, {28, "IPv6"}, {30, "IPv6"}});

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
    return lookUp(Table::kEthertype, family.value == 2 ? 0x0800 : 0x86dd);
  }
  if (Text* info = packet.summary()) *info << "Address family " << family.value;
  return &kData;
}

}  // namespace
}  // namespace nightjar
