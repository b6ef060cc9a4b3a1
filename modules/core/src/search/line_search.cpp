#include "search/line_search.h"

#include <algorithm>

#include "search/searchable_text.h"

namespace nightjar {
namespace {

constexpr size_t kSampleBytes = size_t{8} * 1024;

bool endsLine(char byte) { return byte == '\n' || byte == '\r'; }

}  // namespace

LineSearch::LineSearch(const SearchExpression& expression) : expression_(expression) {
  for (const std::string& text : expression.needles()) needles_.emplace_back(text);
}

std::vector<uint32_t> LineSearch::linesIn(std::string_view text) {
  if (!hasNeedles()) return byExpression(text);
  if (!tuned_ && text.size() >= kSampleBytes) {
    tuned_ = true;
    for (Needle& needle : needles_) needle.tuneTo(text.substr(0, kSampleBytes));
  }
  return byNeedles(text);
}

std::vector<uint32_t> LineSearch::byNeedles(std::string_view text) {
  std::vector<uint32_t> found;
  std::vector<size_t> places;
  places.reserve(needles_.size());
  for (const Needle& needle : needles_) places.push_back(needle.find(text, 0));
  for (size_t at = std::ranges::min(places); at < text.size(); at = std::ranges::min(places)) {
    size_t start = at;
    while (start > 0 && !endsLine(text[start - 1])) --start;
    size_t end = at;
    while (end < text.size() && !endsLine(text[end])) ++end;
    if (expression_.spansLines() ||
        expression_.matches(searchable(text.substr(start, end - start), buffer_))) {
      found.push_back(static_cast<uint32_t>(at));
    }
    for (size_t index = 0; index < places.size(); ++index) {
      if (places[index] <= end) places[index] = needles_[index].find(text, end + 1);
    }
  }
  return found;
}

std::vector<uint32_t> LineSearch::byExpression(std::string_view original) {
  std::vector<uint32_t> found;
  const std::string_view text = searchable(original, buffer_);
  re2::StringPiece match;
  for (size_t from = 0; from < text.size() &&
                        expression_.compiled().Match({text.data(), text.size()}, from, text.size(),
                                                     RE2::UNANCHORED, &match, 1);) {
    const auto start = static_cast<size_t>(match.data() - text.data());
    // Neither the middle of a CRLF nor the place after the last line end is an empty line.
    const bool between = start > 0 && original.substr(start - 1).starts_with("\r\n");
    if (!between && (start != text.size() || text.back() != '\n')) {
      found.push_back(static_cast<uint32_t>(start));
    }
    from = std::min(text.find('\n', start), text.size()) + 1;
  }
  return found;
}

}  // namespace nightjar
