#include "filter/tokens.h"

#include <algorithm>
#include <array>

#include "filter/error.h"
#include "filter/field_names.h"

namespace nightjar::filter {
namespace {

using enum Symbol;

constexpr std::string_view kDigits = "0123456789";
constexpr size_t kNowhere = std::string_view::npos;

// Each comes before those that it starts with.
constexpr auto kSigns = std::to_array<Token>(
    {{kAllEqual, "==="},  {kAnyEqual, "=="}, {kAnyUnequal, "!=="}, {kAllUnequal, "!="},
     {kAnyUnequal, "~="}, {kAtMost, "<="},   {kAtLeast, ">="},     {kLess, "<"},
     {kGreater, ">"},     {kMatches, "~"},   {kNot, "!"},          {kAnd, "&&"},
     {kOr, "||"},         {kXor, "^^"},      {kBitAnd, "&"},       {kPlus, "+"},
     {kMinus, "-"},       {kTimes, "*"},     {kDivide, "/"},       {kModulo, "%"},
     {kOpen, "("},        {kClose, ")"},     {kOpenBrace, "{"},    {kCloseBrace, "}"},
     {kComma, ","},       {kThrough, ".."}});

constexpr auto kKeywords = std::to_array<Token>({{kAnyEqual, "eq"},
                                                 {kAnyEqual, "any_eq"},
                                                 {kAllEqual, "all_eq"},
                                                 {kAllUnequal, "ne"},
                                                 {kAllUnequal, "all_ne"},
                                                 {kAnyUnequal, "any_ne"},
                                                 {kLess, "lt"},
                                                 {kAtMost, "le"},
                                                 {kGreater, "gt"},
                                                 {kAtLeast, "ge"},
                                                 {kContains, "contains"},
                                                 {kMatches, "matches"},
                                                 {kIn, "in"},
                                                 {kNot, "not"},
                                                 {kAnd, "and"},
                                                 {kOr, "or"},
                                                 {kXor, "xor"},
                                                 {kAny, "any"},
                                                 {kAll, "all"},
                                                 {kBitAnd, "bitwise_and"},
                                                 {kBitAnd, "bitand"}});

struct Advice {
  std::string_view sign;
  std::string_view text;
};

constexpr auto kAdvice = std::to_array<Advice>(
    {{"=", "write == to compare"},
     {"|", "write || or \"or\""},
     {"$", "macros and references to the selected packet are not supported"},
     {"@", "a field's raw bytes are not available, so slice its protocol instead"},
     {"“", "write plain double quotes"},
     {"”", "write plain double quotes"},
     {"„", "write plain double quotes"}});

// Text pasted from a web page or a file may bring the last two.
constexpr std::array<std::string_view, 6> kSpaces{" ", "\t", "\n", "\r", "\u00a0", "\ufeff"};

bool isWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.' || c == ':' || c == '-';
}

size_t endOfDigits(std::string_view text, size_t from) {
  return std::min(text.find_first_not_of(kDigits, from), text.size());
}

// A line that starts with "#" is a comment. Right after a field, "#" picks a layer.
void skipSpace(std::string_view& rest) {
  bool starts_line = false;
  while (true) {
    const auto* space = std::ranges::find_if(kSpaces, [&](auto s) { return rest.starts_with(s); });
    if (space != kSpaces.end()) {
      starts_line = starts_line || *space == "\n";
      rest.remove_prefix(space->size());
    } else if (rest.starts_with("# ") || (starts_line && rest.starts_with('#'))) {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
    } else {
      return;
    }
  }
}

size_t endOfQuoted(std::string_view text, size_t opening) {
  for (size_t i = opening + 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == text[opening]) return i + 1;
  }
  throw Mistake(text, "The closing quote is missing.");
}

size_t endOfRanges(std::string_view text) {
  const size_t closing = text.find(']');
  if (closing == kNowhere) throw Mistake(text, "The closing \"]\" is missing.");
  return closing + 1;
}

size_t endOfWord(std::string_view text) {
  size_t end = 0;
  while (end < text.size() && isWordCharacter(text[end]) && text.substr(end, 2) != "..") ++end;
  const std::string_view word = text.substr(0, end);
  // A hyphen belongs to a MAC address or a date, but after a field it subtracts.
  const size_t hyphen = word.find('-');
  if (hyphen != kNowhere && findField(word) == nullptr && word.find('.') < hyphen &&
      findField(word.substr(0, hyphen)) != nullptr) {
    return hyphen;
  }
  const bool ipv4 = std::ranges::count(word, '.') == 3 && kDigits.find(word[0]) != kNowhere;
  const bool address = ipv4 || word.find(':') != kNowhere;
  return address && text.substr(end).starts_with('/') ? endOfDigits(text, end + 1) : end;
}

[[noreturn]] void refuseCharacter(std::string_view rest) {
  size_t size = 1;
  while (size < rest.size() && (rest[size] & 0xc0) == 0x80) ++size;
  const std::string_view sign = rest.substr(0, size);
  const auto* advice = std::ranges::find(kAdvice, sign, &Advice::sign);
  throw Mistake(
      sign, quoted(sign) + " has no meaning here; " +
                std::string(advice != kAdvice.end() ? advice->text : "put text in double quotes") +
                ".");
}

Token firstToken(std::string_view rest) {
  if (rest.empty()) return {kEnd, rest};
  if (rest[0] == '"' || rest.starts_with("r\"") || rest.starts_with("R\"")) {
    return {kString, rest.substr(0, endOfQuoted(rest, rest.find('"')))};
  }
  if (rest[0] == '\'') return {kCharacter, rest.substr(0, endOfQuoted(rest, 0))};
  if (rest[0] == '[') return {kRanges, rest.substr(0, endOfRanges(rest))};
  if (rest.starts_with("#[")) return {kLayers, rest.substr(0, endOfRanges(rest))};
  if (rest[0] == '#') {
    return {kLayers, rest.substr(0, endOfDigits(rest, rest.starts_with("#-") ? 2 : 1))};
  }
  for (const Token& sign : kSigns) {
    if (rest.starts_with(sign.text)) return {sign.symbol, rest.substr(0, sign.text.size())};
  }
  if (!isWordCharacter(rest[0])) refuseCharacter(rest);
  const std::string_view word = rest.substr(0, endOfWord(rest));
  for (const Token& keyword : kKeywords) {
    if (equalIgnoringCase(keyword.text, word)) return {keyword.symbol, word};
  }
  return {kWord, word};
}

}  // namespace

Token takeToken(std::string_view& rest) {
  skipSpace(rest);
  const Token token = firstToken(rest);
  rest.remove_prefix(token.text.size());
  return token;
}

}  // namespace nightjar::filter
