// PPP (RFC 1661) with or without HDLC's framing (RFC 1662), and Cisco's HDLC.
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

constexpr uint16_t kDirectedLink = 204;
constexpr uint32_t kAllStations = 0xff;
constexpr uint32_t kIpv4 = 0x21;
constexpr uint32_t kIpv6 = 0x57;

constexpr auto kProtocols =
    std::to_array<ValueName>({{kIpv4, "Internet Protocol version 4"},
                              {0x003d, "Multi-Link"},
                              {kIpv6, "Internet Protocol version 6"},
                              {0x00fd, "Compressed datagram"},
                              {0x0281, "MPLS Unicast"},
                              {0x0283, "MPLS Multicast"},
                              {0x8021, "Internet Protocol Control Protocol"},
                              {0x8057, "IPv6 Control Protocol"},
                              {0x80fd, "Compression Control Protocol"},
                              {0xc021, "Link Control Protocol"},
                              {0xc023, "Password Authentication Protocol"},
                              {0xc223, "Challenge Handshake Authentication Protocol"}});
constexpr auto kCodes = std::to_array<ValueName>({{1, "Configuration Request"},
                                                  {2, "Configuration Ack"},
                                                  {3, "Configuration Nak"},
                                                  {4, "Configuration Reject"},
                                                  {5, "Termination Request"},
                                                  {6, "Termination Ack"},
                                                  {7, "Code Reject"},
                                                  {8, "Protocol Reject"},
                                                  {9, "Echo Request"},
                                                  {10, "Echo Reply"},
                                                  {11, "Discard Request"},
                                                  {12, "Identification"},
                                                  {13, "Time Remaining"},
                                                  {14, "Reset Request"},
                                                  {15, "Reset Ack"}});

const Protocol* decode(Packet& packet, Cursor& in);
const Protocol* decodeControl(Packet& packet, Cursor& in);
const Protocol* decodeCisco(Packet& packet, Cursor& in);

const Protocol kPpp{"ppp", "Point-to-Point Protocol", "PPP", Depth::kHeaders, decode};
const Protocol kLcp{"lcp", "PPP Link Control Protocol", "PPP LCP", Depth::kHeaders, decodeControl};
const Protocol kIpcp{"ipcp", "PPP IP Control Protocol", "PPP IPCP", Depth::kHeaders, decodeControl};
const Protocol kIpv6cp{"ipv6cp", "PPP IPv6 Control Protocol", "PPP IPV6CP", Depth::kHeaders,
                       decodeControl};
const Protocol kCcp{"ccp", "PPP Compression Control Protocol", "PPP CCP", Depth::kHeaders,
                    decodeControl};
const Protocol kCisco{"chdlc", "Cisco HDLC", "CHDLC", Depth::kHeaders, decodeCisco};

const Registration kByLink{kPpp, Table::kLinkType, {9, 50, kDirectedLink}};
const Registration kByType{kPpp, Table::kEthertype, {kEthertypePpp}};
const Registration kLcpByNumber{kLcp, Table::kPppProtocol, {0xc021}};
const Registration kIpcpByNumber{kIpcp, Table::kPppProtocol, {0x8021}};
const Registration kIpv6cpByNumber{kIpv6cp, Table::kPppProtocol, {0x8057}};
const Registration kCcpByNumber{kCcp, Table::kPppProtocol, {0x80fd}};
const Registration kCiscoByLink{kCisco, Table::kLinkType, {104}};

const Field kAddress{kPpp, "ppp.address", "Address", Kind::kInteger, kHex2};
const Field kControl{kPpp, "ppp.control", "Control", Kind::kInteger, kHex2};
const Field kProtocol{
    kPpp, "ppp.protocol", "Protocol", Kind::kInteger, {.hex_digits = 4, .names = kProtocols}};
const Field kCode{kPpp, "ppp.code", "Code", Kind::kInteger, {.names = kCodes}};
const Field kIdentifier{kPpp, "ppp.identifier", "Identifier"};
const Field kLength{kPpp, "ppp.length", "Length"};
const Field kCiscoAddress{kCisco, "chdlc.address", "Address", Kind::kInteger, kHex2};
const Field kCiscoProtocol{kCisco, "chdlc.protocol", "Protocol", Kind::kInteger, kEthertypeTraits};

const Protocol* decode(Packet& packet, Cursor& in) {
  if (in.position() == 0) {
    if (packet.frame().record.link_type == kDirectedLink) in.skip(1);
    // Files of PPP's link types may hold Cisco's unicast and broadcast frames too.
    const uint32_t start = Cursor(in).u16().value;
    if (start == 0x0f00 || start == 0x8f00) return &kCisco;
  }
  if (Cursor(in).u8().value == kAllStations) {
    packet.add(kAddress, in.u8());
    packet.add(kControl, in.u8());
  }
  // A protocol number ends with its first odd byte.
  const Number protocol = Cursor(in).u8().has(1) ? in.u8() : in.u16();
  packet.add(kProtocol, protocol);
  if (protocol.value == kIpv4) return payloadByEthertype(kEthertypeIpv4);
  if (protocol.value == kIpv6) return payloadByEthertype(kEthertypeIpv6);
  if (const Protocol* next = lookUp(Table::kPppProtocol, protocol.value)) return next;
  if (Text* info = packet.summary(); info != nullptr && in.ok())
    appendName(*info, kProtocols, protocol.value);
  return &kData;
}

const Protocol* decodeControl(Packet& packet, Cursor& in) {
  const Number code = in.u8();
  packet.add(kCode, code);
  packet.add(kIdentifier, in.u8());
  packet.add(kLength, in.u16());
  if (Text* info = packet.summary(); info != nullptr && in.ok())
    appendName(*info, kCodes, code.value);
  return nullptr;
}

const Protocol* decodeCisco(Packet& packet, Cursor& in) {
  packet.add(kCiscoAddress, in.u8());
  in.skip(1);
  const Number protocol = in.u16();
  packet.add(kCiscoProtocol, protocol);
  if (Text* info = packet.summary()) (*info << "Protocol ").hex(protocol.value, 4);
  // Here the number of reverse ARP means Cisco's keep-alives.
  return protocol.value == kEthertypeReverseArp ? &kData : payloadByEthertype(protocol.value);
}

}  // namespace
}  // namespace nightjar
