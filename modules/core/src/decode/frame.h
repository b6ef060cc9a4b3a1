#pragma once

#include "files/record.h"

namespace nightjar {

// What earlier packets decided about a packet's TCP or UDP header.
struct History {
  // The handshake was not captured.
  static constexpr int8_t kScaleUnknown = -1;
  // The handshake did not agree on scaling.
  static constexpr int8_t kScaleUnused = -2;

  uint32_t stream = 0;
  // Subtracted from the raw numbers.
  uint32_t sequence_base = 0;
  uint32_t acknowledgment_base = 0;
  int8_t window_shift = kScaleUnknown;
};

// All that decoding a frame needs besides its bytes.
struct Frame {
  Record record;
  uint64_t number = 0;
  int64_t since_first_ns = 0;
  int64_t since_previous_ns = 0;
  History history{};
};

}  // namespace nightjar
