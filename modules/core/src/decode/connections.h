#pragma once

#include <array>
#include <vector>

#include "bytes.h"
#include "decode/frame.h"

namespace nightjar {

// What is remembered of a TCP connection or a pair of UDP ports.
struct Connection {
  struct Side {
    uint32_t sequence_base = 0;
    bool has_base = false;
    int8_t window_shift = History::kScaleUnknown;
  };

  uint32_t stream = 0;
  std::array<Side, 2> sides{};
};

enum class Transport : uint8_t { kTcp, kUdp };

struct Endpoint {
  // 4 or 16 bytes.
  Bytes address;
  uint32_t port = 0;
};

// The connections seen lately, numbered in order of appearance for each transport.
//
// They are kept in two generations. When the young one is full the old one is forgotten, so a
// connection lasts at least until `generation_size` others have been active after it.
class Connections {
 public:
  struct Match {
    // Valid until the next `find`.
    Connection& connection;
    // The sender's place in `sides`.
    size_t sender;
  };

  explicit Connections(size_t generation_size = 262144);

  // Starts a connection if there is none between the two.
  Match find(Transport transport, const Endpoint& from, const Endpoint& to);

  // Makes it a new connection between the same endpoints.
  void restart(Transport transport, Connection& connection);

 private:
  // Both addresses, then ports, address size and transport.
  using Key = std::array<uint64_t, 5>;

  // A hash table with open addressing.
  class Generation {
   public:
    Connection* find(const Key& key, uint32_t hash);
    Connection& insert(const Key& key, uint32_t hash, const Connection& connection);
    size_t size() const { return entries_.size(); }
    void clear();

   private:
    struct Entry {
      Key key{};
      uint32_t hash = 0;
      Connection connection;
    };

    void link(size_t entry);

    std::vector<Entry> entries_;
    // 0 if free, else 1 more than a place in `entries_`. The size is a power of two.
    std::vector<uint32_t> slots_ = std::vector<uint32_t>(1024);
  };

  uint32_t hashOf(const Key& key) const;

  size_t generation_size_;
  // Random, so that no file can be made to collide.
  std::array<uint64_t, 6> seeds_{};
  Generation young_;
  Generation old_;
  std::array<uint32_t, 2> stream_counts_{};
};

}  // namespace nightjar
