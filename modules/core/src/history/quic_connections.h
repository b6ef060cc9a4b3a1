#pragma once

#include <bitset>

#include "history/recent_map.h"

namespace nightjar {

struct QuicConnection {
  struct Side {
    // Of the ID that it chose, which packets to it carry without a length.
    uint8_t id_size = 0;
    // How much of its Initial packets' CRYPTO stream has been reported.
    uint32_t hello_end = 0;
  };

  uint32_t number = 0;
  // The place in `sides` of the client.
  size_t client = 0;
  // The ID from which the keys of Initial packets are made.
  std::vector<uint8_t> key_id;
  // After a Retry the client picks new keys within the same connection.
  bool retried = false;
  std::array<Side, 2> sides{};
};

// The start of a CRYPTO stream, whose frames come in any order.
struct QuicHello {
  static constexpr size_t kLongest = 16384;

  std::vector<uint8_t> bytes;
  std::bitset<kLongest> received;
};

struct QuicConnections {
  RecentMap<QuicConnection> by_flow{100'000};
  // By flow and direction, only until a message is whole.
  RecentMap<QuicHello> hellos{2'000};
  uint32_t count = 0;
};

}  // namespace nightjar
