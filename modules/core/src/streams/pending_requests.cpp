#include "streams/pending_requests.h"

namespace nightjar {
namespace {

constexpr size_t kMostWaiting = 16'384;

}  // namespace

void PendingRequests::add(const Message& request, uint64_t key) {
  // It was answered in full while still being sent, as a refused upload is.
  if (key == 0 && request.side == Side::kClient && orphan_frame_ > request.first.frame) return;
  if (waiting_.size() == kMostWaiting) {
    if (waiting_.begin()->first == std::pair(Side::kClient, uint64_t{0})) ++dropped_;
    waiting_.erase(waiting_.begin());
  }
  waiting_.insert({{request.side, key}, request.last});
}

Reply PendingRequests::answer(const Message& reply, uint64_t key) {
  if (dropped_ != 0 && key == 0 && reply.side == Side::kServer) {
    --dropped_;
    return {};
  }
  const std::pair wanted{otherThan(reply.side), key};
  const auto request = waiting_.lower_bound(wanted);
  if (request == waiting_.end() || request->first != wanted) {
    if (key == 0 && reply.side == Side::kServer) orphan_frame_ = reply.last.frame;
    return {};
  }
  const Reply found = Reply::between(request->second, reply.first, reply.last);
  waiting_.erase(request);
  return found;
}

void PendingRequests::forgetUnkeyed(Side replier, uint64_t frame) {
  auto [request, end] = waiting_.equal_range({otherThan(replier), 0});
  while (request != end && request->second.frame < frame) request = waiting_.erase(request);
  if (replier == Side::kServer) dropped_ = 0;
}

Reply PendingRequests::takeTurn(Side side, const Moment& first, const Moment& last) {
  if (side == Side::kClient) {
    turn_ = last;
    return {};
  }
  // What the server had begun before is no answer to it.
  if (!turn_ || first.frame < turn_->frame) return {};
  const Reply found = Reply::between(*turn_, first, last);
  turn_.reset();
  return found;
}

}  // namespace nightjar
