// Small parts that the protocols on TCP share.
#pragma once

#include <array>
#include <vector>

#include "protocols/names.h"
#include "streams/stream_protocol.h"

namespace nightjar {

template <typename State>
class PerSide {
 public:
  State& operator[](Side side) { return states_[static_cast<size_t>(side)]; }
  const State& operator[](Side side) const { return states_[static_cast<size_t>(side)]; }

 private:
  std::array<State, 2> states_{};
};

inline bool isPrintable(uint8_t byte) { return byte >= ' ' && byte <= '~'; }

inline bool allPrintable(Bytes bytes) {
  return std::all_of(bytes.begin(), bytes.end(), isPrintable);
}

// Whether the bytes start with `prefix`, or could once more have come.
inline bool mayStartWith(Bytes bytes, std::string_view prefix) {
  return prefix.starts_with(asText(bytes).substr(0, prefix.size()));
}

inline bool hasMore(const Cursor& in) { return in.ok() && in.remaining() > 0; }

// A copy to look ahead with.
inline Cursor peek(const Cursor& in) { return in; }

// As many of the next `length` bytes as were captured.
inline Slice takeCaptured(Cursor& in, uint32_t length) { return in.split(length).rest(); }

inline Slice takeRest(Cursor& in) { return takeCaptured(in, in.remaining()); }

// A string that ends in a zero byte, or as much of it as was captured.
inline Slice takeCString(Cursor& in) {
  const Slice ahead = in.rest();
  const Slice string = in.takeUntil(0);
  return in.ok() || in.malformed() ? string : ahead;
}

// Reports a length, and consumes that many bytes as a part of their own.
inline Cursor splitCounted(Packet& packet, const Field& field, Number length, Cursor& in) {
  packet.add(field, length);
  return in.split(length.value);
}

template <typename... Fields>
bool wantsAny(const Packet& packet, const Fields&... fields) {
  return (packet.wants(fields) || ...);
}

// The heading of a subtree that covers what is left of `part`.
inline void addHeading(Packet& packet, const Field& marker, const Cursor& part) {
  packet.addNumber(marker, 1, part.rest().range);
}

// Reports an empty string too, unless it is empty because `in` failed.
inline void addString(Packet& packet, const Field& field, const Slice& text, const Cursor& in) {
  if (in.ok() || !text.bytes.empty()) packet.addText(field, asText(text.bytes), text.range);
}

// For a number of 16 or 32 bits in two's complement.
inline void addSigned(Packet& packet, const Field& field, Number number) {
  if (!number.present()) return;
  const int32_t value = number.range.length == 2 ? static_cast<int16_t>(number.value)
                                                 : static_cast<int32_t>(number.value);
  packet.addNumber(field, value, number.range);
}

// The start of a text on one line, for the Info column.
Text& appendExcerpt(Text& info, Bytes text);

}  // namespace nightjar
