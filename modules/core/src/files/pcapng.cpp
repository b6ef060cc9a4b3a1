// The pcapng file format (draft-ietf-opsawg-pcapng).
#include <algorithm>

#include "files/format.h"

namespace nightjar {
namespace {

enum BlockType : uint32_t {
  kInterfaceDescription = 1,
  kObsoletePacket = 2,
  kSimplePacket = 3,
  kEnhancedPacket = 6,
  kJournalEntry = 9,
  kSystemEvent = 0x204,
  kSystemEventV2 = 0x216,
  kLargeSystemEvent = 0x221,
  kCustom = 0x00000bad,
  kCustomUncopied = 0x40000bad,
  kSectionHeader = 0x0a0d0d0a,
};

constexpr uint32_t kByteOrderMagic = 0x1a2b3c4d;
constexpr uint16_t kEndOfOptions = 0;
constexpr uint16_t kTimeResolution = 9;
constexpr uint16_t kTimeOffset = 14;
// A block is its type, its length, a body and its length again.
constexpr size_t kBodyStart = 8;
constexpr size_t kEnvelopeSize = 12;
constexpr size_t kMostInterfaces = 65536;
constexpr int64_t kSecond = 1'000'000'000;

using Wide = __int128_t;

struct Interface {
  uint16_t link_type = 0;
  uint32_t snap_length = 0;
  // 0 if the resolution is too fine to count in 64 bits.
  uint64_t ticks_per_second = 1'000'000;
  // 0 unless a tick is a whole number of nanoseconds, which saves a wide division.
  int64_t tick_ns = 1000;
  int64_t offset_seconds = 0;

  void setResolution(uint8_t resolution) {
    const uint64_t base = (resolution & 0x80) != 0 ? 2 : 10;
    ticks_per_second = 1;
    for (int power = resolution & 0x7f; power > 0; --power) {
      if (__builtin_mul_overflow(ticks_per_second, base, &ticks_per_second)) ticks_per_second = 0;
    }
    const bool whole = ticks_per_second != 0 && kSecond % ticks_per_second == 0;
    tick_ns = whole ? static_cast<int64_t>(kSecond / ticks_per_second) : 0;
  }

  void stamp(uint64_t ticks, Record& record) const {
    if (ticks_per_second == 0) return;
    Wide ns = tick_ns != 0 ? Wide{ticks} * tick_ns : Wide{ticks} * kSecond / ticks_per_second;
    ns += Wide{offset_seconds} * kSecond;
    record.time_ns = static_cast<int64_t>(std::clamp<Wide>(ns, INT64_MIN, INT64_MAX));
    record.has_time = true;
  }
};

void require(Bytes body, size_t size) {
  if (body.size() < size) throw Damage{"a block is too short for its contents"};
}

class Pcapng final : public Format {
 public:
  bool next(Window& window, Record& record) override {
    for (;;) {
      const Bytes start = window.view(position_, kEnvelopeSize);
      if (start.size() < kEnvelopeSize) return false;
      const auto type = load<uint32_t>(start, 0);
      if (type == kSectionHeader) readByteOrder(start);
      const auto length = load<uint32_t>(start, 4);
      if (length < kEnvelopeSize || length % 4 != 0) throw Damage{"a block's length is impossible"};
      if (length > kLargestRecord) throw Damage{"a block is longer than 16 MiB"};
      const Bytes block = window.view(position_, length);
      if (block.size() < length) return false;
      if (load<uint32_t>(block, length - 4) != length) throw Damage{"a block's two lengths differ"};

      const bool is_frame = read(type, block.subspan(kBodyStart, length - kEnvelopeSize), record);
      position_ += length;
      if (is_frame) return true;
    }
  }

 private:
  void readByteOrder(Bytes start) {
    if (load<uint32_t>(start, kBodyStart) != kByteOrderMagic) swapped_ = !swapped_;
    if (load<uint32_t>(start, kBodyStart) != kByteOrderMagic) {
      throw Damage{"a section has no byte-order mark"};
    }
  }

  bool read(uint32_t type, Bytes body, Record& record) {
    switch (type) {
      case kSectionHeader:
        require(body, 16);
        if (load<uint16_t>(body, 4) != 1) throw Damage{"a section's pcapng version is not 1"};
        interfaces_.clear();
        return false;
      case kInterfaceDescription:
        readInterface(body);
        return false;
      case kEnhancedPacket:
      case kObsoletePacket:
        readPacket(type, body, record);
        return true;
      case kSimplePacket:
        readSimplePacket(body, record);
        return true;
      // Wireshark numbers these, and people quote its numbers to each other.
      case kJournalEntry:
      case kSystemEvent:
      case kSystemEventV2:
      case kLargeSystemEvent:
        readOther(body, 0, record);
        return true;
      case kCustom:
      case kCustomUncopied:
        readOther(body, 4, record);
        return true;
      default:
        return false;
    }
  }

  void readInterface(Bytes body) {
    require(body, 8);
    if (interfaces_.size() == kMostInterfaces) throw Damage{"a section has over 65,536 interfaces"};
    Interface added{.link_type = load<uint16_t>(body, 0), .snap_length = load<uint32_t>(body, 4)};
    for (size_t at = 8; at + 4 <= body.size();) {
      const auto code = load<uint16_t>(body, at);
      const size_t size = load<uint16_t>(body, at + 2);
      if (code == kEndOfOptions) break;
      at += 4;
      require(body, at + size);
      if (code == kTimeResolution && size == 1) added.setResolution(body[at]);
      if (code == kTimeOffset && size == 8) {
        added.offset_seconds = static_cast<int64_t>(load<uint64_t>(body, at));
      }
      at += (size + 3) / 4 * 4;
    }
    interfaces_.push_back(added);
  }

  void readPacket(uint32_t type, Bytes body, Record& record) const {
    require(body, 20);
    const uint32_t id = type == kEnhancedPacket ? load<uint32_t>(body, 0) : load<uint16_t>(body, 0);
    const uint64_t ticks = uint64_t{load<uint32_t>(body, 4)} << 32 | load<uint32_t>(body, 8);
    attach(id, record).stamp(ticks, record);
    record.wire_length = load<uint32_t>(body, 16);
    locate(body, 20, load<uint32_t>(body, 12), record);
  }

  void readSimplePacket(Bytes body, Record& record) const {
    require(body, 4);
    const uint32_t snap_length = attach(0, record).snap_length;
    const uint32_t length = record.wire_length = load<uint32_t>(body, 0);
    locate(body, 4, snap_length == 0 ? length : std::min(length, snap_length), record);
  }

  void readOther(Bytes body, size_t data_start, Record& record) const {
    require(body, data_start);
    record.link_type = Record::kNoPacket;
    record.wire_length = static_cast<uint32_t>(body.size() - data_start);
    locate(body, data_start, record.wire_length, record);
  }

  const Interface& attach(uint32_t id, Record& record) const {
    if (id >= interfaces_.size()) throw Damage{"a packet names an interface that is not described"};
    record.interface_id = id;
    record.link_type = interfaces_[id].link_type;
    return interfaces_[id];
  }

  void locate(Bytes body, size_t data_start, uint32_t length, Record& record) const {
    require(body, data_start + length);
    record.offset = position_ + kBodyStart + data_start;
    record.captured_length = length;
  }

  std::vector<Interface> interfaces_;
};

}  // namespace

std::unique_ptr<Format> pcapngFormat(uint32_t magic) {
  return magic == kSectionHeader ? std::make_unique<Pcapng>() : nullptr;
}

}  // namespace nightjar
