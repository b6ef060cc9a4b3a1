// IPv4 (RFC 791).
#include "protocols/ipv4.h"

#include "decode/packet.h"
#include "protocols/names.h"

namespace nightjar {
namespace {

constexpr uint32_t kFixedSize = 20;
constexpr uint32_t kMoreFragmentsBit = 0x2000;
constexpr uint32_t kOffsetBits = 0x1fff;

enum Option : uint32_t { kEnd = 0, kNoOperation = 1, kLooseRoute = 131, kStrictRoute = 137 };

const Protocol* decode(Packet& packet, Cursor& in);

constexpr Protocol kIp{"ip", "Internet Protocol Version 4", "IPv4", Depth::kNetwork, decode};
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
const Field kSource{kIp, "ip.src", "Source", Kind::kAddress, kHeadline};
const Field kDestination{kIp, "ip.dst", "Destination", Kind::kAddress, kHeadline};
const Field kAddress{kIp, "ip.addr", "Source or Destination", Kind::kAddress, kHidden};

// While a source route is under way, the header names only the next hop.
Slice finalDestination(Cursor options, const Slice& next_hop) {
  while (options.captured() > 0) {
    const uint32_t type = options.u8().value;
    if (type == kEnd) break;
    if (type == kNoOperation) continue;
    const uint32_t length = options.u8().value;
    if (length < 2) break;
    Cursor option = options.split(length - 2);
    if ((type == kLooseRoute || type == kStrictRoute) && length % 4 == 3 && options.ok()) {
      const uint32_t pointer = option.u8().value;
      if (pointer < 4 || pointer > length) break;
      option.skip(length - 7);
      return option.take(4);
    }
  }
  return next_hop;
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
  const uint32_t available = in.remaining();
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
  if (length.value == 0) length.value = available;
  packet.add(kLength, length);
  if (length.value < header_size) in.reject();

  const Number id = in.u16();
  const Number fragment = in.u16();
  packet.add(kId, id);
  addFragmentFields(packet, fragment);
  packet.add(kTimeToLive, in.u8());
  const Number protocol = in.u8();
  packet.add(kProtocol, protocol);
  packet.add(kChecksum, in.u16());
  const Slice source = in.take(4);
  Slice destination = in.take(4);
  if (header_size > kFixedSize && in.ok()) {
    destination = finalDestination(in.split(header_size - kFixedSize), destination);
  }
  packet.add(kSource, source);
  packet.add(kAddress, source);
  packet.add(kDestination, destination);
  packet.add(kAddress, destination);
  if (!destination.bytes.empty()) packet.setAddresses(source.bytes, destination.bytes);
  if (!in.ok()) return nullptr;
  in.limit(length.value - header_size);

  const uint32_t offset = fragment.bits(kOffsetBits).value * 8;
  if (offset == 0 && (!fragment.has(kMoreFragmentsBit) || packet.quoted())) {
    return packet.byIpProtocol(protocol);
  }
  if (offset == 0) packet.trackFragment(protocol, in);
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
