#pragma once

#include <optional>
#include <string>

#include "reports/segment_sink.h"
#include "streams/segment_order.h"

namespace nightjar::reports {

// Collects what the two sides of one conversation said, in order and without repeats.
class Follower final : public SegmentSink {
 public:
  // As the StreamChunk message in reports.proto.
  struct Said {
    bool from_client = false;
    uint64_t frame = 0;
    uint64_t missing = 0;
    std::string data{};
  };

  struct Ends {
    Socket client;
    Socket server;
  };

  Follower(Transport transport, uint64_t stream);

  bool full() const override;

  // Gives up on the holes that nothing has filled.
  void finish();
  std::vector<Said> takeSaid();
  // Empty until the conversation's first packet.
  const std::optional<Ends>& ends() const { return ends_; }

 private:
  class Direction final : public SegmentOrder::Receiver {
   public:
    Direction(Follower& follower, bool from_client)
        : order(follower.budget_), follower_(follower), from_client_(from_client) {}

    void receive(const Chunk& chunk) override;
    void miss(uint64_t count) override;
    void close() override {}

    SegmentOrder order;

   private:
    Follower& follower_;
    bool from_client_;
  };

  struct Details {
    uint32_t sequence = 0;
    uint32_t acknowledgment = 0;
    uint32_t length = 0;
    std::vector<uint8_t> payload;
  };

  void begin(size_t place) override;
  void detail(const Field& field, int64_t value) override;
  void detail(const Field& field, Bytes value) override;
  void take(const Segment& segment, size_t place, const Frame& frame) override;
  void addSegment(uint32_t flags, const Details& details, Direction& own, Direction& other);
  void addDatagram(const Details& details, Direction& own);

  Transport transport_;
  uint64_t stream_;
  const Field& sequence_;
  const Field& acknowledgment_;
  std::vector<Details> details_;
  std::optional<Ends> ends_;
  Budget budget_;
  Direction client_{*this, true};
  Direction server_{*this, false};
  uint64_t frame_ = 0;
  std::vector<Said> said_;
  size_t said_bytes_ = 0;
};

}  // namespace nightjar::reports
