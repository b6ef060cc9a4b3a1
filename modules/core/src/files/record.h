#pragma once

#include "bytes.h"

namespace nightjar {

struct Interface;

// Where a frame's bytes are, and what its file says about them.
struct Record {
  // The link type of a pcapng block that has a frame number but holds no packet.
  static constexpr uint16_t kNoPacket = 0xffff;

  uint64_t offset = 0;
  // Without `has_time`, that of the record before it, which keeps its place in a merge or range.
  int64_t time_ns = 0;
  // Lasts as long as the capture. Null with kNoPacket.
  const Interface* interface = nullptr;
  uint32_t file = 0;
  uint32_t captured_length = 0;
  uint32_t wire_length = 0;
  // How many bytes of pcapng options follow the packet and its padding.
  uint32_t options_length = 0;
  uint16_t link_type = 0;
  bool has_time = false;
  // Its pcapng block has a time, but one that `time_ns` cannot hold.
  bool has_far_time = false;
};

}  // namespace nightjar
