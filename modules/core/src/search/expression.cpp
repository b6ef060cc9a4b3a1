#include "search/expression.h"

#include <re2/filtered_re2.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>

#include "errors.h"

namespace nightjar {
namespace {

constexpr int kShortestNeedle = 2;
constexpr size_t kMostNeedles = 16;
constexpr size_t kMostAtoms = 500;
constexpr size_t kShortestCommonStart = 4;
constexpr int64_t kMostMemory = 32 << 20;

struct Lack {
  std::string_view start;
  std::string_view name;
};

// What other dialects have, by how the part that RE2 refuses starts.
constexpr std::array kLacks = {Lack{"(?=", "lookahead"},
                               Lack{"(?!", "lookahead"},
                               Lack{"(?<", "lookbehind"},
                               Lack{"(?>", "atomic groups"},
                               Lack{"(?(", "conditionals"},
                               Lack{"(?R", "recursion"},
                               Lack{"(?1", "recursion"},
                               Lack{"(?&", "recursion"},
                               Lack{"(?#", "comments"},
                               Lack{"(?x", "free spacing"},
                               Lack{"(?|", "branch resets"},
                               Lack{"(?P", "backreferences"},
                               Lack{"\\k", "backreferences"},
                               Lack{"\\g", "backreferences"},
                               Lack{"\\K", "match resets"},
                               Lack{"\\G", "continuing anchors"},
                               Lack{"\\u", "\\u escapes, but has \\x{e9}"},
                               Lack{"\\Z", "\\Z, but has \\z"},
                               Lack{"\\h", "\\h, but has [ \\t]"},
                               Lack{"\\R", "\\R, but has \\n"}};

std::string lacking(std::string_view name) {
  return "RE2, which searches in linear time, has no " + std::string(name);
}

std::string causeOf(const RE2& refused) {
  const std::string& part = refused.error_arg();
  switch (refused.error_code()) {
    case RE2::ErrorMissingParen:
      return "a ( is not closed; write \\( for the character itself";
    case RE2::ErrorUnexpectedParen:
      return "a ) was not opened; write \\) for the character itself";
    case RE2::ErrorMissingBracket:
      return "a [ is not closed; write \\[ for the character itself";
    case RE2::ErrorRepeatArgument:
      return part + " has nothing before it to repeat; write .* for any text";
    case RE2::ErrorRepeatSize:
      return part + " is not a count from 0 to 1000";
    case RE2::ErrorPatternTooLarge:
      return "it is too large";
    case RE2::ErrorRepeatOp:
      return part.ends_with('+') ? lacking("possessive quantifiers") : refused.error();
    case RE2::ErrorBadEscape:
    case RE2::ErrorBadPerlOp:
    case RE2::ErrorBadNamedCapture:
      if (part.size() == 2 && part[0] == '\\' && part[1] >= '1' && part[1] <= '9') {
        return lacking("backreferences");
      }
      for (const Lack& lack : kLacks) {
        if (part.starts_with(lack.start) && !part.starts_with("(?P<")) return lacking(lack.name);
      }
      return refused.error();
    default:
      return refused.error();
  }
}

// Older releases of RE2 know named groups only as (?P<name>...).
std::string withPythonGroupNames(std::string text) {
  static const RE2 kNamedGroup(R"re(((?:^|[^\\])(?:\\\\)*\(\?)(<\w+>))re");
  RE2::GlobalReplace(&text, kNamedGroup, "\\1P\\2");
  return text;
}

bool speaksOfLineEnds(const std::string& text) {
  // Within a class, as in [^\n], a line end is named to keep it out.
  static const RE2 kNegatedClass(R"re(\[\^(?:\\.|[^\]\\])*\])re");
  static const RE2 kLineEnd(R"re((?:^|[^\\])(?:\\\\)*(?:\\[nAz]|\(\?[imU]*s)|\n)re");
  std::string outside = text;
  RE2::GlobalReplace(&outside, kNegatedClass, ".");
  return RE2::PartialMatch(outside, kLineEnd);
}

std::string longestAsciiRun(std::string_view text) {
  std::string_view longest;
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && static_cast<unsigned char>(text[end]) < 0x80 && text[end] != '\n') {
      ++end;
    }
    if (end - start > longest.size()) longest = text.substr(start, end - start);
  }
  return std::string(longest);
}

// Replaces texts that start alike with what they have in common.
std::vector<std::string> byCommonStart(std::vector<std::string> texts) {
  std::ranges::sort(texts);
  std::vector<std::string> starts;
  for (const std::string& text : texts) {
    const size_t common =
        starts.empty() ? 0 : std::ranges::mismatch(text, starts.back()).in1 - text.begin();
    if (common >= kShortestCommonStart) {
      starts.back().resize(common);
    } else {
      starts.push_back(text);
    }
  }
  return starts;
}

std::vector<std::string> reversed(std::vector<std::string> texts) {
  for (std::string& text : texts) std::ranges::reverse(text);
  return texts;
}

}  // namespace

SearchExpression::SearchExpression(const std::string& text, bool literal, bool ignore_case) {
  const std::string pattern = literal ? RE2::QuoteMeta(text) : withPythonGroupNames(text);
  spans_lines_ = speaksOfLineEnds(pattern);
  RE2::Options options;
  options.set_log_errors(false);
  options.set_max_mem(kMostMemory);
  options.set_case_sensitive(!ignore_case);
  options.set_never_nl(!spans_lines_);
  // Checked as typed, since a flag in front would give a leading * something to repeat.
  if (const RE2 typed(pattern, options); !typed.ok()) {
    throw RequestError("Cannot search for '" + text + "': " + causeOf(typed) + ".");
  }
  compiled_ = std::make_unique<RE2>("(?m)" + pattern, options);
}

bool SearchExpression::matches(std::string_view text) const {
  return compiled_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::vector<std::string> SearchExpression::needles() const {
  re2::FilteredRE2 filter(kShortestNeedle);
  int id = 0;
  if (filter.Add(compiled_->pattern(), compiled_->options(), &id) != RE2::NoError) return {};
  std::vector<std::string> atoms;
  filter.Compile(&atoms);
  std::vector<int> present;
  const auto mayMatch = [&] {
    std::vector<int> potentials;
    filter.AllPotentials(present, &potentials);
    return !potentials.empty();
  };
  if (atoms.size() > kMostAtoms || mayMatch()) return {};

  // Grants the atoms one by one, shortest first. Those that would make a match possible are needed.
  std::ranges::transform(atoms, atoms.begin(), longestAsciiRun);
  std::vector<int> order(atoms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int atom) { return atoms[atom].size(); });
  std::vector<std::string> needed;
  for (const int atom : order) {
    present.push_back(atom);
    if (mayMatch()) {
      present.pop_back();
      needed.push_back(atoms[atom]);
      if (needed.back().size() < kShortestNeedle) return {};
    }
  }
  // RE2 spells out small classes, so that took=89\d gives ten atoms where one will do.
  needed = reversed(byCommonStart(reversed(byCommonStart(needed))));
  return needed.size() <= kMostNeedles ? needed : std::vector<std::string>{};
}

}  // namespace nightjar
