// IEEE 802.11: every frame's header, and the payload of data frames that are not encrypted.
#include "protocols/link/wlan.h"

#include "protocols/datagram_parts.h"
#include "protocols/link/llc.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

}  // namespace

const Protocol kWlan{"wlan", "IEEE 802.11", "802.11", Depth::kHeaders, decode};

namespace {

enum Type : uint32_t { kManagement, kControl, kDataFrame };

// The type in the high digit and the subtype in the low one.
enum Subtype : uint32_t {
  kAssociation = 0x00,
  kAssociated = 0x01,
  kReassociation = 0x02,
  kReassociated = 0x03,
  kProbe = 0x04,
  kProbeResponse = 0x05,
  kBeacon = 0x08,
  kDisassociate = 0x0a,
  kDeauthenticate = 0x0c,
  kWrapper = 0x17,
  kPowerSavePoll = 0x1a,
  kClearToSend = 0x1c,
  kAcknowledgement = 0x1d,
  kContentionFreeEnd = 0x1e,
  // Bits of a data frame's subtype.
  kWithoutData = 0x04,
  kWithQos = 0x08,
};

enum Flag : uint32_t {
  kToDs = 0x01,
  kFromDs = 0x02,
  kMoreFragments = 0x04,
  kProtected = 0x40,
  kOrder = 0x80
};

constexpr uint32_t kAggregate = 0x80;
constexpr uint32_t kSsidElement = 0;
constexpr uint32_t kChannelElement = 3;

constexpr auto kTypes = std::to_array<ValueName>({{kManagement, "Management frame"},
                                                  {kControl, "Control frame"},
                                                  {kDataFrame, "Data frame"},
                                                  {3, "Extension frame"}});
constexpr auto kSubtypes = std::to_array<ValueName>({{kAssociation, "Association Request"},
                                                     {kAssociated, "Association Response"},
                                                     {kReassociation, "Reassociation Request"},
                                                     {kReassociated, "Reassociation Response"},
                                                     {kProbe, "Probe Request"},
                                                     {kProbeResponse, "Probe Response"},
                                                     {kBeacon, "Beacon frame"},
                                                     {kDisassociate, "Disassociate"},
                                                     {0x0b, "Authentication"},
                                                     {kDeauthenticate, "Deauthentication"},
                                                     {0x0d, "Action"},
                                                     {0x0e, "Action No Ack"},
                                                     {0x12, "Trigger"},
                                                     {0x15, "VHT/HE NDP Announcement"},
                                                     {kWrapper, "Control Wrapper"},
                                                     {0x18, "802.11 Block Ack Req"},
                                                     {0x19, "802.11 Block Ack"},
                                                     {kPowerSavePoll, "Power-Save poll"},
                                                     {0x1b, "Request-to-send"},
                                                     {kClearToSend, "Clear-to-send"},
                                                     {kAcknowledgement, "Acknowledgement"},
                                                     {kContentionFreeEnd, "CF-End (Control-frame)"},
                                                     {0x20, "Data"},
                                                     {0x24, "Null function (No data)"},
                                                     {0x28, "QoS Data"},
                                                     {0x2c, "QoS Null function (No data)"}});

const Registration kByLink{kWlan, Table::kLinkType, {105}};

const Field kTypeAndSubtype{kWlan,
                            "wlan.fc.type_subtype",
                            "Type/Subtype",
                            Kind::kInteger,
                            {.hex_digits = 4, .names = kSubtypes, .show = Show::kHeadline}};
const Field kFrameControl{kWlan, "wlan.fc", "Frame Control", Kind::kInteger, kHex4};
const Field kVersion{kWlan, "wlan.fc.version", "Version"};
const Field kType{kWlan, "wlan.fc.type", "Type", Kind::kInteger, {.names = kTypes}};
const Field kSubtype{kWlan, "wlan.fc.subtype", "Subtype"};
const Field kFlags{kWlan, "wlan.flags", "Flags", Kind::kInteger, kHex2};
const Field kDirection{kWlan, "wlan.fc.ds", "DS Status", Kind::kInteger, kHex2};
// From the lowest bit.
const std::array<Field, 8> kEachFlag{{{kWlan, "wlan.fc.tods", "To DS", Kind::kFlag},
                                      {kWlan, "wlan.fc.fromds", "From DS", Kind::kFlag},
                                      {kWlan, "wlan.fc.frag", "More Fragments", Kind::kFlag},
                                      {kWlan, "wlan.fc.retry", "Retry", Kind::kFlag},
                                      {kWlan, "wlan.fc.pwrmgt", "Power Management", Kind::kFlag},
                                      {kWlan, "wlan.fc.moredata", "More Data", Kind::kFlag},
                                      {kWlan, "wlan.fc.protected", "Protected", Kind::kFlag},
                                      {kWlan, "wlan.fc.order", "+HTC/Order", Kind::kFlag}}};
const Field kDuration{kWlan, "wlan.duration", "Duration (µs)"};
const Field kReceiver{kWlan, "wlan.ra", "Receiver", Kind::kMac};
const Field kTransmitter{kWlan, "wlan.ta", "Transmitter", Kind::kMac};
const Field kDestination{kWlan, "wlan.da", "Destination", Kind::kMac};
const Field kSource{kWlan, "wlan.sa", "Source", Kind::kMac};
const Field kBssid{kWlan, "wlan.bssid", "BSS ID", Kind::kMac};
const Field kAnyAddress{kWlan, "wlan.addr", "Any Address", Kind::kMac, kHidden};
const Field kFragment{kWlan, "wlan.frag", "Fragment Number"};
const Field kSequence{kWlan, "wlan.seq", "Sequence Number"};
const Field kQos{kWlan, "wlan.qos", "QoS Control", Kind::kInteger, kHex4};
const Field kTrafficId{kWlan, "wlan.qos.tid", "Traffic ID"};
const Field kPriority{kWlan, "wlan.qos.priority", "Priority"};
const Field kReason{kWlan, "wlan.fixed.reason_code", "Reason Code", Kind::kInteger, kHex4};
const Field kSsid{kWlan, "wlan.ssid", "SSID", Kind::kHex};
const Field kChannel{kWlan, "wlan.ds.current_channel", "Current Channel"};

Slice readAddress(Packet& packet, Cursor& in) {
  const Slice address = in.take(6);
  packet.add(kAnyAddress, address);
  return address;
}

void addFrameControl(Packet& packet, Number control) {
  packet.add(kFrameControl, control);
  const Packet::Nested nested(packet);
  packet.add(kVersion, control.bits(0x0300));
  packet.add(kType, control.bits(0x0c00));
  packet.add(kSubtype, control.bits(0xf000));
  packet.add(kFlags, control.bits(0x00ff));
  const Packet::Nested flags(packet);
  packet.add(kDirection, control.bits(kToDs | kFromDs));
  for (size_t bit = 0; bit < kEachFlag.size(); ++bit)
    packet.add(kEachFlag[bit], control.bits(1U << bit));
}

void readControlFrame(Packet& packet, Cursor& in, uint32_t subtype, const Slice& receiver) {
  const bool anonymous =
      subtype == kClearToSend || subtype == kAcknowledgement || subtype == kWrapper;
  const Slice sender = anonymous ? Slice{} : readAddress(packet, in);
  if (subtype == kPowerSavePoll) packet.add(kBssid, receiver);
  packet.add(subtype == kContentionFreeEnd ? kBssid : kTransmitter, sender);
  packet.setAddresses(sender.bytes, receiver.bytes);
}

// Returns the sequence control field.
Number readAddresses(Packet& packet, Cursor& in, uint32_t direction, bool has_qos,
                     const Slice& receiver) {
  const Slice transmitter = readAddress(packet, in);
  const Slice third = readAddress(packet, in);
  const Number sequence = in.le16();
  const bool relayed = direction == (kToDs | kFromDs);
  const Slice source = relayed                ? readAddress(packet, in)
                       : direction == kFromDs ? third
                                              : transmitter;
  const Slice destination = (direction & kToDs) != 0 ? third : receiver;
  packet.add(kTransmitter, transmitter);
  // In an aggregate these places repeat the BSS ID, and each subframe has addresses of its own.
  if (!has_qos || !Cursor(in).u8().has(kAggregate)) {
    packet.add(kDestination, destination);
    packet.add(kSource, source);
  }
  if (!relayed)
    packet.add(kBssid, direction == kToDs ? receiver : direction == kFromDs ? transmitter : third);
  packet.add(kFragment, sequence.bits(0x000f));
  packet.add(kSequence, sequence.bits(0xfff0));
  packet.setAddresses(source.bytes, destination.bytes);
  return sequence;
}

void readManagementBody(Packet& packet, Cursor& in, uint32_t subtype, Text* info) {
  switch (subtype) {
    case kDisassociate:
    case kDeauthenticate:
      return packet.add(kReason, in.le16());
    case kProbe:
      break;
    case kAssociation:
    case kReassociation:
      in.skip(subtype == kAssociation ? 4 : 10);
      break;
    case kBeacon:
    case kProbeResponse:
      in.skip(12);
      break;
    default:
      return;
  }
  // A checksum that the capture did not announce may follow the elements, so failure is no damage.
  for (Cursor elements = in; elements.captured() >= 2;) {
    const uint32_t element = elements.u8().value;
    Cursor value = elements.split(elements.u8().value);
    if (element == kChannelElement) packet.add(kChannel, value.u8());
    if (element != kSsidElement || !elements.ok()) continue;
    packet.add(kSsid, value.rest());
    if (info != nullptr) (*info << ", SSID=\"").printable(value.rest().bytes) << "\"";
  }
}

const Protocol* readFrame(Packet& packet, Cursor& in, bool padded) {
  const uint32_t start = in.position();
  const Number control = in.u16();
  const uint32_t type = control.bits(0x0c00).value;
  const uint32_t subtype = type << 4 | control.bits(0xf000).value;
  packet.add(kTypeAndSubtype, control.as(subtype));
  addFrameControl(packet, control);
  const Number duration = in.le16();
  if (!in.ok()) return nullptr;
  Text* info = packet.summary();
  if (info != nullptr) appendName(*info, kSubtypes, subtype);
  if (control.has(0x0300) || type > kDataFrame) return nullptr;
  if (subtype != kPowerSavePoll) packet.add(kDuration, duration.bits(0x7fff));
  const Slice receiver = readAddress(packet, in);
  packet.add(kReceiver, receiver);
  if (type == kControl) {
    readControlFrame(packet, in, subtype, receiver);
    return nullptr;
  }

  const uint32_t direction = type == kDataFrame ? control.value & (kToDs | kFromDs) : 0;
  const bool has_qos = type == kDataFrame && (subtype & kWithQos) != 0;
  const Number sequence = readAddresses(packet, in, direction, has_qos, receiver);
  if (info != nullptr && in.ok())
    *info << ", SN=" << sequence.bits(0xfff0).value << ", FN=" << sequence.bits(0x000f).value;
  const Number qos = has_qos ? in.le16() : Number{};
  packet.add(kQos, qos);
  {
    const Packet::Nested nested(packet);
    packet.add(kTrafficId, qos.bits(0x000f));
    packet.add(kPriority, qos.bits(0x0007));
  }
  if (control.has(kOrder) && (type == kManagement || has_qos)) in.skip(4);
  if (type == kDataFrame && (subtype & kWithoutData) != 0) return nullptr;
  if (padded) in.skip(std::min((start - in.position()) % 4, in.remaining()));
  if (control.has(kProtected | kMoreFragments) || sequence.has(0x000f)) return &kData;
  if (type == kManagement) {
    readManagementBody(packet, in, subtype, info);
    return nullptr;
  }
  if (qos.has(kAggregate)) {
    packet.add(kDestination, readAddress(packet, in));
    packet.add(kSource, readAddress(packet, in));
    in.limit(in.u16().value);
  }
  return in.remaining() > 0 ? &kLlc : nullptr;
}

const Protocol* decode(Packet& packet, Cursor& in) { return readFrame(packet, in, false); }

}  // namespace

const Protocol* readPaddedWlan(Packet& packet, Cursor& in) {
  packet.enter(kWlan, in);
  return readFrame(packet, in, true);
}

}  // namespace nightjar
