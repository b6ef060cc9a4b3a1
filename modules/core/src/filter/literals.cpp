#include "filter/literals.h"

#include <re2/re2.h>

#include <charconv>
#include <cmath>

#include "c_library.h"
#include "filter/error.h"

namespace nightjar::filter {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

std::optional<uint64_t> digitsIn(std::string_view text, int base) {
  uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, base);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

bool consumePrefix(std::string_view& text, std::string_view prefix) {
  if (!equalIgnoringCase(text.substr(0, prefix.size()), prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

void appendUtf8(uint32_t code, std::string& text) {
  const int followers = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<uint32_t, 4> kLeads{0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeads[followers] | code >> (6 * followers));
  for (int i = followers - 1; i >= 0; --i)
    text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

// `rest` starts with a backslash and has more. Returns how much of it the escape takes.
size_t appendEscape(std::string_view rest, std::string& text) {
  constexpr std::string_view kLetters = "abfnrtv\\'\"";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\'\"";
  const char kind = rest[1];
  if (const size_t place = kLetters.find(kind); place != kNowhere) {
    text += kMeanings[place];
    return 2;
  }
  const bool unicode = kind == 'u' || kind == 'U';
  const bool hex = unicode || kind == 'x';
  const size_t start = hex ? 2 : 1;
  const size_t most = kind == 'U' ? 8 : kind == 'u' ? 4 : kind == 'x' ? 2 : 3;
  std::string_view digits = rest.substr(start, most);
  digits = digits.substr(0, digits.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "01234567"));
  const uint64_t code = digitsIn(digits, hex ? 16 : 8).value_or(UINT64_MAX);
  if (unicode && digits.size() == most && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) {
    appendUtf8(static_cast<uint32_t>(code), text);
  } else if (!unicode && code <= 0xff) {
    text += static_cast<char>(code);
  } else {
    const std::string_view escape = rest.substr(0, std::max<size_t>(2, start + digits.size()));
    throw Mistake(
        escape, quoted(escape) +
                    " is not an escape; for a backslash write \\\\, or use a raw string, r\"…\".");
  }
  return start + digits.size();
}

// Stops growing where it is too large for any type.
std::optional<Wide> magnitudeIn(std::string_view digits, int base) {
  if (digits.empty()) return std::nullopt;
  Wide value = 0;
  for (const char& letter : digits) {
    const std::optional<uint64_t> digit = digitsIn({&letter, 1}, base);
    if (!digit) return std::nullopt;
    value = std::min(value * base + *digit, Wide{1} << 100);
  }
  return value;
}

std::optional<Wide> integerIn(std::string_view text) {
  const int base = consumePrefix(text, "0x")   ? 16
                   : consumePrefix(text, "0b") ? 2
                   : text.starts_with('0')     ? 8
                                               : 10;
  return magnitudeIn(text, base);
}

std::optional<Wide> namedIn(std::string_view text, const Type& type) {
  if (type.field == nullptr) return std::nullopt;
  for (const ValueName& entry : type.field->traits.names) {
    if (entry.name == text) return entry.value;
  }
  for (const ValueName& entry : type.field->traits.names) {
    if (equalIgnoringCase(entry.name, text)) return entry.value;
  }
  if (type.is(Kind::kFlag) || type.is(Kind::kMarker)) {
    if (equalIgnoringCase(text, "true") || equalIgnoringCase(text, "set")) return 1;
    if (equalIgnoringCase(text, "false") || equalIgnoringCase(text, "not set")) return 0;
  }
  return std::nullopt;
}

// In billionths, which a double could not hold exactly for a date.
std::optional<Wide> fractionIn(std::string_view text) {
  static const RE2 kDecimal(R"((\d*)(?:\.(\d*))?(?:[eE](-?\d\d?))?)");
  std::string whole, fraction, exponent;
  if (!RE2::FullMatch({text.data(), text.size()}, kDecimal, &whole, &fraction, &exponent) ||
      (whole.empty() && fraction.empty())) {
    return std::nullopt;
  }
  const int64_t kept = std::ssize(whole) + 9 + (exponent.empty() ? 0 : std::stoi(exponent));
  std::string digits = whole + fraction;
  digits.resize(std::max<int64_t>(kept, 0), '0');
  return magnitudeIn("0" + digits, 10);
}

std::optional<Wide> realIn(std::string_view text) {
  double real = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, real);
  if (error != std::errc() || stop != end || std::isnan(real)) return std::nullopt;
  return Value::ofReal(real).number;
}

std::optional<std::string> bytesIn(std::string_view text) {
  // A leading colon says that the word is a value and not a field.
  if (text.starts_with(':')) text.remove_prefix(1);
  consumePrefix(text, "0x");
  std::string bytes;
  while (true) {
    const std::string_view group = text.substr(0, text.find_first_of(":.-"));
    if (group.empty() || (group.size() > 1 && group.size() % 2 != 0)) return std::nullopt;
    for (size_t i = 0; i < group.size(); i += 2) {
      const std::optional<uint64_t> byte = digitsIn(group.substr(i, 2), 16);
      if (!byte) return std::nullopt;
      bytes += static_cast<char>(*byte);
    }
    if (group.size() == text.size()) return bytes;
    text.remove_prefix(group.size() + 1);
  }
}

std::optional<Literal> subnetIn(std::string_view text, size_t size) {
  const size_t slash = text.find('/');
  std::string address(size, '\0');
  if (!parseAddress(std::string(text.substr(0, slash)), address)) return std::nullopt;
  const size_t bits = address.size() * 8;
  const std::optional<uint64_t> prefix =
      slash == kNowhere ? bits : digitsIn(text.substr(slash + 1), 10);
  if (!prefix || *prefix > bits) return std::nullopt;
  Literal subnet{.bytes = address, .last_address = *prefix == bits ? "" : address};
  for (size_t bit = *prefix; bit < bits; ++bit) {
    const int mask = 0x80 >> bit % 8;
    subnet.bytes[bit / 8] = static_cast<char>(subnet.bytes[bit / 8] & ~mask);
    subnet.last_address[bit / 8] = static_cast<char>(subnet.last_address[bit / 8] | mask);
  }
  return subnet;
}

std::optional<Literal> addressIn(std::string_view text, const Type& type) {
  const bool any = type.is(Kind::kAddress);
  std::optional<Literal> address;
  if (any || type.is(Kind::kIpv4)) address = subnetIn(text, 4);
  if (!address && (any || type.is(Kind::kIpv6))) address = subnetIn(text, 16);
  if (!address && (any || type.is(Kind::kMac))) {
    const std::optional<std::string> bytes = bytesIn(text);
    if (bytes && (any || bytes->size() == 6)) address = Literal{.bytes = *bytes};
  }
  return address;
}

std::optional<Wide> numberIn(std::string_view text, const Type& type, const Zone& zone) {
  if (type.sort == Sort::kReal) return realIn(text);
  const bool negative = text.starts_with('-');
  if (negative && type.isUnsigned()) return std::nullopt;
  const std::string_view digits = text.substr(negative ? 1 : 0);
  const std::optional<Wide> number =
      type.sort == Sort::kInteger ? integerIn(digits) : fractionIn(digits);
  if (number) return negative ? -*number : *number;
  if (type.is(Kind::kDate) || type.is(Kind::kEpoch)) return parseDate(text, zone);
  return type.sort == Sort::kInteger ? namedIn(text, type) : std::nullopt;
}

std::string expectedFor(const Type& type) {
  if (type.is(Kind::kFlag)) return "true or false";
  if (type.is(Kind::kDate))
    return "a date such as \"2025-01-31 14:05:00\", which may end in UTC or +01:00";
  if (type.is(Kind::kDuration) || type.is(Kind::kEpoch)) return "a number of seconds, such as 0.25";
  if (type.is(Kind::kMac)) return "a MAC address, such as 00:1b:21:3c:9d:f8";
  if (type.is(Kind::kIpv4)) return "an IPv4 address or subnet, such as 10.0.0.1 or 10.0.0.0/8";
  if (type.is(Kind::kIpv6)) return "an IPv6 address or subnet, such as 2001:db8::1 or fe80::/10";
  if (type.sort == Sort::kAddress) return "an address";
  if (type.sort == Sort::kFraction || type.sort == Sort::kReal) return "a number";
  if (type.sort != Sort::kInteger) return "bytes such as 17:03:03, or text in double quotes";
  if (type.field == nullptr || type.field->traits.names.empty())
    return type.isUnsigned() ? "a whole number from 0" : "a whole number";
  return "a whole number or a name of one, such as " + quoted(type.field->traits.names[0].name);
}

}  // namespace

std::string unquote(const Token& token) {
  const bool raw = token.text[0] == 'r' || token.text[0] == 'R';
  std::string_view rest = token.text.substr(raw ? 2 : 1);
  rest.remove_suffix(1);
  if (raw) return std::string(rest);
  std::string text;
  while (!rest.empty()) {
    if (rest[0] == '\\') {
      rest.remove_prefix(appendEscape(rest, text));
    } else {
      text += rest[0];
      rest.remove_prefix(1);
    }
  }
  return text;
}

Literal readLiteral(const Token& token, const Type& type, const Scope& scope) {
  const bool bare = token.symbol == Symbol::kWord;
  const std::string text = bare ? std::string(token.text) : unquote(token);
  if (token.symbol == Symbol::kCharacter) {
    if (text.size() != 1) {
      throw Mistake(token.text, "Single quotes hold one character; put text in double quotes.");
    }
    if (type.sort == Sort::kInteger) return {static_cast<uint8_t>(text[0])};
  }
  if (type.isNumber()) {
    if (const std::optional<Wide> number = numberIn(text, type, scope.zone)) {
      if (type.holds(*number)) return {*number};
      throw Mistake(token.text, quoted(token.text) +
                                    " is too large; a filter's numbers have at most 64 bits, as "
                                    "18446744073709551615 has.");
    }
  } else if (type.sort == Sort::kAddress) {
    if (std::optional<Literal> address = addressIn(text, type)) return std::move(*address);
  } else if (type.sort == Sort::kText || !bare) {
    return {.bytes = text};
  } else if (std::optional<std::string> bytes = bytesIn(text)) {
    return {.bytes = std::move(*bytes)};
  }
  // A word that starts like a field is more likely a misspelt one than a misspelt value.
  const size_t dot = text.find('.');
  if (bare && dot != kNowhere && findField(text.substr(0, dot), scope.catalog) != nullptr)
    refuseField(token.text, scope.catalog);
  const std::string user =
      type.field != nullptr ? "; " + std::string(type.field->name) + " takes " : "; write ";
  throw Mistake(token.text,
                quoted(token.text) + " does not fit here" + user + expectedFor(type) + ".");
}

}  // namespace nightjar::filter
