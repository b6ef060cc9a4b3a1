// PPP over Ethernet (RFC 2516).
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

constexpr auto kCodes =
    std::to_array<ValueName>({{0x00, "Session Data"},
                              {0x07, "Active Discovery Offer (PADO)"},
                              {0x09, "Active Discovery Initiation (PADI)"},
                              {0x19, "Active Discovery Request (PADR)"},
                              {0x65, "Active Discovery Session-confirmation (PADS)"},
                              {0xa7, "Active Discovery Terminate (PADT)"}});

const Protocol* decodeSession(Packet& packet, Cursor& in);
const Protocol* decodeDiscovery(Packet& packet, Cursor& in);

const Protocol kSession{"pppoes", "PPP-over-Ethernet Session", "PPPoES", Depth::kHeaders,
                        decodeSession};
const Protocol kDiscovery{"pppoed", "PPP-over-Ethernet Discovery", "PPPoED", Depth::kHeaders,
                          decodeDiscovery};
const Registration kSessionByType{kSession, Table::kEthertype, {0x8864}};
const Registration kSessionByLink{kSession, Table::kLinkType, {51}};
const Registration kDiscoveryByType{kDiscovery, Table::kEthertype, {0x8863}};

const Field kVersion{kSession, "pppoe.version", "Version"};
const Field kType{kSession, "pppoe.type", "Type"};
const Field kCode{
    kSession, "pppoe.code", "Code", Kind::kInteger, {.hex_digits = 2, .names = kCodes}};
const Field kId{kSession,
                "pppoe.session_id",
                "Session ID",
                Kind::kInteger,
                {.hex_digits = 4, .show = Show::kHeadline}};
const Field kLength{kSession, "pppoe.payload_length", "Payload Length"};

struct Tag {
  uint32_t type;
  Field field;
};

const std::array<Tag, 7> kTags{{
    {0x0101, {kDiscovery, "pppoed.tags.service_name", "Service Name", Kind::kString}},
    {0x0102, {kDiscovery, "pppoed.tags.ac_name", "Access Concentrator", Kind::kString}},
    {0x0103, {kDiscovery, "pppoed.tags.host_uniq", "Host-Uniq", Kind::kHex}},
    {0x0104, {kDiscovery, "pppoed.tags.ac_cookie", "Cookie", Kind::kHex}},
    {0x0201, {kDiscovery, "pppoed.tags.service_name_error", "Service Name Error", Kind::kString}},
    {0x0202, {kDiscovery, "pppoed.tags.ac_system_error", "System Error", Kind::kString}},
    {0x0203, {kDiscovery, "pppoed.tags.generic_error", "Error", Kind::kString}},
}};

void readHeader(Packet& packet, Cursor& in) {
  const Number first = in.u8();
  const Number code = in.u8();
  packet.add(kVersion, first.bits(0xf0));
  packet.add(kType, first.bits(0x0f));
  packet.add(kCode, code);
  packet.add(kId, in.u16());
  const Number length = in.u16();
  packet.add(kLength, length);
  in.limit(length.value);
  if (Text* info = packet.summary(); info != nullptr && in.ok())
    appendName(*info, kCodes, code.value);
}

const Protocol* decodeSession(Packet& packet, Cursor& in) {
  readHeader(packet, in);
  return payloadByEthertype(kEthertypePpp);
}

const Protocol* decodeDiscovery(Packet& packet, Cursor& in) {
  readHeader(packet, in);
  while (in.ok() && in.remaining() > 0) {
    const auto* tag = std::ranges::find(kTags, in.u16().value, &Tag::type);
    const Slice value = in.take(in.u16().value);
    if (tag != kTags.end()) packet.add(tag->field, value);
  }
  return nullptr;
}

}  // namespace
}  // namespace nightjar
