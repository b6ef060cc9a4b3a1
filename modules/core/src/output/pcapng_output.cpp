// Writes one section, which has the interfaces of all that were read. Simple packets may need
// another.
#include <map>
#include <set>
#include <unordered_map>

#include "files/direction.h"
#include "files/merger.h"
#include "output/output_sink.h"

namespace nightjar {
namespace {

using namespace pcapng;
using Wide = __int128_t;

constexpr int64_t kSecond = 1'000'000'000;
// An offset before every time that a frame can have.
constexpr int64_t kEarliestSeconds = -(int64_t{1} << 62) / kSecond - 1;

template <typename T>
Bytes bytesOf(const T& number) {
  return {reinterpret_cast<const uint8_t*>(&number), sizeof number};
}

// How the times of a written interface are counted.
struct Clock {
  uint8_t resolution = Interface::kNanoseconds;
  int64_t tick_ns = 1;
  int64_t offset_seconds = 0;

  static Clock of(const Interface& interface) {
    if (interface.tick_ns == 0) return {.offset_seconds = interface.offset_seconds};
    return {interface.resolution, interface.tick_ns, interface.offset_seconds};
  }

  std::optional<uint64_t> ticksAt(int64_t time_ns) const {
    const Wide since = Wide{time_ns} - Wide{offset_seconds} * kSecond;
    if (since < 0 || since > UINT64_MAX || time_ns % tick_ns != 0) return std::nullopt;
    return static_cast<uint64_t>(since) / tick_ns;
  }
};

class PcapngOutput final : public OutputSink {
 public:
  explicit PcapngOutput(const Merger& files) : files_(files) {}

  void endRow(const Frame& frame, Bytes data) override {
    if (!holdsPacket(frame)) return;
    const Record& record = frame.record;
    if (!started_) start();
    if (!written_.contains(record.interface)) describe(*record.interface);
    Written& interface = written_.at(record.interface);
    const size_t whole = record.interface->snap_length == 0
                             ? record.wire_length
                             : std::min(record.wire_length, record.interface->snap_length);
    // Only a simple packet can be without a time, and only in a section with one interface.
    if (!record.has_time && !record.has_far_time && ids_.size() == 1 &&
        record.options_length == 0 && data.size() == whole) {
      has_simple_packets_ = true;
      writeBlock(kSimplePacket, [&] {
        put(record.wire_length);
        out_.append(asText(data));
      });
    } else {
      writePacket(frame, data, interface);
    }
    ++rows_;
  }

  void finish() override {
    if (!started_) start();
  }

 private:
  struct Written {
    uint32_t id = 0;
    Clock clock;
  };

  // Describing all that are known keeps their numbers as they were.
  void start() {
    started_ = true;
    const std::vector<const Interface*> known = files_.interfaces();
    const size_t before = out_.size();
    writeSectionHeader(known);
    opening_ = out_.substr(before);
    for (const Interface* interface : known) describe(*interface);
  }

  void writeSectionHeader(const std::vector<const Interface*>& known) {
    std::string options;
    std::set<std::pair<uint16_t, std::string_view>> taken;
    const Section* last = nullptr;
    for (const Interface* interface : known) {
      if (interface->section == nullptr || interface->section == last) continue;
      last = interface->section;
      forEachOption(asBytes(last->options), false, [&](uint16_t code, Bytes value) {
        const bool may_repeat = code == kComment || code == kCustomText || code == kCustomBytes;
        const bool fresh = taken.emplace(code, may_repeat ? asText(value) : "").second;
        if (fresh && options.size() < kLargestRecord / 2) appendOption(code, value, options);
      });
    }
    writeBlock(kSectionHeader, [&] {
      put(kByteOrderMagic, uint16_t{1}, uint16_t{0}, int64_t{-1});
      putOptions(options);
    });
  }

  void describe(const Interface& interface) { describe(interface, Clock::of(interface)); }

  // The files of a rotated set describe the same interfaces again, and get the same numbers.
  void describe(const Interface& interface, const Clock& clock) {
    const std::string options = describedOptions(interface, clock);
    const Look look{interface.link_type, interface.snap_length, options};
    const uint32_t twins_before =
        interface.section == nullptr ? 0 : twins_[{interface.section, look}]++;
    const auto [entry, fresh] = ids_.try_emplace({look, twins_before}, ids_.size());
    written_[&interface] = {entry->second, clock};
    if (!fresh) return;
    if (std::exchange(has_simple_packets_, false)) out_.append(opening_);
    const size_t before = out_.size();
    writeBlock(kInterfaceDescription, [&] {
      put(interface.link_type, uint16_t{0}, interface.snap_length);
      putOptions(options);
    });
    if (ids_.size() == 1) opening_.append(out_, before);
  }

  static std::string describedOptions(const Interface& interface, const Clock& clock) {
    std::string options;
    if (interface.section == nullptr && !interface.name.empty()) {
      appendOption(kName, asBytes(std::string_view(interface.name).substr(0, UINT8_MAX)), options);
    }
    forEachOption(asBytes(interface.options), false, [&](uint16_t code, Bytes value) {
      if (code != kTimeResolution && code != kTimeOffset) appendOption(code, value, options);
    });
    if (clock.resolution != Interface::kMicroseconds) {
      appendOption(kTimeResolution, bytesOf(clock.resolution), options);
    }
    if (clock.offset_seconds != 0)
      appendOption(kTimeOffset, bytesOf(clock.offset_seconds), options);
    return options;
  }

  void writePacket(const Frame& frame, Bytes data, Written& interface) {
    const Record& record = frame.record;
    std::optional<uint64_t> ticks = interface.clock.ticksAt(record.time_ns);
    const bool keeps_far_time = record.has_far_time &&
                                interface.clock.resolution == record.interface->resolution &&
                                interface.clock.offset_seconds == record.interface->offset_seconds;
    if (!record.has_time && !keeps_far_time) warnOfBorrowedTime(frame);
    if (keeps_far_time) {
      ticks = farTicksOf(record, data);
    } else if (!ticks) {
      // A shift has made the time finer or earlier than the interface's clock can count.
      describe(*record.interface, {.offset_seconds = record.time_ns < 0 ? kEarliestSeconds : 0});
      ticks = interface.clock.ticksAt(record.time_ns);
    }
    options_.clear();
    if (record.options_length != 0) {
      copyOptions(kEnhancedPacket, optionsOf(record, data), record.interface->section->swapped,
                  options_);
    } else if (const auto flags = static_cast<uint32_t>(directionOf(record, data));
               flags != 0 && !record.interface->own.empty()) {
      // The addresses that told the direction are not saved.
      appendOption(kFlags, bytesOf(flags), options_);
    }
    const uint64_t stamp = ticks.value_or(0);
    writeBlock(kEnhancedPacket, [&] {
      put(interface.id, static_cast<uint32_t>(stamp >> 32), static_cast<uint32_t>(stamp),
          record.captured_length, record.wire_length);
      out_.append(asText(data)).append(padded(data.size()) - data.size(), '\0');
      putOptions(options_);
    });
  }

  void putOptions(const std::string& options) {
    if (options.empty()) return;
    out_.append(options);
    put(kEndOfOptions, uint16_t{0});
  }

  template <typename WriteBody>
  void writeBlock(BlockType type, const WriteBody& write_body) {
    const size_t start = out_.size();
    put(type, uint32_t{0});
    write_body();
    out_.resize(start + padded(out_.size() - start));
    const auto length = static_cast<uint32_t>(out_.size() - start + sizeof(uint32_t));
    put(length);
    std::memcpy(&out_[start + sizeof type], &length, sizeof length);
  }

  // An interface's link type, snap length and options.
  using Look = std::tuple<uint16_t, uint32_t, std::string>;

  const Merger& files_;
  bool started_ = false;
  bool has_simple_packets_ = false;
  // The section header and the first interface, which start a new section after simple packets.
  std::string opening_;
  std::unordered_map<const Interface*, Written> written_;
  // Interfaces of one section stay apart even if they look the same.
  std::map<std::pair<const Section*, Look>, uint32_t> twins_;
  std::map<std::pair<Look, uint32_t>, uint32_t> ids_;
  std::string options_;
};

}  // namespace

std::unique_ptr<OutputSink> pcapngOutput(const Merger& files) {
  return std::make_unique<PcapngOutput>(files);
}

}  // namespace nightjar
