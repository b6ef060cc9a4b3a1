// The pcapng file format (draft-ietf-opsawg-pcapng).
#include <algorithm>

#include "files/format.h"

namespace nightjar {
namespace {

using namespace pcapng;

// A block is its type, its length, a body and its length again.
constexpr size_t kBodyStart = 8;
constexpr size_t kEnvelopeSize = 12;
constexpr size_t kMostInterfaces = 65536;

void stamp(const Interface& clock, uint64_t ticks, Record& record) {
  if (clock.ticks_per_second == 0) return;
  record.time_ns =
      static_cast<int64_t>(std::clamp<__int128_t>(clock.timeAt(ticks), INT64_MIN, INT64_MAX));
  record.has_time = true;
}

// Some writers count a closing zero byte.
std::string textOf(Bytes value) { return {value.begin(), std::ranges::find(value, 0)}; }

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
      window.prefetch(position_, length);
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
    if (skipping_ && type != kSectionHeader) return false;
    switch (type) {
      case kSectionHeader:
        readSection(body);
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

  void readSection(Bytes body) {
    require(body, 8);
    ++section_count_;
    // Some writers call version 1.0 "1.2".
    const auto minor = load<uint16_t>(body, 6);
    skipping_ = load<uint16_t>(body, 4) != 1 || (minor != 0 && minor != 2);
    if (skipping_) {
      if (position_ == 0) throw Damage{"its pcapng version is not 1.0"};
      return remarkOnce(remarked_version_, "a section whose pcapng version is not 1.0",
                        "such sections are skipped");
    }
    require(body, 16);
    Section added{.number = section_count_, .swapped = swapped_};
    checkOptions(kSectionHeader, body.subspan(16));
    copyOptions(kSectionHeader, body.subspan(16), swapped_, added.options);
    sections_.push_back(std::move(added));
    in_section_.clear();
  }

  void readInterface(Bytes body) {
    require(body, 8);
    if (in_section_.size() == kMostInterfaces) throw Damage{"a section has over 65,536 interfaces"};
    Interface added{.id = static_cast<uint32_t>(in_section_.size()),
                    .link_type = load<uint16_t>(body, 0),
                    .snap_length = load<uint32_t>(body, 4),
                    .section = &sections_.back()};
    const bool whole = forEachOption(body.subspan(8), swapped_, [&](uint16_t code, Bytes value) {
      if (code == kName) added.name = textOf(value);
      if (code == kDescription) added.description = textOf(value);
      if (code == kTimeResolution && value.size() == 1) added.setResolution(value[0]);
      if (code == kTimeOffset && value.size() == 8) {
        added.offset_seconds = static_cast<int64_t>(load<uint64_t>(value, 0));
      }
    });
    if (!whole) throw Damage{"a block is too short for its contents"};
    checkOptions(kInterfaceDescription, body.subspan(8));
    if (added.ticks_per_second == 0) {
      remarkOnce(remarked_resolution_, "an interface whose clock is too fine to count",
                 "the packets of such interfaces have no times");
    }
    copyOptions(kInterfaceDescription, body.subspan(8), swapped_, added.options);
    in_section_.push_back(&interfaces_.emplace_back(std::move(added)));
  }

  void readPacket(uint32_t type, Bytes body, Record& record) {
    require(body, 20);
    const uint32_t id = type == kEnhancedPacket ? load<uint32_t>(body, 0) : load<uint16_t>(body, 0);
    const uint64_t ticks = uint64_t{load<uint32_t>(body, 4)} << 32 | load<uint32_t>(body, 8);
    stamp(attach(id, record), ticks, record);
    record.wire_length = load<uint32_t>(body, 16);
    locate(body, 20, load<uint32_t>(body, 12), record);
    record.options_length =
        static_cast<uint32_t>(body.size() - 20 - padded(record.captured_length));
    if (record.options_length != 0) checkOptions(kEnhancedPacket, body.last(record.options_length));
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
    if (id >= in_section_.size()) throw Damage{"a packet names an interface that is not described"};
    record.interface = in_section_[id];
    record.link_type = record.interface->link_type;
    return *record.interface;
  }

  void locate(Bytes body, size_t data_start, uint32_t length, Record& record) const {
    require(body, data_start + length);
    record.offset = position_ + kBodyStart + data_start;
    record.captured_length = length;
  }

  void checkOptions(BlockType block, Bytes options) {
    if (areSound(block, options, swapped_)) return;
    remarkOnce(remarked_option_, "a block with an option of the wrong length",
               "such options are ignored");
  }

  void remarkOnce(bool& remarked, const char* found, const char* result) {
    if (std::exchange(remarked, true)) return;
    remarks_.push_back(std::string("has ") + found + " at byte " + std::to_string(position_) +
                       "; " + result + ".");
  }

  uint32_t section_count_ = 0;
  // In a section of another version.
  bool skipping_ = false;
  bool remarked_version_ = false;
  bool remarked_option_ = false;
  bool remarked_resolution_ = false;
  std::deque<Section> sections_;
  std::vector<const Interface*> in_section_;
};

}  // namespace

std::unique_ptr<Format> pcapngFormat(uint32_t magic) {
  return magic == kSectionHeader ? std::make_unique<Pcapng>() : nullptr;
}

}  // namespace nightjar
