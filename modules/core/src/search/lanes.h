// Sixteen bytes at a time, by whatever vector instructions every machine of the target has.
#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

namespace nightjar {

// A comparison sets all bits of each lane for which it holds.
using Lanes = signed char __attribute__((vector_size(16)));

inline Lanes lanesOf(char each) { return Lanes{} + static_cast<signed char>(each); }

inline Lanes lanesAt(const char* place) {
  Lanes lanes;
  std::memcpy(&lanes, place, sizeof lanes);
  return lanes;
}

inline size_t countOf(char wanted, std::string_view text) {
  // As many as a lane can count.
  constexpr size_t kBlock = 124 * sizeof(Lanes);
  size_t count = 0;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
    Lanes counts{};
#pragma GCC unroll 4
    for (size_t at = 0; at < kBlock; at += sizeof(Lanes)) {
      counts -= lanesAt(&text[at]) == lanesOf(wanted);
    }
    for (size_t lane = 0; lane < sizeof(Lanes); ++lane) count += static_cast<size_t>(counts[lane]);
  }
  return count + std::ranges::count(text, wanted);
}

}  // namespace nightjar
