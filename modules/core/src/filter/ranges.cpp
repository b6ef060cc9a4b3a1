#include "filter/ranges.h"

#include <re2/re2.h>

#include "filter/error.h"

namespace nightjar::filter {
namespace {

IndexRange parseRange(std::string_view text) {
  static const RE2 kOne(R"(\s*(-?\w+)\s*)");
  static const RE2 kCounted(R"(\s*(-?\w+)\s*:\s*(\w+)\s*)");
  static const RE2 kThrough(R"(\s*(-?\w+)\s*-\s*(-?\w+)\s*)");
  static const RE2 kStart(R"(\s*:\s*(\w+)\s*)");
  static const RE2 kRest(R"(\s*(-?\w+)\s*:\s*)");
  const re2::StringPiece piece(text.data(), text.size());
  int32_t first = 0;
  int32_t second = 0;
  if (RE2::FullMatch(piece, kOne, RE2::CRadix(&first))) return {.first = first, .length = 1};
  if (RE2::FullMatch(piece, kRest, RE2::CRadix(&first))) return {.first = first};
  if (RE2::FullMatch(piece, kStart, RE2::CRadix(&second)) && second > 0) return {.length = second};
  if (RE2::FullMatch(piece, kCounted, RE2::CRadix(&first), RE2::CRadix(&second)) && second > 0) {
    return {.first = first, .length = second};
  }
  if (RE2::FullMatch(piece, kThrough, RE2::CRadix(&first), RE2::CRadix(&second)) &&
      (second >= first || (second < 0 && first >= 0))) {
    return {.first = first, .last = second};
  }
  throw Mistake(text,
                quoted(text) + " is not a range; write start:length, first-last or one position.");
}

}  // namespace

std::vector<IndexRange> parseRanges(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.starts_with('[')) text = text.substr(1, text.size() - 2);
  std::vector<IndexRange> ranges;
  while (true) {
    const size_t comma = text.find(',');
    ranges.push_back(parseRange(text.substr(0, comma)));
    if (comma == std::string_view::npos) return ranges;
    text.remove_prefix(comma + 1);
  }
}

}  // namespace nightjar::filter
