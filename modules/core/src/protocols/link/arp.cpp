// ARP (RFC 826) and its reverse (RFC 903).
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

enum Opcode : uint32_t { kRequest = 1, kReply, kReverseRequest, kReverseReply };

constexpr auto kOpcodes = std::to_array<ValueName>({{kRequest, "request"},
                                                    {kReply, "reply"},
                                                    {kReverseRequest, "reverse request"},
                                                    {kReverseReply, "reverse reply"},
                                                    {8, "inverse request"},
                                                    {9, "inverse reply"}});
constexpr auto kHardwareTypes =
    std::to_array<ValueName>({{1, "Ethernet"}, {6, "IEEE 802"}, {32, "InfiniBand"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kArp{"arp", "Address Resolution Protocol", "ARP", Depth::kHeaders, decode};
const Registration kByType{kArp, Table::kEthertype, {kEthertypeArp, kEthertypeReverseArp}};

const Field kHardwareType{
    kArp, "arp.hw.type", "Hardware Type", Kind::kInteger, {.names = kHardwareTypes}};
const Field kProtocolType{kArp, "arp.proto.type", "Protocol Type", Kind::kInteger,
                          kEthertypeTraits};
const Field kHardwareSize{kArp, "arp.hw.size", "Hardware Size"};
const Field kProtocolSize{kArp, "arp.proto.size", "Protocol Size"};
const Field kOpcode{
    kArp, "arp.opcode", "Opcode", Kind::kInteger, {.names = kOpcodes, .show = Show::kHeadline}};
const Field kGratuitous{kArp, "arp.isgratuitous", "Gratuitous", Kind::kMarker};
const Field kProbe{kArp, "arp.isprobe", "Probe", Kind::kMarker};
const Field kAnnouncement{kArp, "arp.isannouncement", "Announcement", Kind::kMarker};
const Field kSenderMac{kArp, "arp.src.hw_mac", "Sender MAC Address", Kind::kMac};
const Field kSenderHardware{kArp, "arp.src.hw", "Sender Hardware Address", Kind::kHex};
const Field kSenderIp{kArp, "arp.src.proto_ipv4", "Sender IP Address", Kind::kIpv4};
const Field kSenderOther{kArp, "arp.src.proto", "Sender Protocol Address", Kind::kHex};
const Field kTargetMac{kArp, "arp.dst.hw_mac", "Target MAC Address", Kind::kMac};
const Field kTargetHardware{kArp, "arp.dst.hw", "Target Hardware Address", Kind::kHex};
const Field kTargetIp{kArp, "arp.dst.proto_ipv4", "Target IP Address", Kind::kIpv4};
const Field kTargetOther{kArp, "arp.dst.proto", "Target Protocol Address", Kind::kHex};

struct Message {
  uint32_t opcode = 0;
  Slice sender_hardware;
  Slice sender;
  Slice target_hardware;
  Slice target;

  // These three are RFC 5227's.
  bool gratuitous() const {
    return (opcode == kRequest || opcode == kReply) && asText(sender.bytes) == asText(target.bytes);
  }
  bool announces() const {
    return opcode == kRequest && gratuitous() && allZero(target_hardware.bytes);
  }
  bool probes() const {
    return opcode == kRequest && !gratuitous() && allZero(sender.bytes) &&
           allZero(target_hardware.bytes);
  }
};

void summarise(Text& info, const Message& message) {
  const Bytes sender = message.sender.bytes;
  const Bytes target = message.target.bytes;
  if (message.announces()) {
    (info << "ARP Announcement for ").address(target);
  } else if (message.gratuitous()) {
    (info << "Gratuitous ARP for ").address(sender)
        << (message.opcode == kReply ? " (Reply)" : " (Request)");
  } else if (message.probes()) {
    (info << "Who has ").address(target) << "? (ARP Probe)";
  } else if (message.opcode == kRequest) {
    ((info << "Who has ").address(target) << "? Tell ").address(sender);
  } else if (message.opcode == kReply) {
    (info.address(sender) << " is at ").hexPairs(message.sender_hardware.bytes);
  } else if (message.opcode == kReverseRequest) {
    ((info << "Who is ").hexPairs(message.target_hardware.bytes) << "? Tell ")
        .hexPairs(message.sender_hardware.bytes);
  } else if (message.opcode == kReverseReply) {
    (info.hexPairs(message.target_hardware.bytes) << " is at ").address(target);
  } else {
    appendName(info, kOpcodes, message.opcode);
  }
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number hardware = in.u16();
  const Number protocol = in.u16();
  const Number hardware_size = in.u8();
  const Number protocol_size = in.u8();
  const Number opcode = in.u16();
  packet.add(kHardwareType, hardware);
  packet.add(kProtocolType, protocol);
  packet.add(kHardwareSize, hardware_size);
  packet.add(kProtocolSize, protocol_size);
  packet.add(kOpcode, opcode);
  if (opcode.value == kReverseRequest || opcode.value == kReverseReply)
    packet.showProtocolAs("RARP");

  const Message message{opcode.value, in.take(hardware_size.value), in.take(protocol_size.value),
                        in.take(hardware_size.value), in.take(protocol_size.value)};
  const bool macs = (hardware.value == 1 || hardware.value == 6) && hardware_size.value == 6;
  const bool ipv4 = protocol.value == kEthertypeIpv4 && protocol_size.value == 4;
  packet.add(macs ? kSenderMac : kSenderHardware, message.sender_hardware);
  packet.add(ipv4 ? kSenderIp : kSenderOther, message.sender);
  packet.add(macs ? kTargetMac : kTargetHardware, message.target_hardware);
  packet.add(ipv4 ? kTargetIp : kTargetOther, message.target);
  if (!in.ok()) return nullptr;
  if (message.gratuitous()) packet.mark(kGratuitous);
  if (message.probes()) packet.mark(kProbe);
  if (message.announces()) packet.mark(kAnnouncement);
  if (Text* info = packet.summary()) summarise(*info, message);
  return nullptr;
}

}  // namespace
}  // namespace nightjar
