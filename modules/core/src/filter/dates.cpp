#include "filter/dates.h"

#include <re2/re2.h>

#include <algorithm>
#include <chrono>

namespace nightjar::filter {
namespace {

namespace chrono = std::chrono;

int numberIn(const std::string& digits) { return digits.empty() ? 0 : std::stoi(digits); }

std::optional<chrono::sys_days> consumeDay(re2::StringPiece& text) {
  static const RE2 kIso(R"(\s*(\d{4})-(\d\d?)-(\d\d?))");
  static const RE2 kIsoBasic(R"(\s*(\d{4})(\d\d)(\d\d)T)");
  static const RE2 kNamed(R"(\s*([A-Za-z]{3}) +(\d\d?), *(\d{4}))");
  constexpr std::string_view kMonths = "jan feb mar apr may jun jul aug sep oct nov dec";
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  if (std::string name; RE2::Consume(&text, kNamed, &name, &day, &year)) {
    for (char& letter : name) letter |= 'a' - 'A';
    const size_t place = kMonths.find(name);
    if (place != std::string_view::npos) month = static_cast<unsigned>(place / 4 + 1);
  } else if (!RE2::Consume(&text, kIso, &year, &month, &day)) {
    RE2::Consume(&text, kIsoBasic, &year, &month, &day);
  }
  const chrono::year_month_day date{chrono::year(year), chrono::month(month), chrono::day(day)};
  return date.ok() ? std::optional(chrono::sys_days(date)) : std::nullopt;
}

int32_t offsetAtClockTime(int64_t clock_s, const Zone& zone) {
  if (zone.empty()) return 0;
  size_t i = 0;
  // Through a repeated or a skipped hour, the offset before the change holds.
  while (i + 1 < zone.size() &&
         clock_s - std::max(zone[i].offset_s, zone[i + 1].offset_s) >= zone[i + 1].since_s) {
    ++i;
  }
  return zone[i].offset_s;
}

}  // namespace

std::optional<Wide> parseDate(std::string_view text, const Zone& zone) {
  static const RE2 kClock(
      R"((?i)(?:(?:T| *)([01]?\d|2[0-3])(?::?([0-5]\d)(?::?([0-5]\d|60)(?:[.,](\d{1,9})\d*)?)?)?)?)"
      R"( *(Z|UTC|GMT)?(?:([-+])([01]\d|2[0-3])(?::?([0-5]\d))?)?\s*)");
  re2::StringPiece rest(text.data(), text.size());
  const std::optional<chrono::sys_days> day = consumeDay(rest);
  std::string hour, minute, second, fraction, utc, sign, hours_ahead, minutes_ahead;
  if (!day || !RE2::FullMatch(rest, kClock, &hour, &minute, &second, &fraction, &utc, &sign,
                              &hours_ahead, &minutes_ahead)) {
    return std::nullopt;
  }
  const chrono::sys_seconds clock = *day + chrono::hours(numberIn(hour)) +
                                    chrono::minutes(numberIn(minute)) +
                                    chrono::seconds(numberIn(second));
  int64_t seconds = clock.time_since_epoch().count();
  if (utc.empty() && sign.empty()) {
    seconds -= offsetAtClockTime(seconds, zone);
  } else {
    const int ahead = numberIn(hours_ahead) * 3600 + numberIn(minutes_ahead) * 60;
    seconds -= sign == "-" ? -ahead : ahead;
  }
  fraction.resize(9, '0');
  return Wide{seconds} * kWhole + numberIn(fraction);
}

}  // namespace nightjar::filter
