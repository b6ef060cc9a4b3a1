#include "reports/follower.h"

#include <utility>

#include "history/tcp_segment.h"

namespace nightjar::reports {
namespace {

constexpr size_t kFullBytes = size_t{4} * 1024 * 1024;
constexpr uint32_t kUdpHeaderSize = 8;

}  // namespace

Follower::Follower(Transport transport, uint64_t stream)
    : transport_(transport),
      stream_(stream),
      sequence_(watch("tcp.seq_raw")),
      acknowledgment_(watch("tcp.ack_raw")) {
  watch(transport == Transport::kTcp ? "tcp.len" : "udp.length");
  watch(transport == Transport::kTcp ? "tcp.payload" : "udp.payload");
}

bool Follower::full() const { return said_bytes_ >= kFullBytes; }

void Follower::finish() {
  client_.order.flush(client_);
  server_.order.flush(server_);
}

std::vector<Follower::Said> Follower::takeSaid() {
  said_bytes_ = 0;
  return std::exchange(said_, {});
}

void Follower::Direction::receive(const Chunk& chunk) {
  follower_.said_.push_back(
      {from_client_, chunk.moment.frame, 0, std::string(asText(chunk.bytes))});
  follower_.said_bytes_ += chunk.bytes.size();
}

void Follower::Direction::miss(uint64_t count) {
  follower_.said_.push_back({from_client_, follower_.frame_, count});
}

void Follower::begin(size_t place) {
  details_.resize(place);
  details_.emplace_back();
}

void Follower::detail(const Field& field, int64_t value) {
  Details& details = details_.back();
  const auto number = static_cast<uint32_t>(value);
  if (&field == &sequence_) {
    details.sequence = number;
  } else if (&field == &acknowledgment_) {
    details.acknowledgment = number;
  } else {
    details.length = number;
  }
}

void Follower::detail(const Field& /*field*/, Bytes value) {
  details_.back().payload.assign(value.begin(), value.end());
}

void Follower::take(const Segment& segment, size_t place, const Frame& frame) {
  if (segment.transport != transport_ || segment.stream != stream_) return;
  if (!ends_) {
    ends_ = segment.seemsFromClient() ? Ends{segment.source, segment.destination}
                                      : Ends{segment.destination, segment.source};
  }
  frame_ = frame.number;
  const bool from_client = segment.source == ends_->client;
  Direction& own = from_client ? client_ : server_;
  if (transport_ == Transport::kTcp) {
    addSegment(segment.tcp_flags, details_[place], own, from_client ? server_ : client_);
  } else {
    addDatagram(details_[place], own);
  }
}

void Follower::addSegment(uint32_t flags, const Details& details, Direction& own,
                          Direction& other) {
  // What a reset carries is a remark, and no part of the stream.
  if ((flags & TcpSegment::kReset) != 0) return;
  if ((flags & TcpSegment::kAck) != 0) {
    // What waited behind a hole that is now acknowledged was said before this.
    other.order.acknowledge(details.acknowledgment);
    other.order.add(0, {}, other);
  }
  const bool syn = (flags & TcpSegment::kSyn) != 0;
  const uint32_t sequence = details.sequence + (syn ? 1 : 0);
  if (syn) own.order.startAt(sequence);
  own.order.add(sequence,
                {.bytes = details.payload,
                 .length = details.length,
                 .moment = {.frame = frame_},
                 .last = (flags & TcpSegment::kFin) != 0},
                own);
}

void Follower::addDatagram(const Details& details, Direction& own) {
  if (!details.payload.empty())
    own.receive({.bytes = details.payload, .moment = {.frame = frame_}});
  const size_t captured = kUdpHeaderSize + details.payload.size();
  if (details.length > captured) own.miss(details.length - captured);
}

}  // namespace nightjar::reports
