#include "streams/segment_order.h"

namespace nightjar {
namespace {

constexpr size_t kMostHeldBytes = size_t{16} * 1024 * 1024;
// Nothing is sent again from further back.
constexpr int64_t kLargestWindow = int64_t{128} * 1024 * 1024;
// About what a map's node and a buffer cost.
constexpr size_t kOverhead = 160;

}  // namespace

void SegmentOrder::add(uint32_t sequence, const Chunk& chunk, Receiver& receiver) {
  if (chunk.length != 0 || chunk.last) {
    const int64_t ahead = static_cast<int32_t>(sequence - next_.value_or(sequence));
    startAt(sequence);
    if (ahead < -kLargestWindow) {
      // The ports are in use again, and the capture missed the handshake.
      flush(receiver);
      skip(sequence - next_.value_or(0), receiver);
      deliver(0, chunk, receiver);
    } else if (ahead <= 0) {
      deliver(-ahead, chunk, receiver);
    } else if (!waiting() && missed() >= ahead) {
      skip(ahead, receiver);
      deliver(0, chunk, receiver);
    } else {
      held_.emplace(position_ + ahead, Held{{chunk.bytes.begin(), chunk.bytes.end()}, chunk});
      share_.set(share_.bytes() + chunk.bytes.size() + kOverhead);
    }
  }
  if (waiting()) release(false, receiver);
}

// In a capture of one direction alone, nothing would ever say that a hole is for good.
int64_t SegmentOrder::missed() const {
  return acknowledged_ ? static_cast<int32_t>(*acknowledged_ - next_.value_or(0)) : INT64_MAX;
}

void SegmentOrder::release(bool all, Receiver& receiver) {
  while (waiting()) {
    auto& [position, held] = *held_.begin();
    if (position > position_) {
      const auto hole = static_cast<int64_t>(position - position_);
      const bool crowded = share_.bytes() > kMostHeldBytes || !share_.canGrow();
      if (!all && !crowded && missed() < hole) return;
      skip(hole, receiver);
    }
    held.chunk.bytes = held.bytes;
    deliver(position_ - position, held.chunk, receiver);
    share_.set(share_.bytes() - held.bytes.size() - kOverhead);
    held_.erase(held_.begin());
  }
}

void SegmentOrder::deliver(uint64_t overlap, const Chunk& chunk, Receiver& receiver) {
  if (overlap > chunk.length) return;
  if (overlap < chunk.bytes.size()) {
    Chunk fresh = chunk;
    fresh.bytes = chunk.bytes.subspan(overlap);
    fresh.length -= static_cast<uint32_t>(overlap);
    fresh.piece = chunk.piece.part(overlap, fresh.bytes.size());
    advance(fresh.bytes.size());
    receiver.receive(fresh);
    overlap = chunk.bytes.size();
  }
  if (overlap < chunk.length) skip(chunk.length - overlap, receiver);
  if (chunk.last) {
    advance(1);
    receiver.close();
  }
}

void SegmentOrder::skip(uint64_t count, Receiver& receiver) {
  advance(count);
  receiver.miss(count);
}

void SegmentOrder::advance(uint64_t count) {
  position_ += count;
  next_ = next_.value_or(0) + static_cast<uint32_t>(count);
}

}  // namespace nightjar
