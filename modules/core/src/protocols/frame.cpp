#include "protocols/frame.h"

#include <algorithm>

#include "files/direction.h"
#include "files/interface.h"
#include "files/pcapng.h"

namespace nightjar {

const Protocol kFrame{"frame", "Frame", "", Depth::kRecord};

namespace {

// Wireshark has numbers of its own for link types.
struct Encapsulation {
  uint16_t link_type;
  uint16_t number;
};

constexpr auto kEncapsulations = std::to_array<Encapsulation>(
    {{1, 1},     {0, 15},    {6, 2},     {8, 3},     {9, 4},     {10, 6},    {12, 7},    {14, 7},
     {50, 4},    {51, 139},  {101, 7},   {104, 28},  {105, 20},  {107, 26},  {108, 174}, {113, 25},
     {117, 39},  {119, 21},  {127, 23},  {163, 24},  {165, 63},  {187, 41},  {189, 95},  {192, 97},
     {197, 98},  {201, 99},  {204, 19},  {220, 115}, {227, 125}, {228, 129}, {229, 130}, {239, 141},
     {249, 152}, {252, 155}, {253, 158}, {276, 210}});

constexpr auto kEncapsulationNames = std::to_array<ValueName>({{1, "Ethernet"},
                                                               {4, "PPP"},
                                                               {7, "Raw IP"},
                                                               {15, "BSD loopback"},
                                                               {20, "IEEE 802.11"},
                                                               {23, "IEEE 802.11 with radiotap"},
                                                               {25, "Linux cooked v1"},
                                                               {129, "Raw IPv4"},
                                                               {130, "Raw IPv6"},
                                                               {139, "PPPoE session"},
                                                               {174, "OpenBSD loopback"},
                                                               {210, "Linux cooked v2"}});
constexpr auto kDirections =
    std::to_array<ValueName>({{0, "Unknown"}, {1, "Inbound"}, {2, "Outbound"}});
constexpr auto kReceptions = std::to_array<ValueName>(
    {{0, "Not specified"}, {1, "Unicast"}, {2, "Multicast"}, {3, "Broadcast"}, {4, "Promiscuous"}});

const Field kNumber{kFrame, "frame.number", "Number", Kind::kInteger, kHeadline};
const Field kSection{kFrame, "frame.section_number", "Section Number"};
const Field kInterface{kFrame, "frame.interface_id", "Interface"};
const Field kInterfaceName{kFrame, "frame.interface_name", "Interface Name", Kind::kString};
const Field kInterfaceDescription{kFrame, "frame.interface_description", "Interface Description",
                                  Kind::kString};
const Field kEncapsulation{kFrame,
                           "frame.encap_type",
                           "Encapsulation Type",
                           Kind::kInteger,
                           {.names = kEncapsulationNames}};
const Field kDirection{kFrame, "frame.direction", "Direction", Kind::kString, kHeadline};
const Field kTime{kFrame, "frame.time", "Arrival Time", Kind::kDate};
const Field kEpoch{kFrame, "frame.time_epoch", "Epoch Time", Kind::kEpoch};
const Field kFarEpoch{kFrame, "frame.time_out_of_range", "Epoch Time, Out of Range", Kind::kString};
const Field kDelta{kFrame, "frame.time_delta", "Time Since Previous Frame", Kind::kDuration};
const Field kShownDelta{kFrame, "frame.time_delta_displayed", "Time Since Previous Shown Frame",
                        Kind::kDuration, kHidden};
const Field kRelative{kFrame, "frame.time_relative", "Time Since First Frame", Kind::kDuration};
const Field kLength{kFrame, "frame.len", "Length", Kind::kInteger, kHeadline};
const Field kCaptured{kFrame, "frame.cap_len", "Captured Length"};

const Field kComment{kFrame, "frame.comment", "Comment", Kind::kString};
const Field kFlags{kFrame, "frame.packet_flags", "Packet Flags", Kind::kInteger, kHex8};
const Field kFlagsDirection{kFrame,
                            "frame.packet_flags_direction",
                            "Direction",
                            Kind::kInteger,
                            {.hex_digits = 8, .names = kDirections}};
const Field kReception{kFrame,
                       "frame.packet_flags_reception_type",
                       "Reception Type",
                       Kind::kInteger,
                       {.names = kReceptions}};
const Field kFcsLength{kFrame, "frame.packet_flags_fcs_length", "FCS Length"};
const Field kCrcError{kFrame, "frame.packet_flags_crc_error", "CRC Error", Kind::kFlag};
const Field kDropCount{kFrame, "frame.drop_count", "Packets Dropped Before", Kind::kUnsigned};
const Field kPacketId{kFrame, "frame.packet_id", "Packet ID", Kind::kUnsigned};
const Field kQueue{kFrame, "frame.interface_queue", "Interface Queue"};

void addInterface(Packet& packet, const Record& record, Bytes data) {
  const Interface& interface = *record.interface;
  if (interface.section != nullptr) {
    packet.addNumber(kSection, interface.section->number);
    packet.addNumber(kInterface, interface.id);
  }
  if (!interface.name.empty()) {
    packet.addText(kInterfaceName, interface.name);
  } else if (interface.section != nullptr) {
    packet.addText(kInterfaceName, interface.description.empty() ? std::string_view("unknown")
                                                                 : interface.description);
  }
  if (!interface.description.empty()) packet.addText(kInterfaceDescription, interface.description);
  if (packet.wants(kEncapsulation)) {
    const auto* known =
        std::ranges::find(kEncapsulations, record.link_type, &Encapsulation::link_type);
    if (known != kEncapsulations.end()) packet.addNumber(kEncapsulation, known->number);
  }
  if (packet.wants(kDirection)) {
    const Direction direction = directionOf(record, data);
    if (direction != Direction::kUnknown) {
      packet.addText(kDirection, direction == Direction::kIn ? "in" : "out");
    }
  }
}

void addFarTime(Packet& packet, const Record& record, Bytes data) {
  constexpr size_t kDecimals = 9;
  const __int128_t ns = record.interface->timeAt(pcapng::farTicksOf(record, data));
  std::string text;
  for (__int128_t rest = ns < 0 ? -ns : ns; rest != 0 || text.size() <= kDecimals + 1; rest /= 10) {
    if (text.size() == kDecimals) text += '.';
    text += static_cast<char>('0' + rest % 10);
  }
  if (ns < 0) text += '-';
  std::ranges::reverse(text);
  packet.addText(kFarEpoch, text);
}

void addFlags(Packet& packet, uint32_t flags) {
  packet.addNumber(kFlags, flags);
  const Packet::Nested nested(packet);
  packet.addNumber(kFlagsDirection, flags & 3);
  packet.addNumber(kReception, flags >> 2 & 7);
  packet.addNumber(kFcsLength, flags >> 5 & 15);
  packet.addNumber(kCrcError, flags >> 24 & 1);
}

void addOption(Packet& packet, uint16_t code, Bytes value, bool swapped) {
  if (code == pcapng::kComment) {
    const std::string_view text = asText(value);
    packet.addText(kComment, text.substr(0, text.find('\0')));
  } else if (value.size() == sizeof(uint32_t)) {
    const auto number = pcapng::load<uint32_t>(value, 0, swapped);
    if (code == pcapng::kFlags) addFlags(packet, number);
    if (code == pcapng::kQueue) packet.addNumber(kQueue, number);
  } else if (value.size() == sizeof(int64_t)) {
    const auto number = pcapng::load<int64_t>(value, 0, swapped);
    if (code == pcapng::kDropCount) packet.addNumber(kDropCount, number);
    if (code == pcapng::kPacketId) packet.addNumber(kPacketId, number);
  }
}

}  // namespace

void addFrameFields(Packet& packet, const Frame& frame, Bytes data) {
  const Record& record = frame.record;
  packet.addNumber(kNumber, static_cast<int64_t>(frame.number));
  if (record.interface != nullptr) addInterface(packet, record, data);
  if (record.has_time) {
    packet.addNumber(kTime, record.time_ns);
    packet.addNumber(kEpoch, record.time_ns);
    packet.addNumber(kDelta, frame.since_previous_ns);
    packet.addNumber(kShownDelta, frame.since_shown_ns);
    packet.addNumber(kRelative, frame.since_first_ns);
  }
  if (record.has_far_time) addFarTime(packet, record, data);
  packet.addNumber(kLength, record.wire_length);
  packet.addNumber(kCaptured, record.captured_length, {0, record.captured_length});
  pcapng::forEachOption(record, data, [&](uint16_t code, Bytes value, bool swapped) {
    addOption(packet, code, value, swapped);
  });
}

}  // namespace nightjar
