// IP with no link header, as from a tunnel device.
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet&, Cursor& in) { return ipByVersion(in); }

const Protocol kRaw{"raw", "Raw Packet Data", "Raw", Depth::kHeaders, decode};
// Before 101 was assigned, files carried each system's own number.
const Registration kByLink{kRaw, Table::kLinkType, {101, 12, 14}};

}  // namespace
}  // namespace nightjar
