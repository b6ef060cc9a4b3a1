// ICMPv6 (RFC 4443) and neighbor discovery (RFC 4861).
#include "decode/packet.h"

namespace nightjar {
namespace {

enum Type : uint32_t {
  kUnreachable = 1,
  kTooBig = 2,
  kTimeExceeded = 3,
  kParameterProblem = 4,
  kEchoRequest = 128,
  kEchoReply = 129,
  kSolicitation = 135,
  kAdvertisement = 136,
  kRedirect = 137,
};

constexpr uint32_t kRedirectedHeaderOption = 4;

constexpr auto kTypes = std::to_array<ValueName>({{kUnreachable, "Destination Unreachable"},
                                                  {kTooBig, "Packet Too Big"},
                                                  {kTimeExceeded, "Time Exceeded"},
                                                  {kParameterProblem, "Parameter Problem"},
                                                  {kEchoRequest, "Echo (ping) request"},
                                                  {kEchoReply, "Echo (ping) reply"},
                                                  {130, "Multicast Listener Query"},
                                                  {131, "Multicast Listener Report"},
                                                  {132, "Multicast Listener Done"},
                                                  {133, "Router Solicitation"},
                                                  {134, "Router Advertisement"},
                                                  {kSolicitation, "Neighbor Solicitation"},
                                                  {kAdvertisement, "Neighbor Advertisement"},
                                                  {kRedirect, "Redirect"},
                                                  {143, "Multicast Listener Report Message v2"}});

// By type and code, a byte each.
constexpr auto kReasons = std::to_array<ValueName>({{0x0100, "no route to destination"},
                                                    {0x0101, "Administratively prohibited"},
                                                    {0x0103, "Address unreachable"},
                                                    {0x0104, "Port unreachable"},
                                                    {0x0300, "hop limit exceeded in transit"},
                                                    {0x0301, "fragment reassembly time exceeded"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kIcmp{"icmpv6", "Internet Control Message Protocol v6", "ICMPv6", Depth::kHeaders,
                     decode};
const Registration kByNumber{kIcmp, Table::kIpProtocol, {58}};

const Field kType{
    kIcmp, "icmpv6.type", "Type", Kind::kInteger, {.names = kTypes, .show = Show::kHeadline}};
const Field kCode{kIcmp, "icmpv6.code", "Code"};
const Field kChecksum{kIcmp, "icmpv6.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kMtu{kIcmp, "icmpv6.mtu", "MTU"};
const Field kId{kIcmp, "icmpv6.echo.identifier", "Identifier", Kind::kInteger, kHex4};
const Field kSequence{kIcmp, "icmpv6.echo.sequence_number", "Sequence Number"};
const Field kSolicited{kIcmp, "icmpv6.nd.ns.target_address", "Target Address", Kind::kIpv6};
const Field kAdvertised{kIcmp, "icmpv6.nd.na.target_address", "Target Address", Kind::kIpv6};

const Protocol* startQuote(Packet& packet) {
  packet.startQuote();
  return lookUp(Table::kEthertype, 0x86dd);
}

// A redirect quotes its packet in an option.
const Protocol* readRedirect(Packet& packet, Cursor& in) {
  in.skip(36);
  while (in.ok() && in.remaining() > 0) {
    const uint32_t option = in.u8().value;
    const uint32_t size = in.u8().value * 8;
    if (size == 0) {
      in.reject();
    } else if (option == kRedirectedHeaderOption) {
      in.skip(6);
      in.limit(size - 8);
      return startQuote(packet);
    } else {
      in.skip(size - 2);
    }
  }
  return nullptr;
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

  switch (type.value) {
    case kTooBig:
      packet.add(kMtu, in.u32());
      return startQuote(packet);
    case kUnreachable:
    case kTimeExceeded:
    case kParameterProblem:
      in.skip(4);
      return startQuote(packet);
    case kEchoRequest:
    case kEchoReply: {
      const Number id = in.u16();
      const Number sequence = in.u16();
      packet.add(kId, id);
      packet.add(kSequence, sequence);
      if (info != nullptr && in.ok())
        (*info << " id=").hex(id.value, 4) << ", seq=" << sequence.value;
      return &kData;
    }
    case kSolicitation:
    case kAdvertisement: {
      in.skip(4);
      const Slice target = in.take(16);
      const bool asks = type.value == kSolicitation;
      packet.add(asks ? kSolicited : kAdvertised, target);
      if (info != nullptr && in.ok()) (*info << (asks ? " for " : " ")).address(target.bytes);
      return nullptr;
    }
    case kRedirect:
      return readRedirect(packet, in);
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace nightjar
