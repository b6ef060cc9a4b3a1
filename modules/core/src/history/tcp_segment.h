#pragma once

#include <array>
#include <cstdint>

namespace nightjar {

// Sequence numbers wrap around.
constexpr bool before(uint32_t a, uint32_t b) { return static_cast<int32_t>(a - b) < 0; }

struct SackBlock {
  uint32_t left = 0;
  uint32_t right = 0;
};

struct SackBlocks {
  std::array<SackBlock, 4> blocks{};
  uint8_t count = 0;
};

// What a TCP header says, with raw numbers.
struct TcpSegment {
  enum Flag : uint32_t { kFin = 0x01, kSyn = 0x02, kReset = 0x04, kPush = 0x08, kAck = 0x10 };

  // The handshake was not captured.
  static constexpr int8_t kScaleUnknown = -1;
  // The handshake did not agree on scaling.
  static constexpr int8_t kScaleUnused = -2;

  uint32_t sequence = 0;
  uint32_t acknowledgment = 0;
  uint32_t flags = 0;
  uint32_t window = 0;
  // Of the payload on the wire.
  uint32_t length = 0;
  // Of a SYN.
  int8_t offered_shift = kScaleUnused;
  SackBlocks sack{};

  bool has(uint32_t mask) const { return (flags & mask) != 0; }
  // SYN and FIN take a number too.
  uint32_t end() const { return sequence + length + (has(kSyn | kFin) ? 1 : 0); }
};

}  // namespace nightjar
