#pragma once

#include <memory>
#include <string>

namespace nightjar {

namespace core {
class SearchRequest;
class SearchReply;
}  // namespace core

class SearchExpression;

// Answers proto/nightjar/search.proto for one session. Throws RequestError.
class SearchRequests {
 public:
  void answer(const core::SearchRequest& request, core::SearchReply& reply);

 private:
  std::shared_ptr<const SearchExpression> expression_;
  std::string buffer_;
};

}  // namespace nightjar
