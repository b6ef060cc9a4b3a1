#pragma once

#include <optional>

#include "history/recent_map.h"

namespace nightjar {

struct Fragment {
  uint32_t offset = 0;
  bool last = false;
  Bytes bytes;
  Piece piece;
};

// IP datagrams of which some fragments have arrived.
class Fragments {
 public:
  // The datagram's payload, if this completes it. Where fragments overlap, the lower one counts.
  std::optional<Assembly> add(const FlowKey& datagram, const Fragment& fragment, int64_t time_ns);

 private:
  struct Held {
    uint32_t offset = 0;
    std::vector<uint8_t> bytes;
    Piece piece;
  };
  struct Partial {
    // By offset.
    std::vector<Held> held;
    size_t held_bytes = 0;
    std::optional<size_t> length;
    int64_t started_ns = 0;

    bool complete() const;
    Assembly join() const;
  };

  RecentMap<Partial> partials_{1024};
};

}  // namespace nightjar
