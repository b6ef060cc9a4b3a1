#pragma once

#include <algorithm>
#include <bit>

#include "bytes.h"

namespace nightjar {

// Bytes of a frame. A derived value has none.
struct Range {
  uint32_t offset = 0;
  uint32_t length = 0;
};

// A number and where it was read. A failed read gives 0 and is never reported as a field.
struct Number {
  uint32_t value = 0;
  Range range{};

  bool present() const { return range.length != 0; }
  bool has(uint32_t mask) const { return (value & mask) != 0; }
  [[gnu::always_inline]] Number bits(uint32_t mask) const {
    return {(value & mask) >> std::countr_zero(mask), range};
  }
  // Another value that rests on the same bytes.
  Number as(uint32_t other) const { return {other, range}; }
};

// Bytes and where they were read. A failed read gives none.
struct Slice {
  Bytes bytes;
  Range range{};
};

// Reads values, big-endian unless said otherwise, from part of a frame and never past it. After one
// read has failed all later ones do, so a decoder can read a whole header and check once.
class Cursor {
 public:
  // `wire_length` counts the bytes that were not captured too.
  Cursor(Bytes frame, uint64_t wire_length)
      : frame_(frame.data()),
        captured_end_(static_cast<uint32_t>(frame.size())),
        wire_end_(
            static_cast<uint32_t>(std::clamp<uint64_t>(wire_length, captured_end_, UINT32_MAX))) {}
  explicit Cursor(Bytes whole) : Cursor(whole, 0) {}
  // Member by member: a wider copy would wait for the store that has just moved the position.
  Cursor(const Cursor& other)
      : frame_(other.frame_),
        position_(other.position_),
        captured_end_(other.captured_end_),
        wire_end_(other.wire_end_),
        state_(other.state_) {}
  Cursor& operator=(const Cursor&) = default;

  [[gnu::always_inline]] Number u8() { return number<1>(); }
  [[gnu::always_inline]] Number u16() { return number<2>(); }
  Number u24() { return number<3>(); }
  [[gnu::always_inline]] Number u32() { return number<4>(); }
  // Little-endian.
  Number le16() { return number<2, std::endian::little>(); }
  Number le24() { return number<3, std::endian::little>(); }
  Number le32() { return number<4, std::endian::little>(); }
  // Too wide for a Number: report it with Packet::addNumber if the cursor is still good.
  uint64_t u64() {
    const uint64_t high = u32().value;
    return high << 32 | u32().value;
  }

  // The bytes before the next `end`, which is consumed too.
  Slice takeUntil(uint8_t end) {
    const Bytes ahead = rest().bytes;
    const Slice found =
        take(static_cast<uint32_t>(std::find(ahead.begin(), ahead.end(), end) - ahead.begin()));
    return claim(1) ? found : Slice{};
  }

  [[gnu::always_inline]] Slice take(uint32_t length) {
    const uint32_t start = position_;
    if (!claim(length)) return {};
    return {{frame_ + start, length}, {start, length}};
  }

  void skip(uint32_t length) { claim(length); }

  // What was captured of the remainder, without consuming it.
  Slice rest() const { return {{frame_ + position_, captured()}, {position_, captured()}}; }

  // Ends this part after `length` more bytes, unless it ends before that.
  void limit(uint32_t length) {
    if (length >= remaining()) return;
    wire_end_ = position_ + length;
    captured_end_ = std::min(captured_end_, wire_end_);
  }

  // Consumes the next `length` bytes and returns a cursor over what was captured of them.
  [[gnu::always_inline]] Cursor split(uint32_t length) {
    Cursor part = *this;
    part.limit(length);
    skip(length);
    return part;
  }

  // A cursor over `length` bytes that start `offset` ahead, of which `size` were captured.
  Cursor part(uint32_t offset, uint32_t size, uint32_t length) const {
    Cursor found = *this;
    found.skip(offset);
    found.captured_end_ = found.position_ + std::min(size, found.captured());
    found.wire_end_ = found.position_ + std::min(length, UINT32_MAX - found.position_);
    return found;
  }

  bool ok() const { return state_ == State::kOk; }
  // The packet contradicts itself, which being cut at the snap length does not count as.
  bool malformed() const { return state_ == State::kMalformed; }
  void reject() { stop(State::kMalformed); }
  // Stops for want of bytes that were not captured.
  void abandon() { stop(State::kTruncated); }

  uint32_t position() const { return position_; }
  Range since(uint32_t start) const { return {start, position_ - start}; }
  // Bytes left on the wire, and how many of those can be read.
  uint32_t remaining() const { return wire_end_ - position_; }
  uint32_t captured() const { return captured_end_ - position_; }

 private:
  enum class State : uint8_t { kOk, kTruncated, kMalformed };

  template <uint32_t kSize, std::endian kOrder = std::endian::big>
  [[gnu::always_inline]] Number number() {
    const uint32_t start = position_;
    if (!claim(kSize)) return {};
    const uint8_t* bytes = frame_ + start;
    uint32_t value = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < kSize; ++i) {
      value = value << 8 | bytes[kOrder == std::endian::big ? i : kSize - 1 - i];
    }
    return {value, {start, kSize}};
  }

  [[gnu::always_inline]] bool claim(uint32_t length) {
    if (length <= captured()) [[likely]] {
      position_ += length;
      return true;
    }
    stop(length > remaining() ? State::kMalformed : State::kTruncated);
    return false;
  }

  void stop(State reason) {
    if (ok()) state_ = reason;
    captured_end_ = position_;
  }

  const uint8_t* frame_;
  uint32_t position_ = 0;
  uint32_t captured_end_;
  uint32_t wire_end_;
  State state_ = State::kOk;
};

}  // namespace nightjar
