// IP with no link header, as from a tunnel device.
#include "decode/packet.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet&, Cursor& in) {
  const uint32_t version = Cursor(in).u8().bits(0xf0).value;
  return lookUp(Table::kEthertype, version == 6 ? 0x86dd : 0x0800);
}

const Protocol kRaw{"raw", "Raw Packet Data", "Raw", Depth::kHeaders, decode};
// Before 101 was assigned, files carried each system's own number.
const Registration kByLink{kRaw, Table::kLinkType, {101, 12, 14}};

}  // namespace
}  // namespace nightjar
