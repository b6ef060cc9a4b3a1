// The pcap file format (draft-ietf-opsawg-pcap), and the variant with longer record headers.
#include <algorithm>
#include <array>

#include "files/format.h"

namespace nightjar {
namespace {

struct Variant {
  uint32_t magic;
  int64_t tick_ns;
  size_t record_header_size;
};

constexpr std::array kVariants{Variant{0xa1b2c3d4, 1000, 16}, Variant{0xa1b23c4d, 1, 16},
                               Variant{0xa1b2cd34, 1000, 24}};
constexpr size_t kFileHeaderSize = 24;
// Writers understate the snap length, so records up to libpcap's own limit are always believed.
constexpr uint32_t kUsualSnapLength = 262144;
// The other bits above the link type are reserved, and may not be written again.
constexpr uint16_t kCheckSequenceFlags = 0xf400;

class Pcap final : public Format {
 public:
  Pcap(const Variant& variant, bool swapped, Interface known)
      : variant_(variant), interface_(std::move(known)) {
    swapped_ = swapped;
  }

  bool next(Window& window, Record& record) override {
    if (position_ == 0 && !readFileHeader(window)) return false;
    const size_t header_size = variant_.record_header_size;
    const Bytes header = window.view(position_, header_size);
    if (header.size() < header_size) return false;

    record.time_ns = load<uint32_t>(header, 0) * int64_t{1'000'000'000} +
                     load<uint32_t>(header, 4) * variant_.tick_ns;
    record.has_time = true;
    record.captured_length = load<uint32_t>(header, 8);
    record.wire_length = load<uint32_t>(header, 12);
    if (minor_version_ < 4) orderOldLengths(record);
    record.interface = described_;
    record.link_type = interface_.link_type;
    record.offset = position_ + header_size;
    if (record.captured_length > largest_) throw Damage{"a packet's length is impossible"};
    // A crash of the machine can leave a tail of zeros.
    if (record.time_ns == 0 && record.captured_length == 0 && record.wire_length == 0) {
      throw Damage{"a packet's header is all zeros"};
    }
    const size_t size = header_size + record.captured_length;
    if (window.view(position_, size).size() < size) return false;
    position_ += size;
    window.prefetch(position_, size);
    return true;
  }

 private:
  // Up to version 2.2 the length on the wire came first, and in 2.3 either may.
  void orderOldLengths(Record& record) const {
    if (minor_version_ < 3 || record.captured_length > record.wire_length) {
      std::swap(record.captured_length, record.wire_length);
    }
  }

  bool readFileHeader(Window& window) {
    const Bytes header = window.view(0, kFileHeaderSize);
    if (header.size() < kFileHeaderSize) return false;
    if (load<uint16_t>(header, 4) != 2) throw Damage{"its pcap version is not 2"};
    minor_version_ = load<uint16_t>(header, 6);
    interface_.snap_length = load<uint32_t>(header, 16);
    interface_.link_type = static_cast<uint16_t>(load<uint32_t>(header, 20));
    interface_.link_flags = load<uint32_t>(header, 20) >> 16 & kCheckSequenceFlags;
    if (variant_.tick_ns == 1) interface_.setResolution(Interface::kNanoseconds);
    described_ = &interfaces_.emplace_back(interface_);
    largest_ = std::clamp(interface_.snap_length, kUsualSnapLength, kLargestRecord);
    position_ = kFileHeaderSize;
    return true;
  }

  Variant variant_;
  uint16_t minor_version_ = 0;
  uint32_t largest_ = 0;
  Interface interface_;
  const Interface* described_ = nullptr;
};

}  // namespace

std::unique_ptr<Format> pcapFormat(uint32_t magic, const Interface& known) {
  for (const Variant& variant : kVariants) {
    if (magic == variant.magic || magic == __builtin_bswap32(variant.magic)) {
      return std::make_unique<Pcap>(variant, magic != variant.magic, known);
    }
  }
  return nullptr;
}

}  // namespace nightjar
