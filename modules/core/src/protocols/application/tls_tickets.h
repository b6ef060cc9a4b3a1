#pragma once

#include "streams/stream_protocol.h"

namespace nightjar::tls {

// Tells TLS 1.3's session tickets, which are encrypted as data is, from a first reply. A server
// sends them once the client has finished its handshake, or in front of its first data. They are of
// a modest length, the same for each.
class Tickets {
 public:
  // For each clear handshake record.
  void noteHello(Side side, const Moment& sent) {
    if (side == Side::kServer && since_ns_ != 0) round_trip_ns_ = sent.time_ns - since_ns_;
    since_ns_ = side == Side::kClient ? sent.time_ns : 0;
  }
  void noteClientFinished(const Moment& sent) {
    since_ns_ = sent.time_ns;
    due_ = true;
  }

  // Takes each of the server's records in turn. One that is late counts as data, since it is
  // either a slow reply or comes with one.
  bool seemsOne(uint32_t length, const Moment& sent) {
    constexpr uint32_t kShortest = 48;
    constexpr uint32_t kLongest = 4096;
    constexpr int64_t kSlackNs = 5'000'000;
    due_ = due_ && length >= kShortest && length <= kLongest &&
           (length_ == 0 || length == length_) &&
           (sent.time_ns - since_ns_ - kSlackNs) / 2 <= round_trip_ns_;
    length_ = length;
    return due_;
  }

 private:
  int64_t since_ns_ = 0;
  int64_t round_trip_ns_ = 0;
  uint32_t length_ = 0;
  bool due_ = false;
};

}  // namespace nightjar::tls
