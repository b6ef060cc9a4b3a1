// Spanning tree (IEEE 802.1D), with the part that its rapid and multiple versions share.
#include "protocols/link/stp.h"

#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

}  // namespace

const Protocol kStp{"stp", "Spanning Tree Protocol", "STP", Depth::kHeaders, decode};

namespace {

enum Type : uint32_t { kConfiguration = 0, kRapid = 2, kNotification = 0x80 };

constexpr auto kVersions = std::to_array<ValueName>(
    {{0, "Spanning Tree"}, {2, "Rapid Spanning Tree"}, {3, "Multiple Spanning Tree"}});
constexpr auto kTypes = std::to_array<ValueName>({{kConfiguration, "Configuration"},
                                                  {kRapid, "Rapid/Multiple Spanning Tree"},
                                                  {kNotification, "Topology Change Notification"}});

struct BridgeFields {
  Field priority;
  Field extension;
  Field address;
};

const Field kProtocolId{kStp, "stp.protocol", "Protocol Identifier", Kind::kInteger, kHex4};
const Field kVersion{kStp, "stp.version", "Version", Kind::kInteger, {.names = kVersions}};
const Field kType{
    kStp, "stp.type", "BPDU Type", Kind::kInteger, {.hex_digits = 2, .names = kTypes}};
const Field kFlags{kStp, "stp.flags", "Flags", Kind::kInteger, kHex2};
const Field kChangeAck{kStp, "stp.flags.tcack", "Topology Change Acknowledgment", Kind::kFlag};
const Field kChange{kStp, "stp.flags.tc", "Topology Change", Kind::kFlag};
const BridgeFields kRoot{{kStp, "stp.root.prio", "Root Priority"},
                         {kStp, "stp.root.ext", "Root System ID Extension"},
                         {kStp, "stp.root.hw", "Root System ID", Kind::kMac}};
const Field kCost{kStp, "stp.root.cost", "Root Path Cost"};
const BridgeFields kBridge{{kStp, "stp.bridge.prio", "Bridge Priority"},
                           {kStp, "stp.bridge.ext", "Bridge System ID Extension"},
                           {kStp, "stp.bridge.hw", "Bridge System ID", Kind::kMac}};
const Field kPort{kStp, "stp.port", "Port Identifier", Kind::kInteger, kHex4};
const Field kAge{kStp, "stp.msg_age", "Message Age (s)", Kind::kDecimal};
const Field kMaxAge{kStp, "stp.max_age", "Max Age (s)", Kind::kDecimal};
const Field kHello{kStp, "stp.hello", "Hello Time (s)", Kind::kDecimal};
const Field kForward{kStp, "stp.forward", "Forward Delay (s)", Kind::kDecimal};

void readBridge(Packet& packet, Cursor& in, const BridgeFields& fields, Text* info) {
  const Number id = in.u16();
  const Slice address = in.take(6);
  packet.add(fields.priority, id.as(id.value & 0xf000));
  packet.add(fields.extension, id.bits(0x0fff));
  packet.add(fields.address, address);
  if (info != nullptr)
    (*info << (id.value & 0xf000) << "/" << (id.value & 0x0fff) << "/").address(address.bytes);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  packet.add(kProtocolId, in.u16());
  const Number version = in.u8();
  const Number type = in.u8();
  packet.add(kVersion, version);
  packet.add(kType, type);
  if (!in.ok()) return nullptr;
  Text* info = packet.summary();
  if (type.value != kConfiguration && type.value != kRapid) {
    if (info != nullptr) appendName(*info, kTypes, type.value);
    return nullptr;
  }
  const Number flags = in.u8();
  packet.add(kFlags, flags);
  {
    const Packet::Nested nested(packet);
    packet.add(kChangeAck, flags.bits(0x80));
    packet.add(kChange, flags.bits(0x01));
  }
  if (info != nullptr) {
    *info << (type.value == kConfiguration ? "Conf. "
              : version.value > 2          ? "MST. "
                                           : "RST. ")
          << (flags.has(0x01) ? "TC + " : "") << "Root = ";
  }
  readBridge(packet, in, kRoot, info);
  const Number cost = in.u32();
  packet.add(kCost, cost);
  readBridge(packet, in, kBridge, nullptr);
  const Number port = in.u16();
  packet.add(kPort, port);
  if (info != nullptr && in.ok())
    (*info << "  Cost = " << cost.value << "  Port = ").hex(port.value, 4);
  for (const Field* timer : {&kAge, &kMaxAge, &kHello, &kForward}) {
    const Number time = in.u16();
    if (in.ok()) packet.addNumber(*timer, int64_t{time.value} * 1'000'000 / 256, time.range);
  }
  return nullptr;
}

}  // namespace
}  // namespace nightjar
