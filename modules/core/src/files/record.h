#pragma once

#include <cstdint>

namespace nightjar {

// Where a frame's bytes are, and what its file says about them.
struct Record {
  // The link type of a pcapng block that has a frame number but holds no packet.
  static constexpr uint16_t kNoPacket = 0xffff;
  static constexpr uint32_t kNoInterface = 0xffffffff;

  uint64_t offset = 0;
  // Without `has_time`, that of the record before it, which keeps its place in a merge or range.
  int64_t time_ns = 0;
  uint32_t file = 0;
  uint32_t captured_length = 0;
  uint32_t wire_length = 0;
  uint32_t interface_id = kNoInterface;
  uint16_t link_type = 0;
  bool has_time = false;
};

}  // namespace nightjar
