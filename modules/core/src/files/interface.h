#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nightjar {

// The addresses of the interface that a capture was taken on, as raw bytes.
struct OwnAddresses {
  std::string hardware{};
  std::vector<std::string> ip{};

  bool empty() const { return hardware.empty() && ip.empty(); }
};

// A part of a pcapng file, with a byte order and interfaces of its own.
struct Section {
  // From 1 within its file.
  uint32_t number = 0;
  bool swapped = false;
  // In this machine's byte order.
  std::string options{};
};

// What a file says of where its packets were seen. A pcap file has one.
struct Interface {
  static constexpr uint64_t kSecond = 1'000'000'000;
  static constexpr uint8_t kMicroseconds = 6;
  static constexpr uint8_t kNanoseconds = 9;

  // Its place in its section.
  uint32_t id = 0;
  uint16_t link_type = 0;
  // The upper half of a pcap file's link type, which describes the frame check sequence.
  uint16_t link_flags = 0;
  // 0 for no limit.
  uint32_t snap_length = 0;

  // As pcapng's if_tsresol.
  uint8_t resolution = kMicroseconds;
  // 0 if the resolution is too fine to count in 64 bits.
  uint64_t ticks_per_second = 1'000'000;
  // 0 unless a tick is a whole number of nanoseconds.
  int64_t tick_ns = 1000;
  int64_t offset_seconds = 0;

  std::string name{};
  std::string description{};
  OwnAddresses own{};
  // Null in a pcap file.
  const Section* section = nullptr;
  // Its pcapng options, in this machine's byte order.
  std::string options{};

  // Nanoseconds since 1970. `ticks_per_second` must not be 0.
  __int128_t timeAt(uint64_t ticks) const {
    const __int128_t wide = ticks;
    // Whole nanoseconds save a wide division.
    return (tick_ns != 0 ? wide * tick_ns : wide * kSecond / ticks_per_second) +
           __int128_t{offset_seconds} * kSecond;
  }

  void setResolution(uint8_t code) {
    const uint64_t base = (code & 0x80) != 0 ? 2 : 10;
    resolution = code;
    ticks_per_second = 1;
    for (int power = code & 0x7f; power > 0; --power) {
      if (__builtin_mul_overflow(ticks_per_second, base, &ticks_per_second)) ticks_per_second = 0;
    }
    const bool whole = ticks_per_second != 0 && kSecond % ticks_per_second == 0;
    tick_ns = whole ? static_cast<int64_t>(kSecond / ticks_per_second) : 0;
  }
};

}  // namespace nightjar
