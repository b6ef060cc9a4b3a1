#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "search/expression.h"
#include "search/needle.h"

namespace nightjar {

// Finds the lines that match. Where every match holds some text, only lines with it go to RE2.
class LineSearch {
 public:
  // `expression` must outlive it.
  explicit LineSearch(const SearchExpression& expression);

  bool hasNeedles() const { return !needles_.empty(); }

  // A place in each line that matches, up to that of its line end. For an expression that spans
  // lines, and has needles, these are the lines of which every match touches one.
  std::vector<uint32_t> linesIn(std::string_view text);

 private:
  std::vector<uint32_t> byNeedles(std::string_view text);
  std::vector<uint32_t> byExpression(std::string_view original);

  const SearchExpression& expression_;
  std::vector<Needle> needles_;
  bool tuned_ = false;
  std::string buffer_;
};

}  // namespace nightjar
