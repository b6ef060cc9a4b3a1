#pragma once

#include <array>
#include <vector>

#include "decode/sink.h"

namespace nightjar::reports {

enum class Transport : uint8_t { kTcp, kUdp };

// An address and a port.
struct Socket {
  uint8_t size = 0;
  std::array<uint8_t, 16> octets{};
  uint16_t port = 0;

  Bytes address() const { return {octets.data(), size}; }
  bool operator==(const Socket&) const = default;
};

// One TCP or UDP header of a packet. A tunnel has more than one.
struct Segment {
  Transport transport = Transport::kTcp;
  uint64_t stream = 0;
  Socket source;
  Socket destination;
  uint32_t tcp_flags = 0;

  // The best guess, if it is the first that was captured of its conversation.
  bool seemsFromClient() const;
};

// Gathers the transport headers of each packet, but not those that an ICMP error quotes.
class SegmentSink : public RowSink {
 public:
  void number(const Field& field, int64_t value, Range range, uint32_t level) final;
  void bytes(const Field& field, Bytes value, Range range, uint32_t level) final;
  void endRow(const Frame& frame, Bytes data) final;

 protected:
  SegmentSink();

  // Selects a field for the two `detail` calls.
  const Field& watch(std::string_view name);

  // `place` numbers a packet's segments from 0. A segment's details are the watched fields up to
  // the next segment. `take` follows when the packet has ended.
  virtual void begin(size_t place) = 0;
  virtual void detail(const Field& field, int64_t value) = 0;
  virtual void detail(const Field& field, Bytes value) = 0;
  virtual void take(const Segment& segment, size_t place, const Frame& frame) = 0;

 private:
  enum class Role : uint8_t {
    kDetail,
    kSource,
    kDestination,
    kTcpSourcePort,
    kUdpSourcePort,
    kDestinationPort,
    kStream,
    kFlags,
    kQuoter,
  };

  struct Gathered {
    Segment segment;
    // A header that is cut short or damaged gets no stream.
    bool whole = false;
  };

  void assign(Role role, std::initializer_list<std::string_view> names);

  // By Field::id.
  std::vector<Role> roles_;
  std::vector<Gathered> gathered_;
  Socket source_;
  Socket destination_;
  bool quoted_ = false;
};

}  // namespace nightjar::reports
