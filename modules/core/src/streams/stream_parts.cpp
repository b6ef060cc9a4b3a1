#include "streams/stream_parts.h"

namespace nightjar {

Text& appendExcerpt(Text& info, Bytes text) {
  constexpr size_t kLongest = 160;
  constexpr std::string_view kBlanks = " \t\r\n";
  size_t length = std::min(text.size(), kLongest);
  // Not inside a UTF-8 sequence.
  while (length > kLongest - 3 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
  const std::string_view shown = asText(text.first(length));
  std::string_view gap;
  for (size_t word = shown.find_first_not_of(kBlanks); word < length;) {
    const size_t end = shown.find_first_of(kBlanks, word);
    (info << gap).printable(asBytes(shown.substr(word, end - word)));
    gap = " ";
    word = shown.find_first_not_of(kBlanks, end);
  }
  return info << (length < text.size() ? "…" : "");
}

}  // namespace nightjar
