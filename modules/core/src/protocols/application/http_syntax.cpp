#include "protocols/application/http_syntax.h"

#include <array>
#include <charconv>

namespace nightjar::http {
namespace {

constexpr auto kMethods = std::to_array<std::string_view>(
    {"GET ", "POST ", "PUT ", "HEAD ", "DELETE ", "PATCH ", "OPTIONS ", "CONNECT ", "TRACE ",
     "PROPFIND ", "PROPPATCH ", "MKCOL ", "COPY ", "MOVE ", "LOCK ", "UNLOCK ", "REPORT ",
     "PURGE "});
constexpr std::string_view kVersion = "HTTP/1.";

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isBlank(char c) { return c == ' ' || c == '\t'; }

std::optional<uint64_t> numberAtStart(std::string_view& text, int base) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  text.remove_prefix(end - text.data());
  // Leaves room to add lengths to it.
  if (error != std::errc() || number > uint64_t{INT64_MAX}) return std::nullopt;
  return number;
}

}  // namespace

bool startsWithMethod(std::string_view text) {
  return !text.empty() && text[0] >= 'C' && text[0] <= 'U' &&
         std::any_of(kMethods.begin(), kMethods.end(),
                     [&](std::string_view method) { return text.starts_with(method); });
}

bool startsWithStatus(std::string_view text) {
  return text.size() >= 12 && text.starts_with(kVersion) && text[8] == ' ' && isDigit(text[9]) &&
         isDigit(text[10]) && isDigit(text[11]);
}

bool isRequestLine(std::string_view line) {
  const size_t method = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ-_");
  return method != 0 && method != std::string_view::npos && line[method] == ' ' &&
         line.size() >= method + 11 && line.substr(line.size() - 9, 8) == " HTTP/1.";
}

size_t headLength(std::string_view text) {
  for (size_t end = text.find('\n'); end != std::string_view::npos;
       end = text.find('\n', end + 1)) {
    const std::string_view next = text.substr(end + 1);
    if (next.starts_with("\r\n")) return end + 3;
    if (next.starts_with('\n')) return end + 2;
  }
  return 0;
}

Slice takeLine(Cursor& in) {
  const std::string_view text = asText(in.rest().bytes);
  const size_t end = std::min(text.find('\n'), text.size());
  const Slice line = partOf(in.rest(), 0, end - (end != 0 && text[end - 1] == '\r' ? 1 : 0));
  in.skip(static_cast<uint32_t>(end + 1));
  return line;
}

Slice partOf(const Slice& slice, size_t from, size_t length) {
  from = std::min(from, slice.bytes.size());
  length = std::min(length, slice.bytes.size() - from);
  return {slice.bytes.subspan(from, length),
          {slice.range.offset + static_cast<uint32_t>(from), static_cast<uint32_t>(length)}};
}

std::optional<Header> headerOf(const Slice& line) {
  const std::string_view text = asText(line.bytes);
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  size_t name_end = colon;
  while (name_end > 0 && isBlank(text[name_end - 1])) --name_end;
  size_t start = colon + 1;
  size_t end = text.size();
  while (start < end && isBlank(text[start])) ++start;
  while (start < end && isBlank(text[end - 1])) --end;
  return Header{text.substr(0, name_end), partOf(line, start, end - start)};
}

std::optional<uint64_t> decimalOf(std::string_view text) {
  const auto number = numberAtStart(text, 10);
  return text.empty() || text[0] == ',' ? number : std::nullopt;
}

std::optional<uint64_t> chunkSizeOf(std::string_view line) {
  const auto number = numberAtStart(line, 16);
  return line.empty() || line[0] == ';' || isBlank(line[0]) ? number : std::nullopt;
}

bool isChunked(std::string_view encoding) {
  constexpr std::string_view kChunked = "chunked";
  return encoding.size() >= kChunked.size() &&
         equalIgnoringCase(encoding.substr(encoding.size() - kChunked.size()), kChunked);
}

uint32_t statusOf(std::string_view text) {
  return static_cast<uint32_t>(decimalOf(text.substr(9, 3)).value_or(0));
}

}  // namespace nightjar::http
