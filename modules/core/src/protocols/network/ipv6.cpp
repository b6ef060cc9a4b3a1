// IPv6 and its extension headers (RFC 8200).
#include "protocols/names.h"
#include "protocols/network/ip_fragments.h"
#include "protocols/network/ipv4.h"

namespace nightjar {
namespace {

constexpr uint32_t kNoNextHeader = 59;

enum RoutingType : uint32_t { kSourceRoute = 0, kHomeAddress = 2, kSegmentRoute = 4 };

enum Option : uint32_t { kPadOne = 0, kRouterAlert = 5, kJumbo = 0xc2 };

constexpr auto kOptionNames = std::to_array<ValueName>({{kPadOne, "Pad1"},
                                                        {1, "PadN"},
                                                        {4, "Tunnel Encapsulation Limit"},
                                                        {kRouterAlert, "Router Alert"},
                                                        {kJumbo, "Jumbo Payload"},
                                                        {0xc9, "Home Address"}});

const Protocol* decode(Packet& packet, Cursor& in);
const Protocol* decodeHopByHop(Packet& packet, Cursor& in);
const Protocol* decodeRouting(Packet& packet, Cursor& in);
const Protocol* decodeFragment(Packet& packet, Cursor& in);
const Protocol* decodeDestination(Packet& packet, Cursor& in);

const Protocol kIp{"ipv6", "Internet Protocol Version 6", "IPv6", Depth::kHeaders, decode};
const Protocol kHopByHop{"ipv6.hopopts", "IPv6 Hop-by-Hop Options", "", Depth::kHeaders,
                         decodeHopByHop};
const Protocol kRouting{"ipv6.routing", "IPv6 Routing Header", "", Depth::kHeaders, decodeRouting};
const Protocol kFragment{"ipv6.fraghdr", "IPv6 Fragment Header", "", Depth::kHeaders,
                         decodeFragment};
const Protocol kOptions{"ipv6.dstopts", "IPv6 Destination Options", "", Depth::kHeaders,
                        decodeDestination};
const Registration kByLink{kIp, Table::kLinkType, {229}};
const Registration kByType{kIp, Table::kEthertype, {0x86dd}};
const Registration kByNumber{kIp, Table::kIpProtocol, {41}};
const Registration kHopByHopByNumber{kHopByHop, Table::kIpProtocol, {0}};
const Registration kRoutingByNumber{kRouting, Table::kIpProtocol, {43}};
const Registration kFragmentByNumber{kFragment, Table::kIpProtocol, {44}};
const Registration kOptionsByNumber{kOptions, Table::kIpProtocol, {60}};

const Field kVersion{kIp, "ipv6.version", "Version", Kind::kInteger, kHidden};
const Field kClass{kIp, "ipv6.tclass", "Traffic Class", Kind::kInteger, {.hex_digits = 8}};
const Field kCodepoint{kIp, "ipv6.tclass.dscp", "Codepoint"};
const Field kCongestion{kIp, "ipv6.tclass.ecn", "Explicit Congestion Notification"};
const Field kFlow{kIp, "ipv6.flow", "Flow Label", Kind::kInteger, {.hex_digits = 6}};
const Field kLength{kIp, "ipv6.plen", "Payload Length"};
const Field kNext{kIp, "ipv6.nxt", "Next Header", Kind::kInteger, kIpProtocolTraits};
const Field kHopLimit{kIp, "ipv6.hlim", "Hop Limit"};
const Field kSource{kIp, "ipv6.src", "Source", Kind::kIpv6, kHeadline};
const Field kDestination{kIp, "ipv6.dst", "Destination", Kind::kIpv6, kHeadline};
const Field kAddress{kIp, "ipv6.addr", "Source or Destination", Kind::kIpv6, kHidden};
const Field kHopByHopNext{kHopByHop, "ipv6.hopopts.nxt", "Next Header", Kind::kInteger,
                          kIpProtocolTraits};
const Field kHopByHopLength{kHopByHop, "ipv6.hopopts.len", "Length"};
const Field kOptionsNext{kOptions, "ipv6.dstopts.nxt", "Next Header", Kind::kInteger,
                         kIpProtocolTraits};
const Field kOptionsLength{kOptions, "ipv6.dstopts.len", "Length"};
const Field kRoutingNext{kRouting, "ipv6.routing.nxt", "Next Header", Kind::kInteger,
                         kIpProtocolTraits};
const Field kRoutingLength{kRouting, "ipv6.routing.len", "Length"};
const Field kRoutingType{kRouting, "ipv6.routing.type", "Type"};
const Field kSegmentsLeft{kRouting, "ipv6.routing.segleft", "Segments Left"};
const Field kFragmentNext{kFragment, "ipv6.fraghdr.nxt", "Next Header", Kind::kInteger,
                          kIpProtocolTraits};
const Field kFragmentOffset{kFragment, "ipv6.fraghdr.offset", "Offset (8-byte units)"};
const Field kMoreFragments{kFragment, "ipv6.fraghdr.more", "More Fragments", Kind::kFlag};
const Field kFragmentId{kFragment, "ipv6.fraghdr.ident", "Identification", Kind::kInteger, kHex8};
const Field kFragmentCount{kFragment, "ipv6.fragment.count", "Fragments"};
const Field kFragmentFrame{kFragment, "ipv6.fragment", "Frame"};
const Field kJoinedLength{kFragment, "ipv6.reassembled.length", "Reassembled Length"};
const Field kOptionType{
    kIp, "ipv6.opt.type", "Option", Kind::kInteger, {.hex_digits = 2, .names = kOptionNames}};
const Field kOptionLength{kIp, "ipv6.opt.length", "Length"};
const Field kAlert{kIp, "ipv6.opt.router_alert", "Router Alert"};
const Field kJumboLength{kIp, "ipv6.opt.jumbo", "Payload Length"};

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number first = in.u32();
  packet.add(kVersion, first.bits(0xf0000000));
  packet.add(kIpVersion, first.bits(0xf0000000));
  if (first.bits(0xf0000000).value != 6) in.reject();
  if (!in.ok()) return nullptr;
  packet.add(kClass, first.bits(0x0ff00000));
  {
    const Packet::Nested nested(packet);
    packet.add(kCodepoint, first.bits(0x0fc00000));
    packet.add(kCongestion, first.bits(0x00300000));
  }
  packet.add(kFlow, first.bits(0x000fffff));
  const Number length = in.u16();
  const Number next = in.u8();
  packet.add(kLength, length);
  packet.add(kNext, next);
  packet.add(kHopLimit, in.u8());
  const Slice source = in.take(16);
  const Slice destination = in.take(16);
  packet.add(kSource, source);
  packet.add(kAddress, source);
  packet.add(kDestination, destination);
  packet.add(kAddress, destination);
  if (!in.ok()) return nullptr;
  packet.setAddresses(source.bytes, destination.bytes);

  // Jumbograms and segmentation offload have length 0 and reach to the end of the frame.
  if (length.value != 0 || next.value == kNoNextHeader) in.limit(length.value);
  return packet.byIpProtocol(next);
}

struct Extension {
  Number next;
  Cursor body;
};

Extension readExtension(Packet& packet, Cursor& in, const Field& next_field,
                        const Field& length_field) {
  const Number next = in.u8();
  const Number length = in.u8();
  packet.add(next_field, next);
  packet.add(length_field, length);
  return {next, in.split(length.value * 8 + 6)};
}

const Protocol* addOptions(Packet& packet, Extension extension) {
  Cursor& options = extension.body;
  while (options.captured() > 0) {
    const Number type = options.u8();
    packet.add(kOptionType, type);
    if (type.value == kPadOne) continue;
    const Packet::Nested nested(packet);
    const Number length = options.u8();
    packet.add(kOptionLength, length);
    Cursor option = options.split(length.value);
    if (type.value == kRouterAlert) packet.add(kAlert, option.u16());
    if (type.value == kJumbo) packet.add(kJumboLength, option.u32());
  }
  return packet.byIpProtocol(extension.next);
}

const Protocol* decodeHopByHop(Packet& packet, Cursor& in) {
  return addOptions(packet, readExtension(packet, in, kHopByHopNext, kHopByHopLength));
}

const Protocol* decodeDestination(Packet& packet, Cursor& in) {
  return addOptions(packet, readExtension(packet, in, kOptionsNext, kOptionsLength));
}

const Protocol* decodeRouting(Packet& packet, Cursor& in) {
  auto [next, body] = readExtension(packet, in, kRoutingNext, kRoutingLength);
  const Number type = body.u8();
  const Number segments_left = body.u8();
  packet.add(kRoutingType, type);
  packet.add(kSegmentsLeft, segments_left);
  body.skip(4);

  // A connection is with the end of the route, which a segment list names first.
  const Bytes route = body.rest().bytes;
  if (in.ok() && segments_left.value > 0 && route.size() >= 16 &&
      packet.source().address.size() == 16) {
    if (type.value == kSourceRoute || type.value == kHomeAddress) {
      packet.setAddresses(packet.source().address, route.last(16));
    } else if (type.value == kSegmentRoute) {
      packet.setAddresses(packet.source().address, route.first(16));
    }
  }
  return packet.byIpProtocol(next);
}

const Protocol* decodeFragment(Packet& packet, Cursor& in) {
  const Number next = in.u8();
  in.skip(1);
  const Number place = in.u16();
  const Number id = in.u32();
  packet.add(kFragmentNext, next);
  packet.add(kFragmentOffset, place.bits(0xfff8));
  packet.add(kMoreFragments, place.bits(1));
  packet.add(kFragmentId, id);
  if (!in.ok()) return nullptr;

  const uint32_t offset = place.value & 0xfff8;
  if ((offset == 0 && !place.has(1)) ||
      startsDatagram(packet, in, {id.value, offset, place.has(1)},
                     {kFragmentCount, kFragmentFrame, kJoinedLength})) {
    return packet.byIpProtocol(next);
  }
  if (Text* info = packet.summary()) {
    *info << "IPv6 fragment (off=" << offset << " more=" << (place.has(1) ? "y" : "n");
    (*info << " ident=").hex(id.value, 8) << " nxt=" << next.value << ")";
  }
  return &kData;
}

}  // namespace
}  // namespace nightjar
