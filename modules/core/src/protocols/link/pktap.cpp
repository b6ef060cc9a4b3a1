// PKTAP, the header that macOS gives packets captured on all interfaces.
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

constexpr uint32_t kShortestHeader = 108;

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kPktap{"pktap", "PKTAP Header", "PKTAP", Depth::kHeaders, decode};
const Registration kByLink{kPktap, Table::kLinkType, {258}};

const Field kLink{kPktap, "pktap.dlt", "Link Type"};
const Field kInterface{kPktap, "pktap.ifname", "Interface", Kind::kString, kHeadline};
const Field kProcessId{kPktap, "pktap.pid", "Process ID"};
const Field kCommand{kPktap, "pktap.cmdname", "Command", Kind::kString, kHeadline};

const Protocol* decode(Packet& packet, Cursor& in) {
  const uint32_t size = in.le32().value;
  if (size < kShortestHeader) in.reject();
  Cursor header = in.split(size - 4);
  header.skip(4);
  const Number link = header.le32();
  packet.add(kLink, link);
  packet.add(kInterface, untilNul(header.take(24)));
  header.skip(16);
  packet.add(kProcessId, header.le32());
  packet.add(kCommand, untilNul(header.take(20)));
  const Protocol* next = lookUp(Table::kLinkType, link.value);
  return next != nullptr ? next : &kData;
}

}  // namespace
}  // namespace nightjar
