// ARP (RFC 826) and its reverse (RFC 903).
#include "decode/packet.h"
#include "protocols/names.h"

namespace nightjar {
namespace {

constexpr uint32_t kRequest = 1;
constexpr uint32_t kReply = 2;
constexpr auto kOpcodes = std::to_array<ValueName>(
    {{kRequest, "request"}, {kReply, "reply"}, {3, "reverse request"}, {4, "reverse reply"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kArp{"arp", "Address Resolution Protocol", "ARP", Depth::kHeaders, decode};
const Registration kByType{kArp, Table::kEthertype, {0x0806, 0x8035}};

const Field kHardwareType{kArp, "arp.hw.type", "Hardware Type"};
const Field kProtocolType{kArp, "arp.proto.type", "Protocol Type", Kind::kInteger,
                          kEthertypeTraits};
const Field kHardwareSize{kArp, "arp.hw.size", "Hardware Size"};
const Field kProtocolSize{kArp, "arp.proto.size", "Protocol Size"};
const Field kOpcode{
    kArp, "arp.opcode", "Opcode", Kind::kInteger, {.names = kOpcodes, .show = Show::kHeadline}};
const Field kSenderMac{kArp, "arp.src.hw_mac", "Sender MAC Address", Kind::kMac};
const Field kSenderIp{kArp, "arp.src.proto_ipv4", "Sender IP Address", Kind::kIpv4};
const Field kTargetMac{kArp, "arp.dst.hw_mac", "Target MAC Address", Kind::kMac};
const Field kTargetIp{kArp, "arp.dst.proto_ipv4", "Target IP Address", Kind::kIpv4};

void summarise(Text& info, uint32_t opcode, Bytes sender_mac, Bytes sender, Bytes target) {
  const bool own = asText(sender) == asText(target);
  const bool unaddressed = asText(sender).find_first_not_of('\0') == std::string_view::npos;
  if (opcode == kRequest && own) {
    (info << "ARP Announcement for ").address(target);
  } else if (opcode == kRequest && unaddressed) {
    (info << "Who has ").address(target) << "? (ARP Probe)";
  } else if (opcode == kRequest) {
    ((info << "Who has ").address(target) << "? Tell ").address(sender);
  } else if (opcode == kReply && own) {
    (info << "Gratuitous ARP for ").address(sender) << " (Reply)";
  } else if (opcode == kReply) {
    (info.address(sender) << " is at ").address(sender_mac);
  } else {
    info << "Opcode " << opcode;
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

  const Slice sender_mac = in.take(hardware_size.value);
  const Slice sender = in.take(protocol_size.value);
  const Slice target_mac = in.take(hardware_size.value);
  const Slice target = in.take(protocol_size.value);
  const bool macs = (hardware.value == 1 || hardware.value == 6) && hardware_size.value == 6;
  const bool ipv4 = protocol.value == 0x0800 && protocol_size.value == 4;
  if (macs) packet.add(kSenderMac, sender_mac);
  if (ipv4) packet.add(kSenderIp, sender);
  if (macs) packet.add(kTargetMac, target_mac);
  if (ipv4) packet.add(kTargetIp, target);
  if (Text* info = packet.summary(); info != nullptr && in.ok()) {
    summarise(*info, opcode.value, sender_mac.bytes, sender.bytes, target.bytes);
  }
  return nullptr;
}

}  // namespace
}  // namespace nightjar
