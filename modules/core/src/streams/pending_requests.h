#pragma once

#include <map>

#include "streams/stream_protocol.h"

namespace nightjar {

// The requests on one connection that wait for their replies. See Message for the calls.
class PendingRequests {
 public:
  void add(const Message& request, uint64_t key);
  Reply answer(const Message& reply, uint64_t key);
  Reply takeTurn(Side side, const Moment& first, const Moment& last);

  void endTurn() { turn_.reset(); }

  // A reply to a request from before `frame` may have been lost, so that counting would pair the
  // rest wrongly.
  void forgetUnkeyed(Side replier, uint64_t frame);
  bool empty() const { return waiting_.empty(); }

 private:
  std::multimap<std::pair<Side, uint64_t>, Moment> waiting_;
  std::optional<Moment> turn_;
  // The frame of the server's latest unkeyed reply that found no request.
  uint64_t orphan_frame_ = 0;
  // Of the client's unkeyed requests, dropped for want of room.
  uint64_t dropped_ = 0;
};

}  // namespace nightjar
