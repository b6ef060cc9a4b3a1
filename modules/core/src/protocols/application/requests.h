// The requests on one connection that await their replies.
#pragma once

#include <map>
#include <vector>

#include "streams/stream_protocol.h"

namespace nightjar {

inline constexpr size_t kMostAwaited = 16'384;

// For replies that come in the order of their requests.
template <typename Request, size_t kMost = kMostAwaited>
class Backlog {
 public:
  // Gives up the oldest if it is full.
  void push(Request request) {
    if (all().size() == kMost) {
      pop();
      ++given_up_;
    }
    requests_.push_back(std::move(request));
  }
  void pop(size_t count = 1) {
    answered_ += count;
    tidy();
  }
  void popNewest() {
    requests_.pop_back();
    tidy();
  }
  void clear() {
    pop(all().size());
    forgetGivenUp();
  }

  // The replies to requests that were given up come first.
  bool owesGivenUp() const { return given_up_ != 0; }
  void popGivenUp() { --given_up_; }
  void forgetGivenUp() { given_up_ = 0; }

  // A request that waited behind a hole in the capture may be read after its reply. Keeping it then
  // would pair every later reply with the request before its own.
  void noteStrayReply(const Message& reply) { stray_frame_ = reply.last.frame; }
  bool answeredAlready(const Message& request) const { return request.last.frame < stray_frame_; }

  bool empty() const { return requests_.empty(); }
  // The oldest first.
  std::span<Request> all() { return std::span(requests_).subspan(answered_); }
  // Null if there is none.
  Request* oldest() { return empty() ? nullptr : &all().front(); }
  Request* newest() { return empty() ? nullptr : &requests_.back(); }

  // Counts the room that has been needed, which is kept.
  size_t room() const { return requests_.capacity(); }
  size_t memory() const { return room() * sizeof(Request); }

 private:
  void tidy() {
    if (2 * answered_ < requests_.size()) return;
    requests_.erase(requests_.begin(), requests_.begin() + static_cast<ptrdiff_t>(answered_));
    answered_ = 0;
  }

  std::vector<Request> requests_;
  size_t answered_ = 0;
  uint64_t given_up_ = 0;
  uint64_t stray_frame_ = 0;
};

// For replies that name their requests. A key is used again only once it is answered, so the latest
// request with it counts.
class KeyedRequests {
 public:
  // Gives up the lowest key if it is full.
  void await(const Message& request, uint32_t key) {
    asked_[key] = request.last;
    if (asked_.size() > kMostAwaited) asked_.erase(asked_.begin());
  }
  void answer(Message& reply, uint32_t key) {
    if (const auto request = asked_.extract(key)) reply.replyTo(request.mapped());
  }

  bool empty() const { return asked_.empty(); }
  size_t memory() const { return asked_.size() * kNodeBytes; }

 private:
  static constexpr size_t kNodeBytes = 64;

  std::map<uint32_t, Moment> asked_;
};

}  // namespace nightjar
