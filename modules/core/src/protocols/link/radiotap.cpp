// Radiotap, the header that says how an 802.11 frame was received.
#include "protocols/link/wlan.h"

namespace nightjar {
namespace {

// The bit that announces each item.
enum Item : uint32_t {
  kTimerItem = 0,
  kFlagsItem = 1,
  kRateItem = 2,
  kChannelItem = 3,
  kSignalItem = 5,
  kNoiseItem = 6,
  kPowerItem = 10,
  kAntennaItem = 11,
  kMcsItem = 19,
};

constexpr uint32_t kAnotherSet = 1U << 29;
constexpr uint32_t kAnotherWord = 1U << 31;
constexpr uint32_t kHasChecksum = 0x10;
constexpr uint32_t kHasPadding = 0x20;

struct Layout {
  uint8_t alignment;
  uint8_t size;
};

constexpr auto kLayouts = std::to_array<Layout>(
    {{8, 8}, {1, 1},  {1, 1},  {2, 4},  {2, 2},  {1, 1}, {1, 1}, {2, 2}, {2, 2}, {2, 2},
     {1, 1}, {1, 1},  {1, 1},  {1, 1},  {2, 2},  {2, 2}, {1, 1}, {1, 1}, {4, 8}, {1, 3},
     {4, 8}, {2, 12}, {8, 12}, {2, 12}, {2, 12}, {2, 6}, {1, 1}, {2, 4}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kRadiotap{"radiotap", "Radiotap Header", "802.11", Depth::kHeaders, decode};
const Protocol kRadio{"wlan_radio", "802.11 Radio Information", "", Depth::kHeaders};
const Registration kByLink{kRadiotap, Table::kLinkType, {127}};

const Field kVersion{kRadiotap, "radiotap.version", "Version"};
const Field kLength{kRadiotap, "radiotap.length", "Header Length"};
const Field kPresent{kRadiotap, "radiotap.present.word", "Present Flags", Kind::kInteger, kHex8};
const Field kTimer{kRadiotap, "radiotap.mactime", "MAC Timestamp (µs)"};
const Field kFlags{kRadiotap, "radiotap.flags", "Flags", Kind::kInteger, kHex2};
const Field kChecksummed{kRadiotap, "radiotap.flags.fcs", "FCS at End", Kind::kFlag};
const Field kPadded{kRadiotap, "radiotap.flags.datapad", "Data Pad", Kind::kFlag};
const Field kBadChecksum{kRadiotap, "radiotap.flags.badfcs", "Bad FCS", Kind::kFlag};
const Field kRate{kRadiotap, "radiotap.datarate", "Data Rate (Mb/s)", Kind::kDecimal};
const Field kFrequency{kRadiotap, "radiotap.channel.freq", "Frequency (MHz)"};
const Field kChannelFlags{kRadiotap, "radiotap.channel.flags", "Channel Flags", Kind::kInteger,
                          kHex4};
const Field kSignal{kRadiotap, "radiotap.dbm_antsignal", "Signal (dBm)"};
const Field kNoise{kRadiotap, "radiotap.dbm_antnoise", "Noise (dBm)"};
const Field kPower{kRadiotap, "radiotap.txpower", "Transmit Power (dBm)"};
const Field kAntenna{kRadiotap, "radiotap.antenna", "Antenna"};
const Field kMcs{kRadiotap, "radiotap.mcs.index", "MCS Index"};
const Field kRadioChannel{kRadio, "wlan_radio.channel", "Channel", Kind::kInteger, kHeadline};
const Field kRadioFrequency{kRadio, "wlan_radio.frequency", "Frequency (MHz)"};
const Field kRadioSignal{kRadio, "wlan_radio.signal_dbm", "Signal (dBm)", Kind::kInteger,
                         kHeadline};
const Field kRadioNoise{kRadio, "wlan_radio.noise_dbm", "Noise (dBm)"};

struct Reception {
  Number flags;
  Number frequency;
  Number signal;
  Number noise;
};

void addSigned(Packet& packet, const Field& field, Number byte) {
  if (byte.present()) packet.addNumber(field, static_cast<int8_t>(byte.value), byte.range);
}

// IEEE 802.11n's rates.
void readMcs(Packet& packet, Cursor in) {
  constexpr uint32_t kKnowsIndex = 0x02;
  constexpr uint32_t kKnowsRate = 0x07;
  constexpr std::array<int64_t, 8> kHalfBitsPerCarrier{1, 2, 3, 4, 6, 8, 9, 10};
  const Number known = in.u8();
  const Number flags = in.u8();
  const Number index = in.u8();
  if (known.has(kKnowsIndex)) packet.add(kMcs, index);
  if ((known.value & kKnowsRate) != kKnowsRate || index.value >= 32 || !in.ok()) return;
  const int64_t carriers = flags.bits(0x03).value == 1 ? 108 : 52;
  const int64_t symbol_ns = flags.has(0x04) ? 3600 : 4000;
  const int64_t half_bits = kHalfBitsPerCarrier[index.value % 8] * carriers * (index.value / 8 + 1);
  packet.addNumber(kRate, half_bits * 500'000'000 / symbol_ns, index.range);
}

void readItem(Packet& packet, Cursor in, uint32_t item, Reception& reception) {
  switch (item) {
    case kTimerItem: {
      const Number low = in.le32();
      const uint64_t high = in.le32().value;
      if (in.ok())
        packet.addNumber(kTimer, static_cast<int64_t>(high << 32 | low.value),
                         in.since(low.range.offset));
      return;
    }
    case kFlagsItem: {
      reception.flags = in.u8();
      packet.add(kFlags, reception.flags);
      const Packet::Nested nested(packet);
      packet.add(kChecksummed, reception.flags.bits(kHasChecksum));
      packet.add(kPadded, reception.flags.bits(kHasPadding));
      return packet.add(kBadChecksum, reception.flags.bits(0x40));
    }
    case kRateItem: {
      const Number halves = in.u8();
      return packet.add(kRate, halves.as(halves.value * 500'000));
    }
    case kChannelItem:
      reception.frequency = in.le16();
      packet.add(kFrequency, reception.frequency);
      return packet.add(kChannelFlags, in.le16());
    case kSignalItem:
      reception.signal = in.u8();
      return addSigned(packet, kSignal, reception.signal);
    case kNoiseItem:
      reception.noise = in.u8();
      return addSigned(packet, kNoise, reception.noise);
    case kPowerItem:
      return addSigned(packet, kPower, in.u8());
    case kAntennaItem:
      return packet.add(kAntenna, in.u8());
    case kMcsItem:
      return readMcs(packet, in);
    default:
      return;
  }
}

// `in` is at the first word of presence bits. Items are aligned from `start`.
Reception readItems(Packet& packet, Cursor& in, uint32_t start) {
  Cursor words = in;
  Number word;
  do {
    word = in.le32();
    packet.add(kPresent, word);
  } while (word.has(kAnotherWord));
  Reception reception;
  // Further sets describe each antenna. Anything else that may follow has no layout known here.
  do {
    word = words.le32();
    for (uint32_t item = 0; item < kLayouts.size(); ++item) {
      if (!word.has(1U << item)) continue;
      in.skip((start - in.position()) % kLayouts[item].alignment);
      readItem(packet, in.split(kLayouts[item].size), item, reception);
    }
  } while (word.has(kAnotherWord) && word.has(kAnotherSet) && in.ok());
  return reception;
}

// 0 if the frequency is in no band.
uint32_t channelAt(uint32_t megahertz) {
  if (megahertz == 2484) return 14;
  if (megahertz >= 2412 && megahertz <= 2472) return (megahertz - 2407) / 5;
  if (megahertz >= 5000 && megahertz <= 5925) return (megahertz - 5000) / 5;
  return megahertz >= 5955 && megahertz <= 7115 ? (megahertz - 5950) / 5 : 0;
}

void addRadio(Packet& packet, const Cursor& in, const Reception& reception) {
  packet.enter(kRadio, in);
  if (const uint32_t channel = channelAt(reception.frequency.value); channel != 0) {
    packet.add(kRadioChannel, reception.frequency.as(channel));
  }
  if (reception.frequency.value != 0) packet.add(kRadioFrequency, reception.frequency);
  addSigned(packet, kRadioSignal, reception.signal);
  addSigned(packet, kRadioNoise, reception.noise);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const uint32_t start = in.position();
  packet.add(kVersion, in.u8());
  in.skip(1);
  const Number length = in.le16();
  packet.add(kLength, length);
  if (length.value < 8) in.reject();
  Cursor items = in.split(length.value - 4);
  const Reception reception = readItems(packet, items, start);
  packet.check(items);
  if (!in.ok() || in.remaining() == 0) return nullptr;
  addRadio(packet, in, reception);
  if (reception.flags.has(kHasChecksum)) in.limit(in.remaining() - 4);
  return reception.flags.has(kHasPadding) ? readPaddedWlan(packet, in) : &kWlan;
}

}  // namespace
}  // namespace nightjar
