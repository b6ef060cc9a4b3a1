#include "filter/error.h"

#include "decode/text.h"

namespace nightjar::filter {

std::string quoted(std::string_view text) {
  constexpr size_t kLongest = 60;
  const bool cut = text.size() > kLongest;
  const std::string_view mark = !cut && text.starts_with('"') && text.ends_with('"') ? "" : "\"";
  Text shown;
  (shown << mark).printable(asBytes(text.substr(0, kLongest))) << (cut ? "…" : "") << mark;
  return std::string(shown.view());
}

}  // namespace nightjar::filter
