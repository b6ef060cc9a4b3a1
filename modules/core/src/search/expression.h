#pragma once

#include <re2/re2.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace nightjar {

// A regular expression as a user typed it, compiled for searching logs.
class SearchExpression {
 public:
  // Throws RequestError, which names the fault or the feature that RE2 lacks.
  SearchExpression(const std::string& text, bool literal, bool ignore_case);

  const RE2& compiled() const { return *compiled_; }
  bool matches(std::string_view text) const;

  // Otherwise no match holds a line end, and many lines can be searched as one text.
  bool spansLines() const { return spans_lines_; }

  // A few pieces of lower-case ASCII, of which every match holds one. Empty if there are none.
  std::vector<std::string> needles() const;

 private:
  std::unique_ptr<RE2> compiled_;
  bool spans_lines_ = false;
};

}  // namespace nightjar
