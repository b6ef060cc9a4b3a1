#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace nightjar {

// Speaks proto/nightjar/core.proto. Used by one thread at a time.
class Session {
 public:
  Session();
  ~Session();

  // Answers a serialized Request with a serialized Reply. Errors come back as a Failure.
  // `lent` is text for the request to search, which is too large to copy into it.
  std::string call(const std::string& request, std::string_view lent = {});

  // A serialized Reply that blames the request.
  static std::string refusal(const std::string& message);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace nightjar
