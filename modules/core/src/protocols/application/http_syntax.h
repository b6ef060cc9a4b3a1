// The lines of an HTTP/1 message (RFC 9112).
#pragma once

#include <optional>

#include "decode/cursor.h"

namespace nightjar::http {

// Whether the bytes start with a known method and a space, and with a status line.
bool startsWithMethod(std::string_view text);
bool startsWithStatus(std::string_view text);
// Whether a line without its end has the form of a request, whatever its method.
bool isRequestLine(std::string_view line);

// The length up to and with the empty line after the headers, or 0 if that is not there yet.
size_t headLength(std::string_view text);

// The next line without its end. Of a message that was cut, it may be the start of one.
Slice takeLine(Cursor& in);

// Part of a slice, such as one word.
Slice partOf(const Slice& slice, size_t from, size_t length = std::string_view::npos);

struct Header {
  std::string_view name;
  Slice value;
};
// Absent if the line has no colon.
std::optional<Header> headerOf(const Slice& line);

std::optional<uint64_t> decimalOf(std::string_view text);
// The size that a chunk's first line gives.
std::optional<uint64_t> chunkSizeOf(std::string_view line);
// Whether a Transfer-Encoding ends in chunks.
bool isChunked(std::string_view encoding);

// Of a message that starts with a status line.
uint32_t statusOf(std::string_view text);

}  // namespace nightjar::http
