// DHCP (RFC 2131) and its options (RFC 2132), and the BOOTP messages that it grew from.
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

enum Operation : uint32_t { kBootRequest = 1, kBootReply = 2 };
enum MessageType : uint32_t {
  kBootp = 0,
  kDiscover,
  kOffer,
  kRequest,
  kDecline,
  kAck,
  kNak,
  kRelease,
  kInform
};
enum Code : uint32_t {
  kPad = 0,
  kOverloadCode = 52,
  kMessageTypeCode = 53,
  kClientIdCode = 61,
  kRelayCode = 82,
  kEnd = 255,
};

constexpr uint32_t kMagic = 0x63825363;
constexpr uint32_t kFixedSize = 236;

constexpr auto kOperations =
    std::to_array<ValueName>({{kBootRequest, "Boot Request"}, {kBootReply, "Boot Reply"}});
constexpr auto kMessageTypes = std::to_array<ValueName>({{kDiscover, "Discover"},
                                                         {kOffer, "Offer"},
                                                         {kRequest, "Request"},
                                                         {kDecline, "Decline"},
                                                         {kAck, "ACK"},
                                                         {kNak, "NAK"},
                                                         {kRelease, "Release"},
                                                         {kInform, "Inform"},
                                                         {9, "Force Renew"},
                                                         {10, "Lease query"},
                                                         {11, "Lease Unassigned"},
                                                         {12, "Lease Unknown"},
                                                         {13, "Lease Active"}});
constexpr auto kCodes = std::to_array<ValueName>({{1, "Subnet Mask"},
                                                  {2, "Time Offset"},
                                                  {3, "Router"},
                                                  {6, "Domain Name Server"},
                                                  {12, "Host Name"},
                                                  {15, "Domain Name"},
                                                  {26, "Interface MTU"},
                                                  {28, "Broadcast Address"},
                                                  {42, "Network Time Protocol Servers"},
                                                  {43, "Vendor-Specific Information"},
                                                  {44, "NetBIOS over TCP/IP Name Server"},
                                                  {50, "Requested IP Address"},
                                                  {51, "IP Address Lease Time"},
                                                  {kOverloadCode, "Option Overload"},
                                                  {kMessageTypeCode, "DHCP Message Type"},
                                                  {54, "DHCP Server Identifier"},
                                                  {55, "Parameter Request List"},
                                                  {56, "Message"},
                                                  {57, "Maximum DHCP Message Size"},
                                                  {58, "Renewal Time Value"},
                                                  {59, "Rebinding Time Value"},
                                                  {60, "Vendor class identifier"},
                                                  {kClientIdCode, "Client identifier"},
                                                  {66, "TFTP Server Name"},
                                                  {67, "Bootfile name"},
                                                  {81, "Client Fully Qualified Domain Name"},
                                                  {kRelayCode, "Agent Information Option"},
                                                  {93, "Client System Architecture"},
                                                  {119, "Domain Search"},
                                                  {121, "Classless Static Route"}});

const Protocol* decode(Packet& packet, Cursor& in);
bool recognise(Bytes datagram);

const Protocol kDhcp{"dhcp", "Dynamic Host Configuration Protocol", "DHCP", Depth::kApplication,
                     decode};
const Registration kByPort{kDhcp, Table::kUdpPort, {67, 68, 4011}};
const Heuristic kByContent{kDhcp, recognise};

const Field kOperation{kDhcp, "dhcp.type", "Message Type", Kind::kInteger, {.names = kOperations}};
const Field kHardwareType{kDhcp, "dhcp.hw.type", "Hardware Type", Kind::kInteger, kHex2};
const Field kHardwareSize{kDhcp, "dhcp.hw.len", "Hardware Address Length"};
const Field kHops{kDhcp, "dhcp.hops", "Hops"};
const Field kId{kDhcp, "dhcp.id", "Transaction ID", Kind::kInteger, kHex8};
const Field kSeconds{kDhcp, "dhcp.secs", "Seconds Elapsed"};
const Field kFlags{kDhcp, "dhcp.flags", "Flags", Kind::kInteger, kHex4};
const Field kBroadcast{kDhcp, "dhcp.flags.bc", "Broadcast", Kind::kFlag};
const Field kClient{kDhcp, "dhcp.ip.client", "Client Address", Kind::kIpv4};
const Field kOffered{kDhcp, "dhcp.ip.your", "Your Address", Kind::kIpv4};
const Field kNextServer{kDhcp, "dhcp.ip.server", "Next Server Address", Kind::kIpv4};
const Field kRelay{kDhcp, "dhcp.ip.relay", "Relay Agent Address", Kind::kIpv4};
const Field kMac{kDhcp, "dhcp.hw.mac_addr", "Client MAC Address", Kind::kMac};
const Field kHardware{kDhcp, "dhcp.hw.addr", "Client Hardware Address", Kind::kHex};
const Field kServerName{kDhcp, "dhcp.server", "Server Host Name", Kind::kString};
const Field kFile{kDhcp, "dhcp.file", "Boot File Name", Kind::kString};
const Field kCookie{kDhcp, "dhcp.cookie", "Magic Cookie", Kind::kIpv4};
const Field kOptionCode{kDhcp, "dhcp.option.type", "Option", Kind::kInteger, {.names = kCodes}};
const Field kOptionLength{kDhcp, "dhcp.option.length", "Length"};
const Field kOptionValue{kDhcp, "dhcp.option.value", "Value", Kind::kHex};
const Field kOptionEnd{kDhcp, "dhcp.option.end", "End of Options"};
const Field kCircuit{kDhcp, "dhcp.option.agent_information_option.agent_circuit_id", "Circuit ID",
                     Kind::kHex};
const Field kRemote{kDhcp, "dhcp.option.agent_information_option.agent_remote_id", "Remote ID",
                    Kind::kHex};

// An option that is text, or a list of numbers or addresses of one size.
struct Option {
  uint32_t code;
  uint32_t item_size;
  Field field;
};

const std::array<Option, 22> kOptions{{
    {1, 4, {kDhcp, "dhcp.option.subnet_mask", "Subnet Mask", Kind::kIpv4}},
    {3, 4, {kDhcp, "dhcp.option.router", "Router", Kind::kIpv4}},
    {6, 4, {kDhcp, "dhcp.option.domain_name_server", "Domain Name Server", Kind::kIpv4}},
    {12, 0, {kDhcp, "dhcp.option.hostname", "Host Name", Kind::kString}},
    {15, 0, {kDhcp, "dhcp.option.domain_name", "Domain Name", Kind::kString}},
    {26, 2, {kDhcp, "dhcp.option.interface_mtu", "Interface MTU"}},
    {28, 4, {kDhcp, "dhcp.option.broadcast_address", "Broadcast Address", Kind::kIpv4}},
    {42, 4, {kDhcp, "dhcp.option.ntp_server", "NTP Server", Kind::kIpv4}},
    {50, 4, {kDhcp, "dhcp.option.requested_ip_address", "Requested Address", Kind::kIpv4}},
    {51, 4, {kDhcp, "dhcp.option.ip_address_lease_time", "Lease Time (s)"}},
    {kOverloadCode, 1, {kDhcp, "dhcp.option.option_overload", "Option Overload"}},
    {kMessageTypeCode,
     1,
     {kDhcp,
      "dhcp.option.dhcp",
      "DHCP",
      Kind::kInteger,
      {.names = kMessageTypes, .show = Show::kHeadline}}},
    {54, 4, {kDhcp, "dhcp.option.dhcp_server_id", "Server Identifier", Kind::kIpv4}},
    {55,
     1,
     {kDhcp,
      "dhcp.option.request_list_item",
      "Requested Option",
      Kind::kInteger,
      {.names = kCodes}}},
    {56, 0, {kDhcp, "dhcp.option.message", "Message", Kind::kString}},
    {57, 2, {kDhcp, "dhcp.option.dhcp_max_message_size", "Maximum Message Size"}},
    {58, 4, {kDhcp, "dhcp.option.renewal_time_value", "Renewal Time (s)"}},
    {59, 4, {kDhcp, "dhcp.option.rebinding_time_value", "Rebinding Time (s)"}},
    {60, 0, {kDhcp, "dhcp.option.vendor_class_id", "Vendor Class", Kind::kString}},
    {66, 0, {kDhcp, "dhcp.option.tftp_server_name", "TFTP Server Name", Kind::kString}},
    {67, 0, {kDhcp, "dhcp.option.bootfile_name", "Boot File Name", Kind::kString}},
    {93, 2, {kDhcp, "dhcp.option.client_system_architecture", "Client Architecture"}},
}};

bool isMac(uint32_t hardware_type, uint32_t size) {
  return (hardware_type == 1 || hardware_type == 6) && size == 6;
}

void readValue(Packet& packet, Cursor in, const Option& option) {
  if (option.field.kind == Kind::kString) return packet.add(option.field, untilNul(in.rest()));
  while (in.captured() >= option.item_size) {
    if (option.field.kind == Kind::kIpv4) {
      packet.add(option.field, in.take(4));
    } else {
      packet.add(option.field, option.item_size == 1   ? in.u8()
                               : option.item_size == 2 ? in.u16()
                                                       : in.u32());
    }
  }
}

void readOption(Packet& packet, Cursor in, uint32_t code) {
  const auto* option = std::ranges::find(kOptions, code, &Option::code);
  if (option != kOptions.end()) return readValue(packet, in, *option);
  if (code == kClientIdCode) {
    const Number type = in.u8();
    if (!isMac(type.value, in.remaining())) return;
    packet.add(kHardwareType, type);
    packet.add(kMac, in.take(6));
  }
  while (code == kRelayCode && in.captured() >= 2) {
    const uint32_t part = in.u8().value;
    const Slice value = in.take(in.u8().value);
    if (part == 1 || part == 2) packet.add(part == 1 ? kCircuit : kRemote, value);
  }
}

// What the options say about the rest of the message.
struct Findings {
  uint32_t type = kBootp;
  // Bits for the file name and the server name, which then hold more options.
  uint32_t overload = 0;
};

void readOptions(Packet& packet, Cursor& in, Findings& findings) {
  while (in.ok() && in.remaining() > 0) {
    const Number code = in.u8();
    if (code.value == kPad) continue;
    if (code.value == kEnd) return packet.add(kOptionEnd, code);
    const Number length = in.u8();
    const Cursor value = in.split(length.value);
    packet.addNumber(kOptionCode, code.value, in.since(code.range.offset));
    const Packet::Nested nested(packet);
    packet.add(kOptionLength, length);
    packet.add(kOptionValue, value.rest());
    readOption(packet, value, code.value);
    if (code.value == kMessageTypeCode) findings.type = Cursor(value).u8().value;
    if (code.value == kOverloadCode) findings.overload = Cursor(value).u8().value;
  }
}

void readNameOrOptions(Packet& packet, Cursor in, const Field& field, bool overloaded,
                       Findings& findings) {
  overloaded ? readOptions(packet, in, findings) : packet.add(field, untilNul(in.rest()));
}

// Addresses change during the exchange, so the ID alone ties it together, apart from which of its
// two rounds this is and whether a relay has passed it on.
void matchReply(Packet& packet, uint32_t operation, uint32_t type, uint32_t id) {
  if (type == kDecline || type == kRelease) return;
  const bool first_round = type == kDiscover || type == kOffer;
  const bool relayed = packet.source().port == packet.destination().port;
  const uint64_t key = uint64_t{id} << 2 | (first_round ? 2 : 0) | (relayed ? 1 : 0);
  if (operation == kBootRequest) packet.request(kDhcp, key, true);
  if (operation == kBootReply) packet.reply(kDhcp, key, true);
}

void readClient(Packet& packet, Cursor& in, Number hardware_type, Number hardware_size) {
  for (const Field* field : {&kClient, &kOffered, &kNextServer, &kRelay})
    packet.add(*field, in.take(4));
  packet.add(isMac(hardware_type.value, hardware_size.value) ? kMac : kHardware,
             in.split(16).take(hardware_size.value));
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number operation = in.u8();
  const Number hardware_type = in.u8();
  const Number hardware_size = in.u8();
  packet.add(kOperation, operation);
  packet.add(kHardwareType, hardware_type);
  packet.add(kHardwareSize, hardware_size);
  packet.add(kHops, in.u8());
  const Number id = in.u32();
  packet.add(kId, id);
  // Some Windows clients send the seconds little-endian.
  const Number seconds = in.u16();
  packet.add(kSeconds, seconds.has(0x00ff) ? seconds : seconds.bits(0xff00));
  const Number flags = in.u16();
  packet.add(kFlags, flags);
  {
    const Packet::Nested nested(packet);
    packet.add(kBroadcast, flags.bits(0x8000));
  }
  readClient(packet, in, hardware_type, hardware_size);
  const Cursor server_name = in.split(64);
  const Cursor file_name = in.split(128);

  Findings findings;
  if (Cursor(in).u32().value == kMagic) {
    packet.add(kCookie, in.take(4));
    readOptions(packet, in, findings);
  }
  const uint32_t overload = findings.overload;
  readNameOrOptions(packet, server_name, kServerName, (overload & 2) != 0, findings);
  readNameOrOptions(packet, file_name, kFile, (overload & 1) != 0, findings);
  if (!id.present()) return nullptr;
  if (findings.type == kBootp && in.ok()) packet.showProtocolAs("BOOTP");
  if (Text* info = packet.summary()) {
    findings.type == kBootp ? appendName(*info, kOperations, operation.value)
                            : appendName(*info << "DHCP ", kMessageTypes, findings.type);
    (*info << " - Transaction ID ").hex(id.value, 1);
  }
  matchReply(packet, operation.value, findings.type, id.value);
  return nullptr;
}

bool recognise(Bytes datagram) {
  Cursor in(datagram);
  const uint32_t operation = in.u8().value;
  in.skip(kFixedSize - 1);
  return (operation == kBootRequest || operation == kBootReply) && in.u32().value == kMagic;
}

}  // namespace
}  // namespace nightjar
