#pragma once

#include <memory>

namespace nightjar {

namespace core {
class SearchRequest;
class SearchReply;
}  // namespace core

// Answers proto/nightjar/search.proto for one session. Throws RequestError and InputError.
class SearchRequests {
 public:
  void answer(const core::SearchRequest& request, core::SearchReply& reply);
};

}  // namespace nightjar
