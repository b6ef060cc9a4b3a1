// Syslog over UDP, in the old form (RFC 3164) and the new (RFC 5424).
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

constexpr uint32_t kHighestPriority = 191;
// '9' stands for a digit, '_' for a digit or a space, and 'a' for a letter.
constexpr std::string_view kOldTime = "aaa _9 99:99:99 ";
constexpr std::string_view kNewTime = "9999-99-99T99:99:99";
constexpr std::string_view kNewVersion = "1 ";

constexpr auto kFacilities = std::to_array<ValueName>(
    {{0, "KERN"},      {1, "USER"},    {2, "MAIL"},    {3, "DAEMON"},    {4, "AUTH"},
     {5, "SYSLOG"},    {6, "LPR"},     {7, "NEWS"},    {8, "UUCP"},      {9, "CRON"},
     {10, "AUTHPRIV"}, {11, "FTP"},    {12, "NTP"},    {13, "LOGAUDIT"}, {14, "LOGALERT"},
     {15, "CRON"},     {16, "LOCAL0"}, {17, "LOCAL1"}, {18, "LOCAL2"},   {19, "LOCAL3"},
     {20, "LOCAL4"},   {21, "LOCAL5"}, {22, "LOCAL6"}, {23, "LOCAL7"}});
constexpr auto kLevels = std::to_array<ValueName>({{0, "EMERG"},
                                                   {1, "ALERT"},
                                                   {2, "CRIT"},
                                                   {3, "ERR"},
                                                   {4, "WARNING"},
                                                   {5, "NOTICE"},
                                                   {6, "INFO"},
                                                   {7, "DEBUG"}});

const Protocol* decode(Packet& packet, Cursor& in);
bool recognise(Bytes datagram);

const Protocol kSyslog{"syslog", "Syslog", "Syslog", Depth::kApplication, decode};
const Registration kByPort{kSyslog, Table::kUdpPort, {514}};
const Heuristic kByContent{kSyslog, recognise};

const Field kFacility{
    kSyslog, "syslog.facility", "Facility", Kind::kInteger, {.names = kFacilities}};
const Field kLevel{
    kSyslog, "syslog.level", "Level", Kind::kInteger, {.names = kLevels, .show = Show::kHeadline}};
const Field kMessage{kSyslog, "syslog.msg", "Message", Kind::kString};
const Field kVersion{kSyslog, "syslog.version", "Version", Kind::kString};
const Field kOldTimestamp{kSyslog, "syslog.timestamp_rfc3164", "Timestamp", Kind::kString};
const Field kHost{kSyslog, "syslog.hostname", "Host", Kind::kString};
const Field kApplication{kSyslog, "syslog.appname", "Application", Kind::kString};
const Field kProcess{kSyslog, "syslog.procid", "Process", Kind::kString};

bool isDigit(uint32_t c) { return c >= '0' && c <= '9'; }
bool isLetter(uint32_t c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

bool startsLike(Cursor in, std::string_view shape) {
  return std::ranges::all_of(shape, [&](char wanted) {
    const uint32_t c = in.u8().value;
    if (wanted == '_') return isDigit(c) || c == ' ';
    return wanted == '9'   ? isDigit(c)
           : wanted == 'a' ? isLetter(c)
                           : c == static_cast<uint32_t>(wanted);
  });
}

// Consumes "<34>" if it is there.
Number readPriority(Cursor& in) {
  Cursor ahead = in;
  if (ahead.u8().value != '<') return {};
  uint32_t priority = 0;
  uint32_t digits = 0;
  uint32_t c = 0;
  for (; isDigit(c = ahead.u8().value) && digits < 3; ++digits) priority = priority * 10 + c - '0';
  if (c != '>' || digits == 0) return {};
  const Range range = ahead.since(in.position());
  in = ahead;
  return {priority, range};
}

void addParts(Packet& packet, Cursor in) {
  if (startsLike(in, kNewVersion)) {
    packet.add(kVersion, in.takeUntil(' '));
    in.takeUntil(' ');
    for (const Field* field : {&kHost, &kApplication, &kProcess})
      packet.add(*field, in.takeUntil(' '));
  } else if (startsLike(in, kOldTime)) {
    packet.add(kOldTimestamp, in.take(kOldTime.size() - 1));
    in.skip(1);
    // A program that logs straight to the network often names no host.
    if (!asText(Cursor(in).takeUntil(' ').bytes).ends_with(':'))
      packet.add(kHost, in.takeUntil(' '));
    const Bytes rest = in.rest().bytes;
    const auto end =
        std::ranges::find_if(rest, [](uint8_t c) { return !isDigit(c) && !isLetter(c); });
    packet.add(kProcess, in.take(static_cast<uint32_t>(end - rest.begin())));
  }
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number priority = readPriority(in);
  const Number facility = priority.bits(0x3f8);
  const Number level = priority.bits(0x07);
  packet.add(kFacility, facility);
  packet.add(kLevel, level);
  Cursor message = in;
  message.limit(untilNul(in.rest()).range.length);
  packet.add(kMessage, message.rest());
  if (Text* info = packet.summary()) {
    if (priority.present())
      appendName(*info, kFacilities, facility.value) << "." << nameOf(kLevels, level.value) << ": ";
    info->printable(message.rest().bytes);
  }
  const Packet::Nested nested(packet);
  addParts(packet, message);
  return nullptr;
}

// A priority and then a time.
bool recognise(Bytes datagram) {
  Cursor in(datagram);
  const Number priority = readPriority(in);
  if (!priority.present() || priority.value > kHighestPriority) return false;
  if (!startsLike(in, kNewVersion)) return startsLike(in, kOldTime) || startsLike(in, kNewTime);
  in.skip(kNewVersion.size());
  return startsLike(in, kNewTime) || startsLike(in, "- ");
}

}  // namespace
}  // namespace nightjar
