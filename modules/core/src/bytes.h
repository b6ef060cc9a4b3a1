#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace nightjar {

using Bytes = std::span<const uint8_t>;

inline Bytes asBytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string_view asText(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace nightjar
