#pragma once

#include <map>
#include <optional>

#include "history/budget.h"
#include "history/history.h"

namespace nightjar {

// A segment's payload.
struct Chunk {
  // As far as captured.
  Bytes bytes;
  // On the wire.
  uint32_t length = 0;
  Piece piece{};
  Moment moment{};
  // A FIN follows it.
  bool last = false;
};

// Puts one direction of a TCP connection in order, without what was sent twice.
//
// Segments after a hole wait until it is filled, or until it is clear that the capture missed it:
// the receiver has acknowledged it, or too much is waiting.
class SegmentOrder {
 public:
  class Receiver {
   public:
    // Never without bytes.
    virtual void receive(const Chunk& chunk) = 0;
    // So many bytes were not captured.
    virtual void miss(uint64_t count) = 0;
    virtual void close() = 0;

   protected:
    ~Receiver() = default;
  };

  explicit SegmentOrder(Budget& budget) : share_(budget) {}

  // Sets the number of the first byte, unless that is settled. Otherwise the first `add` does.
  void startAt(uint32_t sequence) { next_ = next_.value_or(sequence); }
  // For every segment of this direction, also empty ones. `sequence` numbers its first data byte.
  void add(uint32_t sequence, const Chunk& chunk, Receiver& receiver);
  // For every acknowledgment from the other direction.
  void acknowledge(uint32_t number) { acknowledged_ = number; }
  // Until the next one comes: the other direction is not being captured.
  void expectNoAcknowledgment() { acknowledged_.reset(); }
  // More is acknowledged than was seen, beyond the one number that a FIN takes.
  bool missesData() const { return next_ && acknowledged_ && missed() > 1; }
  // Gives up on all holes, as at the end of a capture.
  void flush(Receiver& receiver) { release(true, receiver); }

  void dropWaiting() {
    held_.clear();
    share_.set(0);
  }

  bool waiting() const { return !held_.empty(); }

 private:
  struct Held {
    std::vector<uint8_t> bytes;
    Chunk chunk;
  };

  void deliver(uint64_t overlap, const Chunk& chunk, Receiver& receiver);
  void release(bool all, Receiver& receiver);
  // How many bytes from here on are known to be missing from the capture.
  int64_t missed() const;
  void skip(uint64_t count, Receiver& receiver);
  void advance(uint64_t count);

  std::optional<uint32_t> next_;
  // The same place, counted from the start without wrapping around.
  uint64_t position_ = 0;
  std::optional<uint32_t> acknowledged_;
  // By position.
  std::multimap<uint64_t, Held> held_;
  Budget::Share share_;
};

}  // namespace nightjar
