// The part of a QUIC packet that is sent in the clear (RFC 8999, 9000, 9369).
#pragma once

#include "decode/cursor.h"

namespace nightjar::quic {

inline constexpr uint32_t kNegotiation = 0;
inline constexpr uint32_t kVersion1 = 1;
inline constexpr uint32_t kVersion2 = 0x6b3343cf;
inline constexpr uint32_t kLongForm = 0x80;

// As version 1 numbers them.
enum Type : uint32_t { kInitial, kEarlyData, kHandshake, kRetry, kVersionList, kUnknownVersion };

// A number of up to 62 bits.
struct Varint {
  int64_t value = 0;
  Range range{};

  // For use as a length, where too large a number must fail.
  uint32_t size() const { return static_cast<uint32_t>(std::min<int64_t>(value, UINT32_MAX)); }
};

Varint readVarint(Cursor& in);

struct LongHeader {
  Number first{};
  Number version{};
  Type type = kUnknownVersion;
  Number destination_size{};
  Slice destination{};
  Number source_size{};
  Slice source{};
  Varint token_size{};
  Slice token{};
  // Of the packet number and the payload. Only the first three types have it.
  Varint length{};
};

// Leaves `in` at the packet number, or at whatever follows the connection IDs.
LongHeader readLongHeader(Cursor& in);

// The number of the IETF draft that a version follows, or 0.
uint32_t draftOf(uint32_t version);

// Whether a datagram can hardly be anything but QUIC with a long header.
bool looksLikeQuic(Bytes datagram);

}  // namespace nightjar::quic
