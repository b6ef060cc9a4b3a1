#pragma once

#include <string>
#include <string_view>

namespace nightjar {

// The same text at the same offsets, as RE2 needs it: each CR is an LF, so that `$` matches
// before it, and each invalid byte is an ASCII substitute, so that `.` matches it. The result
// lies in `text` if nothing had to change, and otherwise in `buffer`.
std::string_view searchable(std::string_view text, std::string& buffer);

// The text with each CRLF as one LF, for expressions that name line ends.
std::string withoutCrBeforeLf(std::string_view text);

}  // namespace nightjar
