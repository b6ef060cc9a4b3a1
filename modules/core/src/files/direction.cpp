#include "files/direction.h"

#include <algorithm>

#include "files/interface.h"
#include "files/pcapng.h"

namespace nightjar {
namespace {

constexpr uint16_t kEthernet = 1;
constexpr uint16_t kRawIp = 101;
constexpr uint16_t kCookedV1 = 113;
constexpr uint16_t kCookedV2 = 276;
constexpr size_t kEthernetHeader = 14;

Direction byFlags(const Record& record, Bytes data) {
  Direction found = Direction::kUnknown;
  pcapng::forEachOption(record, data, [&](uint16_t code, Bytes value, bool swapped) {
    if (code != pcapng::kFlags || value.size() != 4) return;
    const uint32_t bits = pcapng::load<uint32_t>(value, 0, swapped) & 3;
    if (bits != 3) found = static_cast<Direction>(bits);
  });
  return found;
}

// Types 0 to 3 are received: for this host, broadcast, multicast, or for another host.
Direction byPacketType(Bytes data, size_t at) {
  if (at >= data.size() || data[at] > 4) return Direction::kUnknown;
  return data[at] == 4 ? Direction::kOut : Direction::kIn;
}

Direction between(bool from_here, bool to_here) {
  if (from_here == to_here) return Direction::kUnknown;
  return from_here ? Direction::kOut : Direction::kIn;
}

Direction byIpAddresses(const OwnAddresses& own, Bytes packet) {
  const auto compare = [&](size_t at, size_t size) {
    if (packet.size() < at + 2 * size) return Direction::kUnknown;
    const auto isOwn = [&](size_t start) {
      return std::ranges::find(own.ip, asText(packet.subspan(start, size))) != own.ip.end();
    };
    return between(isOwn(at), isOwn(at + size));
  };
  if (packet.empty()) return Direction::kUnknown;
  return packet[0] >> 4 == 6 ? compare(8, 16) : compare(12, 4);
}

Direction byEthernetAddresses(const OwnAddresses& own, Bytes frame) {
  if (own.hardware.empty() || frame.size() < kEthernetHeader) return Direction::kUnknown;
  const Direction found =
      between(asText(frame.subspan(6, 6)) == own.hardware, asText(frame.first(6)) == own.hardware);
  if (found != Direction::kUnknown) return found;
  const bool to_a_group = (frame[0] & 1) != 0;
  return to_a_group ? Direction::kIn : byIpAddresses(own, frame.subspan(kEthernetHeader));
}

}  // namespace

Direction directionOf(const Record& record, Bytes data) {
  if (record.interface == nullptr) return Direction::kUnknown;
  if (const Direction flagged = byFlags(record, data); flagged != Direction::kUnknown)
    return flagged;
  switch (record.link_type) {
    case kCookedV1:
      return byPacketType(data, 1);
    case kCookedV2:
      return byPacketType(data, 10);
    case kEthernet:
      return byEthernetAddresses(record.interface->own, data);
    case kRawIp:
      return byIpAddresses(record.interface->own, data);
    default:
      return Direction::kUnknown;
  }
}

}  // namespace nightjar
