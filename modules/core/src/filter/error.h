#pragma once

#include <string>

#include "errors.h"

namespace nightjar {

// What is wrong with a display filter, and where.
struct FilterError : RequestError {
  FilterError(const std::string& message, size_t first, size_t count)
      : RequestError(message), offset(first), length(count) {}

  // In Unicode characters. The length is 0 if something is missing at the end.
  size_t offset;
  size_t length;
};

namespace filter {

// Thrown inside the compiler, where a place is a view into the filter's text.
struct Mistake : std::runtime_error {
  Mistake(std::string_view where, const std::string& message)
      : runtime_error(message), place(where) {}

  std::string_view place;
};

// Part of a filter as a message shows it: in quotes, and only the start of a long one.
std::string quoted(std::string_view text);

}  // namespace filter
}  // namespace nightjar
