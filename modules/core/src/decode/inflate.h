#pragma once

#include <optional>
#include <vector>

#include "bytes.h"

namespace nightjar {

// The most that one message unpacks to.
inline constexpr size_t kMostInflatedBytes = size_t{16} * 1024 * 1024;

// Unpacks gzip, zlib or bare deflate, as far as the bytes go. Absent if they are none of these.
std::optional<std::vector<uint8_t>> inflated(Bytes packed);

}  // namespace nightjar
