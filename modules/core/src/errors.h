#pragma once

#include <stdexcept>

namespace nightjar {

// Each carries one sentence for the user. Neither is thrown for a damaged packet.

// A file or the machine failed.
struct InputError : std::runtime_error {
  using runtime_error::runtime_error;
};

// The caller asked for something that cannot be.
struct RequestError : std::runtime_error {
  using runtime_error::runtime_error;
};

}  // namespace nightjar
