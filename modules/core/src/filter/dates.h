#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "filter/value.h"

namespace nightjar {

struct ZoneOffset {
  // In seconds since 1970. A zone's first offset also covers the time before it.
  int64_t since_s;
  int32_t offset_s;
};

// In order of time. Empty for UTC.
using Zone = std::vector<ZoneOffset>;

namespace filter {

// Nanoseconds since 1970 for "2004-09-26 23:18:04.9+02:00" or "Sep 26, 2004 23:18:04.9 UTC".
// A clock time that comes twice in `zone` means the first.
std::optional<Wide> parseDate(std::string_view text, const Zone& zone);

}  // namespace filter
}  // namespace nightjar
