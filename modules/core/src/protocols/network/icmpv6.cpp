// ICMPv6 (RFC 4443) and multicast listener discovery (RFC 2710, 3810).
#include "protocols/network/icmpv6.h"

#include "protocols/datagram_parts.h"
#include "protocols/network/echo.h"
#include "protocols/network/multicast.h"

namespace nightjar {
namespace {

enum Type : uint32_t {
  kUnreachable = 1,
  kTooBig = 2,
  kTimeExceeded = 3,
  kParameterProblem = 4,
  kEchoRequest = 128,
  kEchoReply = 129,
  kListenerQuery = 130,
  kListenerReport = 131,
  kListenerDone = 132,
  kListenerReport2 = 143,
};

constexpr uint16_t kIpProtocol = 58;
// After the checksum.
constexpr uint32_t kShortestQuery2 = 24;

constexpr auto kTypes =
    std::to_array<ValueName>({{kUnreachable, "Destination Unreachable"},
                              {kTooBig, "Packet Too Big"},
                              {kTimeExceeded, "Time Exceeded"},
                              {kParameterProblem, "Parameter Problem"},
                              {kEchoRequest, "Echo (ping) request"},
                              {kEchoReply, "Echo (ping) reply"},
                              {kListenerQuery, "Multicast Listener Query"},
                              {kListenerReport, "Multicast Listener Report"},
                              {kListenerDone, "Multicast Listener Done"},
                              {kRouterSolicitation, "Router Solicitation"},
                              {kRouterAdvertisement, "Router Advertisement"},
                              {kNeighborSolicitation, "Neighbor Solicitation"},
                              {kNeighborAdvertisement, "Neighbor Advertisement"},
                              {kNeighborRedirect, "Redirect"},
                              {kListenerReport2, "Multicast Listener Report Message v2"},
                              {155, "RPL Control"}});

// By type and code, a byte each.
constexpr auto kReasons =
    std::to_array<ValueName>({{0x0100, "no route to destination"},
                              {0x0101, "Administratively prohibited"},
                              {0x0102, "Beyond scope of source address"},
                              {0x0103, "Address unreachable"},
                              {0x0104, "Port unreachable"},
                              {0x0105, "Source address failed ingress/egress policy"},
                              {0x0106, "Reject route to destination"},
                              {0x0300, "hop limit exceeded in transit"},
                              {0x0301, "fragment reassembly time exceeded"},
                              {0x0400, "erroneous header field encountered"},
                              {0x0401, "unrecognized Next Header type encountered"},
                              {0x0402, "unrecognized IPv6 option encountered"}});
constexpr auto kRecordTypes = std::to_array<ValueName>({{1, "Include"},
                                                        {2, "Exclude"},
                                                        {3, "Changed to include"},
                                                        {4, "Changed to exclude"},
                                                        {5, "Allow new sources"},
                                                        {6, "Block old sources"}});

const Protocol& kIcmp = icmpv6();
const Registration kByNumber{kIcmp, Table::kIpProtocol, {kIpProtocol}};

const Field kType{
    kIcmp, "icmpv6.type", "Type", Kind::kInteger, {.names = kTypes, .show = Show::kHeadline}};
const Field kCode{kIcmp, "icmpv6.code", "Code"};
const Field kChecksum{kIcmp, "icmpv6.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kChecksumStatus{kIcmp, "icmpv6.checksum.status", "Checksum Status", Kind::kInteger,
                            kChecksumStatusTraits};
const Field kMtu{kIcmp, "icmpv6.mtu", "MTU"};
const Field kPointer{kIcmp, "icmpv6.pointer", "Pointer"};
const Field kId{kIcmp, "icmpv6.echo.identifier", "Identifier", Kind::kInteger, kHex4};
const Field kSequence{kIcmp, "icmpv6.echo.sequence_number", "Sequence Number"};
const EchoFields kEcho{
    {kIcmp,
     "icmpv6.resp_to",
     "Request in Frame",
     Kind::kInteger,
     {.show = Show::kHidden, .history = true}},
    {kIcmp, "icmpv6.resptime", "Response Time (ms)", Kind::kDecimal, kFromHistory}};
const Field kDelay{kIcmp, "icmpv6.mld.maximum_response_delay", "Maximum Response Delay (ms)"};
const Field kDelayCode{kIcmp, "icmpv6.mld.maximum_response_code", "Maximum Response Code"};
const Field kGroup{kIcmp, "icmpv6.mld.multicast_address", "Multicast Address", Kind::kIpv6};
const Field kQueriedSource{kIcmp, "icmpv6.mld.source_address", "Source Address", Kind::kIpv6};
const GroupRecordFields kRecords{
    {kIcmp, "icmpv6.mldr.nb_mcast_records", "Group Records"},
    {kIcmp, "icmpv6.mldr.mar.record_type", "Record Type", Kind::kInteger, {.names = kRecordTypes}},
    {kIcmp, "icmpv6.mldr.mar.nb_sources", "Sources"},
    {kIcmp, "icmpv6.mldr.mar.multicast_address", "Multicast Address", Kind::kIpv6},
    {kIcmp, "icmpv6.mldr.mar.source_address", "Source Address", Kind::kIpv6}};

const Protocol* startQuote(Packet& packet) {
  packet.startQuote();
  return payloadByEthertype(kEthertypeIpv6);
}

const Protocol* readEcho(Packet& packet, Cursor& in, uint32_t type, Text* info) {
  const Number id = in.u16();
  const Number sequence = in.u16();
  packet.add(kId, id);
  packet.add(kSequence, sequence);
  if (!in.ok()) return nullptr;
  if (info != nullptr) (*info << " id=").hex(id.value, 4) << ", seq=" << sequence.value;
  matchEcho(packet, kEcho, type == kEchoRequest, id.value, sequence.value, info);
  return &kData;
}

void readListenerMessage(Packet& packet, Cursor& in, uint32_t type) {
  const bool second_version = type == kListenerQuery && in.remaining() >= kShortestQuery2;
  packet.add(second_version ? kDelayCode : kDelay, in.u16());
  in.skip(2);
  packet.add(kGroup, in.take(16));
  if (!second_version) return;
  in.skip(2);
  readAddressList(packet, in, kQueriedSource, in.u16().value);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Cursor whole = in;
  const Number type = in.u8();
  const Number code = in.u8();
  packet.add(kType, type);
  packet.add(kCode, code);
  addChecksum(packet, kChecksum, kChecksumStatus, in.u16(), whole, kIpProtocol);
  if (!in.ok()) return nullptr;
  Text* info = packet.summary();
  if (info != nullptr) {
    appendName(*info, kTypes, type.value);
    const std::string_view reason = nameOf(kReasons, type.value << 8 | code.value);
    if (!reason.empty()) *info << " (" << reason << ")";
  }
  if (type.value >= kRouterSolicitation && type.value <= kNeighborRedirect) {
    return readNeighborDiscovery(packet, in, type.value, info) ? startQuote(packet) : nullptr;
  }
  switch (type.value) {
    case kUnreachable:
    case kTimeExceeded:
      in.skip(4);
      return startQuote(packet);
    case kTooBig: {
      const Number mtu = in.u32();
      packet.add(kMtu, mtu);
      if (info != nullptr && in.ok()) *info << ", MTU " << mtu.value;
      return startQuote(packet);
    }
    case kParameterProblem:
      packet.add(kPointer, in.u32());
      return startQuote(packet);
    case kEchoRequest:
    case kEchoReply:
      return readEcho(packet, in, type.value, info);
    case kListenerQuery:
    case kListenerReport:
    case kListenerDone:
      readListenerMessage(packet, in, type.value);
      return nullptr;
    case kListenerReport2:
      readGroupRecords(packet, in, kRecords, info);
      return nullptr;
    default:
      return nullptr;
  }
}

}  // namespace

const Protocol& icmpv6() {
  static const Protocol protocol{"icmpv6", "Internet Control Message Protocol v6", "ICMPv6",
                                 Depth::kHeaders, decode};
  return protocol;
}

}  // namespace nightjar
