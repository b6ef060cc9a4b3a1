#pragma once

#include "history/recent_map.h"

namespace nightjar {

// Requests in datagrams that wait for their replies.
class DatagramRequests {
 public:
  void add(const FlowKey& key, const Moment& now) {
    Moment* waiting = waiting_.find(key);
    // The wait for a request that is sent again began with its first sending.
    if (waiting != nullptr && now.time_ns - waiting->time_ns < kRetryWindowNs) return;
    (waiting != nullptr ? *waiting : waiting_.insert(key)) = now;
  }

  Reply answer(const FlowKey& key, int64_t time_ns) {
    auto* request = waiting_.find(key);
    if (request == nullptr) return {};
    const Reply reply{request->frame, time_ns - request->time_ns, time_ns - request->time_ns};
    waiting_.erase(*request);
    return reply;
  }

 private:
  static constexpr int64_t kRetryWindowNs = 5'000'000'000;

  RecentMap<Moment> waiting_{100'000};
};

}  // namespace nightjar
