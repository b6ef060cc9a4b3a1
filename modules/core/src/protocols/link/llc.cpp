// Logical link control (IEEE 802.2) with its SNAP extension.
#include "protocols/link/llc.h"

#include "protocols/datagram_parts.h"
#include "protocols/link/stp.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

}  // namespace

const Protocol kLlc{"llc", "Logical-Link Control", "LLC", Depth::kHeaders, decode};

namespace {

enum Sap : uint32_t { kIpSap = 0x06, kStpSap = 0x42, kSnapSap = 0xaa };
enum Organisation : uint32_t { kEthertypeOui = 0, kCisco = 0x0c, kBridgeTunnel = 0xf8 };

constexpr uint32_t kUnnumbered = 0x03;
constexpr uint32_t kPollBit = 0x10;
constexpr uint32_t kPerVlanStp = 0x010b;

constexpr auto kSaps = std::to_array<ValueName>({{0x00, "NULL LSAP"},
                                                 {kIpSap, "TCP/IP"},
                                                 {kStpSap, "Spanning Tree BPDU"},
                                                 {kSnapSap, "SNAP"},
                                                 {0xe0, "NetWare"},
                                                 {0xf0, "NetBIOS"},
                                                 {0xfe, "ISO Network Layer"}});
constexpr auto kCiscoProtocols = std::to_array<ValueName>({{0x0104, "PAgP"},
                                                           {kPerVlanStp, "PVSTP+"},
                                                           {0x0111, "UDLD"},
                                                           {0x2000, "CDP"},
                                                           {0x2003, "VTP"},
                                                           {0x2004, "DTP"}});
constexpr Traits kSapTraits{.hex_digits = 2, .names = kSaps};

const Registration kByJumboType{kLlc, Table::kEthertype, {0x8870}};

const Field kDestination{kLlc, "llc.dsap", "DSAP", Kind::kInteger, kSapTraits};
const Field kSource{kLlc, "llc.ssap", "SSAP", Kind::kInteger, kSapTraits};
const Field kControl{kLlc, "llc.control", "Control", Kind::kInteger, kHex4};
const Field kOrganisation{kLlc, "llc.oui", "Organization Code"};
const Field kType{kLlc, "llc.type", "Type", Kind::kInteger, kEthertypeTraits};
const Field kCiscoProtocol{kLlc,
                           "llc.cisco_pid",
                           "Protocol ID",
                           Kind::kInteger,
                           {.hex_digits = 4, .names = kCiscoProtocols}};
const Field kOtherProtocol{kLlc, "llc.pid", "Protocol ID", Kind::kInteger, kHex4};

const Protocol* readSnap(Packet& packet, Cursor& in) {
  const Number organisation = in.u24();
  const Number id = in.u16();
  packet.add(kOrganisation, organisation);
  if (!in.ok()) return nullptr;
  const bool ethertype = organisation.value == kEthertypeOui || organisation.value == kBridgeTunnel;
  const bool cisco = organisation.value == kCisco;
  packet.add(ethertype ? kType : cisco ? kCiscoProtocol : kOtherProtocol, id);
  if (Text* info = packet.summary()) {
    ((*info << "SNAP, OUI ").hex(organisation.value, 6) << ", PID ").hex(id.value, 4);
    const std::string_view name = ethertype ? nameOf(kEthertypes, id.value)
                                  : cisco   ? nameOf(kCiscoProtocols, id.value)
                                            : "";
    if (!name.empty()) *info << " (" << name << ")";
  }
  if (ethertype) return payloadByEthertype(id.value);
  return cisco && id.value == kPerVlanStp ? &kStp : &kData;
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number destination = in.u8();
  const Number source = in.u8();
  const Number control = (Cursor(in).u8().value & kUnnumbered) == kUnnumbered ? in.u8() : in.le16();
  packet.add(kDestination, destination);
  packet.add(kSource, source);
  packet.add(kControl, control);
  if (!in.ok()) return nullptr;
  const bool has_information = !control.has(1) || (control.value & ~kPollBit) == kUnnumbered;
  if (has_information && destination.value == kSnapSap && source.value == kSnapSap) {
    return readSnap(packet, in);
  }
  if (Text* info = packet.summary()) {
    ((*info << "DSAP ").hex(destination.value, 2) << ", SSAP ").hex(source.value, 2);
  }
  if (has_information && destination.value == kStpSap) return &kStp;
  return has_information && destination.value == kIpSap ? payloadByEthertype(kEthertypeIpv4)
                                                        : &kData;
}

}  // namespace
}  // namespace nightjar
