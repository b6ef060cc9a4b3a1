// ICMP (RFC 792).
#include "decode/packet.h"

namespace nightjar {
namespace {

enum Type : uint32_t {
  kEchoReply = 0,
  kUnreachable = 3,
  kSourceQuench = 4,
  kRedirect = 5,
  kEchoRequest = 8,
  kTimeExceeded = 11,
  kParameterProblem = 12,
  // The types from here to kMaskReply are queries and their answers.
  kTimestampRequest = 13,
  kMaskReply = 18,
};

constexpr uint32_t kFragmentationNeeded = 4;

constexpr auto kTypes = std::to_array<ValueName>({{kEchoReply, "Echo (ping) reply"},
                                                  {kUnreachable, "Destination unreachable"},
                                                  {kSourceQuench, "Source quench"},
                                                  {kRedirect, "Redirect"},
                                                  {kEchoRequest, "Echo (ping) request"},
                                                  {9, "Router advertisement"},
                                                  {10, "Router solicitation"},
                                                  {kTimeExceeded, "Time-to-live exceeded"},
                                                  {kParameterProblem, "Parameter problem"},
                                                  {kTimestampRequest, "Timestamp request"},
                                                  {14, "Timestamp reply"},
                                                  {15, "Information request"},
                                                  {16, "Information reply"},
                                                  {17, "Address mask request"},
                                                  {kMaskReply, "Address mask reply"}});

// By type and code, a byte each.
constexpr auto kReasons =
    std::to_array<ValueName>({{0x0300, "Network unreachable"},
                              {0x0301, "Host unreachable"},
                              {0x0302, "Protocol unreachable"},
                              {0x0303, "Port unreachable"},
                              {0x0304, "Fragmentation needed"},
                              {0x0305, "Source route failed"},
                              {0x0309, "Network administratively prohibited"},
                              {0x030a, "Host administratively prohibited"},
                              {0x030d, "Communication administratively filtered"},
                              {0x0500, "Redirect for network"},
                              {0x0501, "Redirect for host"},
                              {0x0b00, "Time to live exceeded in transit"},
                              {0x0b01, "Fragment reassembly time exceeded"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kIcmp{"icmp", "Internet Control Message Protocol", "ICMP", Depth::kHeaders, decode};
const Registration kByNumber{kIcmp, Table::kIpProtocol, {1}};

const Field kType{
    kIcmp, "icmp.type", "Type", Kind::kInteger, {.names = kTypes, .show = Show::kHeadline}};
const Field kCode{kIcmp, "icmp.code", "Code"};
const Field kChecksum{kIcmp, "icmp.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kId{kIcmp, "icmp.ident", "Identifier"};
const Field kSequence{kIcmp, "icmp.seq", "Sequence Number"};
const Field kMtu{kIcmp, "icmp.mtu", "MTU of Next Hop"};
const Field kGateway{kIcmp, "icmp.redir_gw", "Gateway", Kind::kIpv4};

const Protocol* startQuote(Packet& packet) {
  packet.startQuote();
  return lookUp(Table::kEthertype, 0x0800);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number type = in.u8();
  const Number code = in.u8();
  packet.add(kType, type);
  packet.add(kCode, code);
  packet.add(kChecksum, in.u16());
  if (!in.ok()) return nullptr;
  Text* info = packet.summary();
  if (info != nullptr) {
    const std::string_view name = nameOf(kTypes, type.value);
    const std::string_view reason = nameOf(kReasons, type.value << 8 | code.value);
    name.empty() ? *info << "Type " << type.value : *info << name;
    if (!reason.empty()) *info << " (" << reason << ")";
  }

  const bool echo = type.value == kEchoRequest || type.value == kEchoReply;
  if (echo || (type.value >= kTimestampRequest && type.value <= kMaskReply)) {
    const Number id = in.u16();
    const Number sequence = in.u16();
    packet.add(kId, id);
    packet.add(kSequence, sequence);
    if (info != nullptr && in.ok())
      (*info << " id=").hex(id.value, 4) << ", seq=" << sequence.value;
    return echo ? &kData : nullptr;
  }
  switch (type.value) {
    case kUnreachable: {
      in.skip(2);
      const Number mtu = in.u16();
      if (code.value == kFragmentationNeeded) packet.add(kMtu, mtu);
      return startQuote(packet);
    }
    case kRedirect:
      packet.add(kGateway, in.take(4));
      return startQuote(packet);
    case kSourceQuench:
    case kTimeExceeded:
    case kParameterProblem:
      in.skip(4);
      return startQuote(packet);
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace nightjar
