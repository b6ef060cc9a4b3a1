#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace nightjar::filter {

// One part of a slice or of a choice of layers: i, i:n, i-j, :n or i:.
struct IndexRange {
  // From `begin` up to `end`, which may lie outside the whole.
  struct Bounds {
    int64_t begin;
    int64_t end;
  };

  // Negative ones count from the end.
  int64_t first = 0;
  int64_t last = -1;
  // If not 0, this counts in place of `last`.
  int64_t length = 0;

  Bounds within(int64_t size) const {
    const int64_t begin = first < 0 ? size + first : first;
    return {begin, length != 0 ? begin + length : (last < 0 ? size + last : last) + 1};
  }
};

// Reads "[0:2,5]", or "#[1-2]" and "#2". Throws Mistake.
std::vector<IndexRange> parseRanges(std::string_view text);

}  // namespace nightjar::filter
