// What the reader of HTTP/2 (RFC 9113) and its decoder share. A message is one frame.
//
// The notes of a frame with headers are their names and values in turn, and those of a DATA frame
// are gRPC's.
#pragma once

#include "streams/stream_protocol.h"

namespace nightjar::http2 {

inline constexpr std::string_view kPreface = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
inline constexpr uint32_t kHeaderSize = 9;
inline constexpr uint32_t kStreamIdBits = 0x7fffffff;

enum FrameType : uint8_t {
  kData,
  kHeaders,
  kPriority,
  kResetStream,
  kSettings,
  kPushPromise,
  kPing,
  kGoAway,
  kWindowUpdate,
  kContinuation
};

enum Flag : uint8_t { kEndStream = 1, kAck = 1, kEndHeaders = 4, kPadded = 8, kPrioritised = 0x20 };

struct FrameHeader {
  explicit FrameHeader(Cursor& in)
      : length(in.u24()), type(in.u8()), flags(in.u8()), stream(in.u32()) {}

  uint32_t streamId() const { return stream.value & kStreamIdBits; }
  bool mayBePadded() const {
    return type.value == kData || type.value == kHeaders || type.value == kPushPromise;
  }
  bool carriesHeaders() const {
    return type.value == kHeaders || type.value == kPushPromise || type.value == kContinuation;
  }

  // Narrows a payload to what is between its padding's length, which it returns, and the padding.
  Number stripPadding(Cursor& payload) const {
    if (!mayBePadded() || !flags.has(kPadded)) return {};
    const Number padding = payload.u8();
    padding.value > payload.remaining() ? payload.reject()
                                        : payload.limit(payload.remaining() - padding.value);
    return padding;
  }

  Number length;
  Number type;
  Number flags;
  Number stream;
};

Sender recognises(Bytes start);
std::unique_ptr<StreamReader> openReader();

}  // namespace nightjar::http2
