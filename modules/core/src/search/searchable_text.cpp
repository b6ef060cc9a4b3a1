#include "search/searchable_text.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace nightjar {
namespace {

constexpr char kSubstitute = '\x1a';

size_t firstBeyondAscii(std::string_view text, size_t from) {
  size_t at = from;
  for (uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    if ((word & 0x8080808080808080U) != 0) break;
  }
  while (at < text.size() && static_cast<uint8_t>(text[at]) < 0x80) ++at;
  return at;
}

// Of the character that starts the text, or 0 if it is broken.
size_t sequenceLength(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const auto continues = [](char c) { return (static_cast<uint8_t>(c) & 0xc0) == 0x80; };
  return length <= text.size() && std::ranges::all_of(text.substr(1, length - 1), continues)
             ? length
             : 0;
}

}  // namespace

std::string_view searchable(std::string_view text, std::string& buffer) {
  bool copied = false;
  const auto replace = [&](size_t at, char with) {
    if (!copied) buffer.assign(text);
    copied = true;
    buffer[at] = with;
  };
  for (size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    replace(at, '\n');
  }
  for (size_t at = firstBeyondAscii(text, 0); at < text.size();) {
    const size_t length = sequenceLength(text.substr(at));
    if (length == 0) replace(at, kSubstitute);
    at = firstBeyondAscii(text, at + std::max<size_t>(length, 1));
  }
  return copied ? std::string_view(buffer) : text;
}

std::string withoutCrBeforeLf(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) result += text[at];
  }
  return result;
}

}  // namespace nightjar
