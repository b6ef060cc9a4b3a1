// MPLS labels (RFC 3032) and Ethernet pseudowires (RFC 4448).
#include "protocols/datagram_parts.h"
#include "protocols/link/ethernet.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);
const Protocol* decodeControlWord(Packet& packet, Cursor& in);

const Protocol kMpls{"mpls", "MultiProtocol Label Switching", "MPLS", Depth::kHeaders, decode};
const Protocol kControlWord{"pwethcw", "Pseudowire Control Word", "", Depth::kHeaders,
                            decodeControlWord};
const Registration kByType{kMpls, Table::kEthertype, {0x8847, 0x8848}};
const Registration kByPpp{kMpls, Table::kPppProtocol, {0x0281, 0x0283}};
const Registration kByNumber{kMpls, Table::kIpProtocol, {137}};
const Registration kByPort{kMpls, Table::kUdpPort, {6635}};

const Field kLabel{kMpls, "mpls.label", "Label", Kind::kInteger, kHeadline};
const Field kClass{kMpls, "mpls.exp", "Traffic Class"};
const Field kBottom{kMpls, "mpls.bottom", "Bottom of Stack"};
const Field kTimeToLive{kMpls, "mpls.ttl", "Time to Live"};
const Field kSequence{kControlWord, "pweth.cw.sequence_number", "Sequence Number"};

// Whether a common ethertype stands where an Ethernet header would have it.
bool looksLikeEthernet(Cursor in) {
  in.skip(12);
  return !nameOf(kEthertypes, in.u16().value).empty();
}

// Nothing names the payload, so its first bytes must tell.
const Protocol* guessPayload(Cursor in) {
  const uint32_t nibble = Cursor(in).u8().bits(0xf0).value;
  if (nibble == 4) return payloadByEthertype(kEthertypeIpv4);
  if (nibble == 6) return payloadByEthertype(kEthertypeIpv6);
  if (looksLikeEthernet(in)) return &kEthernet;
  in.skip(4);
  return nibble == 0 && in.remaining() >= 14 ? &kControlWord : &kData;
}

const Protocol* decode(Packet& packet, Cursor& in) {
  Number entry;
  do {
    entry = in.u32();
    packet.add(kLabel, entry.bits(0xfffff000));
    const Packet::Nested nested(packet);
    packet.add(kClass, entry.bits(0xe00));
    packet.add(kBottom, entry.bits(0x100));
    packet.add(kTimeToLive, entry.bits(0xff));
  } while (in.ok() && !entry.has(0x100));
  if (Text* info = packet.summary()) *info << "MPLS Label Switched Packet";
  return guessPayload(in);
}

const Protocol* decodeControlWord(Packet& packet, Cursor& in) {
  in.skip(2);
  packet.add(kSequence, in.u16());
  return &kEthernet;
}

}  // namespace
}  // namespace nightjar
