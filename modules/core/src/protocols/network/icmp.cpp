// ICMP (RFC 792), with router discovery (RFC 1256) and the MPLS labels of traceroutes (RFC 4950).
#include "protocols/datagram_parts.h"
#include "protocols/network/echo.h"

namespace nightjar {
namespace {

enum Type : uint32_t {
  kEchoReply = 0,
  kUnreachable = 3,
  kSourceQuench = 4,
  kRedirect = 5,
  kEchoRequest = 8,
  kRouterAdvertisement = 9,
  kTimeExceeded = 11,
  kParameterProblem = 12,
  kTimestampRequest = 13,
  kTimestampReply = 14,
  kInformationRequest = 15,
  kInformationReply = 16,
  kMaskRequest = 17,
  kMaskReply = 18,
};

constexpr uint32_t kFragmentationNeeded = 4;
// Routers older than RFC 4884 put extensions here without saying so.
constexpr uint32_t kUsualQuoteSize = 128;
constexpr uint32_t kMplsStackObject = 0x0101;
constexpr int64_t kSecond = 1'000'000'000;

constexpr auto kTypes = std::to_array<ValueName>({{kEchoReply, "Echo (ping) reply"},
                                                  {kUnreachable, "Destination unreachable"},
                                                  {kSourceQuench, "Source quench (flow control)"},
                                                  {kRedirect, "Redirect"},
                                                  {kEchoRequest, "Echo (ping) request"},
                                                  {kRouterAdvertisement, "Router advertisement"},
                                                  {10, "Router solicitation"},
                                                  {kTimeExceeded, "Time-to-live exceeded"},
                                                  {kParameterProblem, "Parameter problem"},
                                                  {kTimestampRequest, "Timestamp request"},
                                                  {kTimestampReply, "Timestamp reply"},
                                                  {kInformationRequest, "Information request"},
                                                  {kInformationReply, "Information reply"},
                                                  {kMaskRequest, "Address mask request"},
                                                  {kMaskReply, "Address mask reply"}});

// By type and code, a byte each.
constexpr auto kReasons =
    std::to_array<ValueName>({{0x0300, "Network unreachable"},
                              {0x0301, "Host unreachable"},
                              {0x0302, "Protocol unreachable"},
                              {0x0303, "Port unreachable"},
                              {0x0304, "Fragmentation needed"},
                              {0x0305, "Source route failed"},
                              {0x0306, "Destination network unknown"},
                              {0x0307, "Destination host unknown"},
                              {0x0309, "Network administratively prohibited"},
                              {0x030a, "Host administratively prohibited"},
                              {0x030d, "Communication administratively filtered"},
                              {0x0500, "Redirect for network"},
                              {0x0501, "Redirect for host"},
                              {0x0b00, "Time to live exceeded in transit"},
                              {0x0b01, "Fragment reassembly time exceeded"},
                              {0x0c00, "Pointer indicates the error"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kIcmp{"icmp", "Internet Control Message Protocol", "ICMP", Depth::kHeaders, decode};
const Registration kByNumber{kIcmp, Table::kIpProtocol, {1}};

const Field kType{
    kIcmp, "icmp.type", "Type", Kind::kInteger, {.names = kTypes, .show = Show::kHeadline}};
const Field kCode{kIcmp, "icmp.code", "Code"};
const Field kChecksum{kIcmp, "icmp.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kChecksumStatus{kIcmp, "icmp.checksum.status", "Checksum Status", Kind::kInteger,
                            kChecksumStatusTraits};
const Field kId{kIcmp, "icmp.ident", "Identifier"};
const Field kIdSwapped{kIcmp, "icmp.ident_le", "Identifier (Little-Endian)"};
const Field kSequence{kIcmp, "icmp.seq", "Sequence Number"};
const Field kSequenceSwapped{kIcmp, "icmp.seq_le", "Sequence Number (Little-Endian)"};
const EchoFields kEcho{
    {kIcmp,
     "icmp.resp_to",
     "Request in Frame",
     Kind::kInteger,
     {.show = Show::kHidden, .history = true}},
    {kIcmp, "icmp.resptime", "Response Time (ms)", Kind::kDecimal, kFromHistory}};
const Field kDataTime{kIcmp, "icmp.data_time", "Timestamp in Data", Kind::kDate};
const Field kDataAge{kIcmp, "icmp.data_time_relative", "Time Since Timestamp", Kind::kDuration};
const Field kOriginate{kIcmp, "icmp.originate_timestamp", "Originate Timestamp (ms)"};
const Field kReceive{kIcmp, "icmp.receive_timestamp", "Receive Timestamp (ms)"};
const Field kTransmit{kIcmp, "icmp.transmit_timestamp", "Transmit Timestamp (ms)"};
const Field kMask{kIcmp, "icmp.address_mask", "Address Mask", Kind::kIpv4};
const Field kPointer{kIcmp, "icmp.pointer", "Pointer"};
const Field kQuoteLength{kIcmp, "icmp.length", "Length of the Quote (words)"};
const Field kMtu{kIcmp, "icmp.mtu", "MTU of Next Hop"};
const Field kGateway{kIcmp, "icmp.redir_gw", "Gateway", Kind::kIpv4};
const Field kLifetime{kIcmp, "icmp.lifetime", "Lifetime (s)"};
const Field kRouter{kIcmp, "icmp.router_address", "Router Address", Kind::kIpv4};
const Field kMplsLabel{kIcmp, "icmp.mpls.label", "MPLS Label"};
const Field kMplsTimeToLive{kIcmp, "icmp.mpls.ttl", "Time to Live"};

// Ping starts its data with the time of sending, in its machine's byte order.
void readDataTime(Packet& packet, Cursor& in) {
  const int64_t now = packet.frame().record.time_ns;
  for (const auto read : {&Cursor::u32, &Cursor::le32}) {
    Cursor data = in;
    const int64_t seconds = (data.*read)().value;
    const int64_t microseconds = (data.*read)().value;
    if (!data.ok() || microseconds >= 1'000'000 || std::abs(now / kSecond - seconds) > 3600)
      continue;
    const int64_t sent = seconds * kSecond + microseconds * 1000;
    packet.addNumber(kDataTime, sent, data.since(in.position()));
    packet.addNumber(kDataAge, now - sent);
    in = data;
    return;
  }
}

const Protocol* readQuery(Packet& packet, Cursor& in, uint32_t type, Text* info) {
  Cursor swapped = in;
  const Number id = in.u16();
  const Number sequence = in.u16();
  packet.add(kId, id);
  packet.add(kIdSwapped, swapped.le16());
  packet.add(kSequence, sequence);
  packet.add(kSequenceSwapped, swapped.le16());
  if (!in.ok()) return nullptr;
  if (info != nullptr) (*info << " id=").hex(id.value, 4) << ", seq=" << sequence.value;
  if (type == kEchoRequest || type == kEchoReply) {
    matchEcho(packet, kEcho, type == kEchoRequest, id.value, sequence.value, info);
    readDataTime(packet, in);
    return &kData;
  }
  if (type == kTimestampRequest || type == kTimestampReply) {
    for (const Field* field : {&kOriginate, &kReceive, &kTransmit}) packet.add(*field, in.u32());
  } else if (type == kMaskRequest || type == kMaskReply) {
    packet.add(kMask, in.take(4));
  }
  return nullptr;
}

void readRouters(Packet& packet, Cursor& in) {
  const uint32_t count = in.u8().value;
  const uint32_t entry_size = in.u8().value * 4;
  packet.add(kLifetime, in.u16());
  for (uint32_t i = 0; i < count && in.ok(); ++i) packet.add(kRouter, in.split(entry_size).take(4));
}

// Ends the quote at `in` where extensions follow it.
void readExtensions(Packet& packet, Cursor& in, uint32_t quote_size) {
  Cursor objects = in;
  objects.skip(quote_size);
  const bool intact = Checksum().add(objects.rest().bytes).status() == kGoodChecksum;
  if (objects.u32().bits(0xffff0000).value != 0x2000 || !intact) return;
  in.limit(quote_size);
  while (objects.ok() && objects.remaining() > 0) {
    const uint32_t size = objects.u16().value;
    const uint32_t kind = objects.u16().value;
    for (Cursor stack = objects.split(size - 4);
         kind == kMplsStackObject && stack.captured() >= 4;) {
      const Number entry = stack.u32();
      packet.add(kMplsLabel, entry.bits(0xfffff000));
      const Packet::Nested nested(packet);
      packet.add(kMplsTimeToLive, entry.bits(0xff));
    }
  }
}

const Protocol* readError(Packet& packet, Cursor& in, uint32_t type, uint32_t code, Text* info) {
  if (type == kRedirect) {
    packet.add(kGateway, in.take(4));
  } else {
    const Number pointer = in.u8();
    const Number words = in.u8();
    const Number mtu = in.u16();
    if (type == kParameterProblem) packet.add(kPointer, pointer);
    if (words.value != 0) packet.add(kQuoteLength, words);
    if (type == kUnreachable && code == kFragmentationNeeded) {
      packet.add(kMtu, mtu);
      if (info != nullptr && in.ok()) *info << ", MTU " << mtu.value;
    }
    readExtensions(packet, in, words.value != 0 ? words.value * 4 : kUsualQuoteSize);
  }
  packet.startQuote();
  return payloadByEthertype(kEthertypeIpv4);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Cursor whole = in;
  const Number type = in.u8();
  const Number code = in.u8();
  packet.add(kType, type);
  packet.add(kCode, code);
  addChecksum(packet, kChecksum, kChecksumStatus, in.u16(), whole);
  if (!in.ok()) return nullptr;
  Text* info = packet.summary();
  if (info != nullptr) {
    appendName(*info, kTypes, type.value);
    const std::string_view reason = nameOf(kReasons, type.value << 8 | code.value);
    if (!reason.empty()) *info << " (" << reason << ")";
  }
  switch (type.value) {
    case kUnreachable:
    case kSourceQuench:
    case kRedirect:
    case kTimeExceeded:
    case kParameterProblem:
      return readError(packet, in, type.value, code.value, info);
    case kRouterAdvertisement:
      readRouters(packet, in);
      return nullptr;
    case kEchoReply:
    case kEchoRequest:
    case kTimestampRequest:
    case kTimestampReply:
    case kInformationRequest:
    case kInformationReply:
    case kMaskRequest:
    case kMaskReply:
      return readQuery(packet, in, type.value, info);
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace nightjar
