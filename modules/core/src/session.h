#pragma once

#include <memory>
#include <string>

namespace nightjar {

// Speaks proto/nightjar/core.proto. Used by one thread at a time.
class Session {
 public:
  Session();
  ~Session();

  // Answers a serialized Request with a serialized Reply. Errors come back as a Failure.
  std::string call(const std::string& request);

  // A serialized Reply that blames the request.
  static std::string refusal(const std::string& message);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace nightjar
