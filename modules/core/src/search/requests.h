#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace nightjar {

namespace core {
class SearchRequest;
class SearchReply;
}  // namespace core

class LineSearch;
class SearchExpression;

// Answers proto/nightjar/search.proto for one session. Throws RequestError.
class SearchRequests {
 public:
  void answer(const core::SearchRequest& request, std::string_view lent, core::SearchReply& reply);

 private:
  std::shared_ptr<const SearchExpression> expression_;
  std::shared_ptr<LineSearch> lines_;
  std::string buffer_;
};

}  // namespace nightjar
