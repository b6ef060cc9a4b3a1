#include "filter/pattern.h"

#include <array>

#include "filter/error.h"
#include "filter/literals.h"

namespace nightjar::filter {
namespace {

struct Lack {
  std::string_view start;
  std::string_view name;
};

// The first that fits what RE2 stumbled on.
constexpr auto kLacks = std::to_array<Lack>({{"(?=", "lookahead"},
                                             {"(?!", "lookahead"},
                                             {"(?<", "lookbehind or (?<name>…) groups"},
                                             {"(?>", "atomic groups"},
                                             {"(?(", "conditionals"},
                                             {"(?R", "recursion"},
                                             {"(?x", "the x flag"},
                                             {"(?#", "comments"},
                                             {"(?P=", "backreferences"},
                                             {"\\k", "backreferences"},
                                             {"\\g", "backreferences"},
                                             {"*+", "possessive repeats"},
                                             {"++", "possessive repeats"},
                                             {"?+", "possessive repeats"}});

RE2::Options bytewise() {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  return options;
}

// Mends two differences of RE2 from PCRE: it would pair bytes above 127 as Latin-1's upper and
// lower case, and its "$" would not match before a last line feed.
std::string adapt(const std::string& pattern) {
  static const RE2 kItem(
      R"((?s)(\\Q.*?(?:\\E|$)|\\x[[:xdigit:]]{2}|\\[0-7]{3}|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|.))",
      bytewise());
  static const RE2 kHighByte(R"([\x80-\xff]|\\x[89a-fA-F]|\\[23][0-7][0-7])", bytewise());
  static const RE2 kLetterless(R"((?s)(?:\\x..|\\.|[^A-Za-z\\])*)", bytewise());
  std::string adapted;
  re2::StringPiece rest(pattern);
  for (std::string item; RE2::Consume(&rest, kItem, &item);) {
    if (item == "$") {
      adapted += "(?:\\n?$)";
    } else if (item == "\\Z") {
      adapted += "(?:\\n?\\z)";
    } else if (RE2::PartialMatch(item, kHighByte) && RE2::FullMatch(item, kLetterless)) {
      adapted += "(?-i:" + item + ")";
    } else {
      adapted += item;
    }
  }
  return adapted;
}

std::string complaintAbout(const RE2& pattern) {
  const std::string& at = pattern.error_arg();
  std::string_view lack;
  if (at.size() == 2 && at[0] == '\\' && at[1] >= '1' && at[1] <= '9') lack = "backreferences";
  if (pattern.error_code() == RE2::ErrorRepeatSize)
    lack = "repeat counts above 1000 or out of order";
  for (const Lack& entry : kLacks) {
    if (lack.empty() && at.starts_with(entry.start)) lack = entry.name;
  }
  if (!lack.empty()) {
    return "Regular expressions are RE2's, which does without " + std::string(lack) + " (at " +
           quoted(at) + ").";
  }
  const std::string cause = pattern.error().substr(0, pattern.error().find(':'));
  const bool whole = at.empty() || at == pattern.pattern();
  return "The regular expression is wrong: " + cause + (whole ? "" : " at " + quoted(at)) + ".";
}

}  // namespace

std::unique_ptr<RE2> compilePattern(const Token& string) {
  if (string.symbol != Symbol::kString) {
    throw Mistake(string.text, "A regular expression in double quotes must follow \"matches\".");
  }
  RE2::Options options = bytewise();
  options.set_case_sensitive(false);
  auto pattern = std::make_unique<RE2>(adapt(unquote(string)), options);
  if (!pattern->ok()) throw Mistake(string.text, complaintAbout(*pattern));
  return pattern;
}

}  // namespace nightjar::filter
