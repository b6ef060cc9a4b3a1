// IPv4 (RFC 791).
#include "protocols/network/ipv4.h"

#include "decode/checksum.h"
#include "protocols/names.h"
#include "protocols/network/ip_fragments.h"

namespace nightjar {
namespace {

constexpr uint32_t kFixedSize = 20;
constexpr uint32_t kMoreFragmentsBit = 0x2000;
constexpr uint32_t kOffsetBits = 0x1fff;

enum Option : uint32_t {
  kEnd = 0,
  kNoOperation = 1,
  kRecordRoute = 7,
  kLooseRoute = 131,
  kStrictRoute = 137,
  kRouterAlert = 148
};

constexpr auto kOptionNames = std::to_array<ValueName>({{kEnd, "End of Options"},
                                                        {kNoOperation, "No-Operation"},
                                                        {kRecordRoute, "Record Route"},
                                                        {68, "Timestamp"},
                                                        {130, "Security"},
                                                        {kLooseRoute, "Loose Source Route"},
                                                        {134, "Commercial Security"},
                                                        {kStrictRoute, "Strict Source Route"},
                                                        {kRouterAlert, "Router Alert"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kIp{"ip", "Internet Protocol Version 4", "IPv4", Depth::kHeaders, decode};
const Registration kByLink{kIp, Table::kLinkType, {228}};
const Registration kByType{kIp, Table::kEthertype, {0x0800}};
const Registration kByNumber{kIp, Table::kIpProtocol, {4}};

const Field kHeaderLength{kIp, "ip.hdr_len", "Header Length"};
const Field kServices{kIp, "ip.dsfield", "Differentiated Services", Kind::kInteger, kHex2};
const Field kCodepoint{kIp, "ip.dsfield.dscp", "Codepoint"};
const Field kCongestion{kIp, "ip.dsfield.ecn", "Explicit Congestion Notification"};
const Field kLength{kIp, "ip.len", "Total Length"};
const Field kId{kIp, "ip.id", "Identification", Kind::kInteger, kHex4};
const Field kFlags{kIp, "ip.flags", "Flags", Kind::kInteger, kHex2};
const Field kReserved{kIp, "ip.flags.rb", "Reserved", Kind::kFlag};
const Field kDontFragment{kIp, "ip.flags.df", "Don't Fragment", Kind::kFlag};
const Field kMoreFragments{kIp, "ip.flags.mf", "More Fragments", Kind::kFlag};
const Field kOffset{kIp, "ip.frag_offset", "Fragment Offset (8-byte units)"};
const Field kTimeToLive{kIp, "ip.ttl", "Time to Live"};
const Field kProtocol{kIp, "ip.proto", "Protocol", Kind::kInteger, kIpProtocolTraits};
const Field kChecksum{kIp, "ip.checksum", "Header Checksum", Kind::kInteger, kHex4};
const Field kSource{kIp, "ip.src", "Source", Kind::kIpv4, kHeadline};
const Field kDestination{kIp, "ip.dst", "Destination", Kind::kIpv4, kHeadline};
const Field kAddress{kIp, "ip.addr", "Source or Destination", Kind::kIpv4, kHidden};

const Field kChecksumStatus{kIp, "ip.checksum.status", "Checksum Status", Kind::kInteger,
                            kChecksumStatusTraits};
const Field kOptionType{kIp, "ip.opt.type", "Option", Kind::kInteger, {.names = kOptionNames}};
const Field kOptionLength{kIp, "ip.opt.len", "Length"};
const Field kOptionPointer{kIp, "ip.opt.ptr", "Pointer"};
const Field kAlert{kIp, "ip.opt.ra", "Router Alert"};
const Field kRecorded{kIp, "ip.rec_rt", "Recorded Route", Kind::kIpv4};
const Field kFragmentCount{kIp, "ip.fragment.count", "Fragments"};
const Field kFragmentFrame{kIp, "ip.fragment", "Frame"};
const Field kJoinedLength{kIp, "ip.reassembled.length", "Reassembled Length"};

// Returns the end of a source route that is still under way, or no bytes.
Slice addRoute(Packet& packet, uint32_t type, Cursor route) {
  const uint32_t length = route.remaining() + 2;
  const Number pointer = route.u8();
  packet.add(kOptionPointer, pointer);
  if (length % 4 != 3 || pointer.value < 4) return {};
  Slice address;
  for (uint32_t place = 4; route.captured() >= 4; place += 4) {
    address = route.take(4);
    if (place < pointer.value) packet.add(kRecorded, address);
  }
  return type != kRecordRoute && pointer.value <= length ? address : Slice{};
}

// Returns the final destination, since under a source route the header names only the next hop.
Slice addOptions(Packet& packet, Cursor options, Slice destination) {
  while (options.captured() > 0) {
    const Number type = options.u8();
    packet.add(kOptionType, type);
    if (type.value == kEnd) break;
    if (type.value == kNoOperation) continue;
    const Number length = options.u8();
    if (length.value < 2) break;
    Cursor option = options.split(length.value - 2);
    if (!options.ok()) break;
    const Packet::Nested nested(packet);
    packet.add(kOptionLength, length);
    if (type.value == kRouterAlert) packet.add(kAlert, option.u16());
    if (type.value == kLooseRoute || type.value == kStrictRoute || type.value == kRecordRoute) {
      if (const Slice end = addRoute(packet, type.value, option); !end.bytes.empty())
        destination = end;
    }
  }
  return destination;
}

ChecksumStatus statusOf(const Packet& packet, Bytes captured, uint32_t header_size) {
  if (!packet.options().validate_checksums || captured.size() < header_size) return kUnverified;
  return Checksum().add(captured.first(header_size)).status();
}

void addFragmentFields(Packet& packet, Number fragment) {
  packet.add(kFlags, fragment.bits(0xe000));
  {
    const Packet::Nested nested(packet);
    packet.add(kReserved, fragment.bits(0x8000));
    packet.add(kDontFragment, fragment.bits(0x4000));
    packet.add(kMoreFragments, fragment.bits(kMoreFragmentsBit));
  }
  packet.add(kOffset, fragment.bits(kOffsetBits));
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Cursor whole = in;
  const Number first = in.u8();
  const uint32_t header_size = first.bits(0x0f).value * 4;
  packet.add(kIpVersion, first.bits(0xf0));
  if (first.bits(0xf0).value != 4) in.reject();
  if (!in.ok()) return nullptr;
  packet.add(kHeaderLength, first.as(header_size));
  if (header_size < kFixedSize) in.reject();

  const Number services = in.u8();
  packet.add(kServices, services);
  {
    const Packet::Nested nested(packet);
    packet.add(kCodepoint, services.bits(0xfc));
    packet.add(kCongestion, services.bits(0x03));
  }
  Number length = in.u16();
  // Segmentation offload leaves the length for the network card to fill in.
  if (length.value == 0) length.value = whole.remaining();
  packet.add(kLength, length);
  if (length.value < header_size) in.reject();

  const Number id = in.u16();
  const Number fragment = in.u16();
  packet.add(kId, id);
  if (packet.wants(kIp)) addFragmentFields(packet, fragment);
  packet.add(kTimeToLive, in.u8());
  const Number protocol = in.u8();
  packet.add(kProtocol, protocol);
  packet.add(kChecksum, in.u16());
  if (packet.wants(kChecksumStatus) && in.ok()) {
    packet.addNumber(kChecksumStatus, statusOf(packet, whole.rest().bytes, header_size));
  }
  const Slice source = in.take(4);
  Slice destination = in.take(4);
  if (header_size > kFixedSize && in.ok()) {
    destination = addOptions(packet, in.split(header_size - kFixedSize), destination);
  }
  packet.add(kSource, source);
  packet.add(kAddress, source);
  packet.add(kDestination, destination);
  packet.add(kAddress, destination);
  if (!destination.bytes.empty()) packet.setAddresses(source.bytes, destination.bytes);
  if (!in.ok()) return nullptr;
  in.limit(length.value - header_size);

  const uint32_t offset = fragment.bits(kOffsetBits).value * 8;
  const FragmentPlace place{protocol.value << 16 | id.value, offset,
                            fragment.has(kMoreFragmentsBit)};
  if ((offset == 0 && !place.more) ||
      startsDatagram(packet, in, place, {kFragmentCount, kFragmentFrame, kJoinedLength})) {
    return packet.byIpProtocol(protocol);
  }
  if (Text* info = packet.summary()) {
    const std::string_view name = nameOf(kIpProtocols, protocol.value);
    *info << "Fragmented IP protocol (proto=" << name << (name.empty() ? "" : " ")
          << protocol.value;
    (*info << ", off=" << offset << ", ID=").hex(id.value, 4) << ")";
  }
  return &kData;
}

}  // namespace

const Field kIpVersion{kIp, "ip.version", "IP Version"};

}  // namespace nightjar
