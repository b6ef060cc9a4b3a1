// What the reader of MQTT 3.1, 3.1.1 and 5 and its decoder share. A message's note is the version,
// which only the CONNECT tells.
#pragma once

#include "streams/stream_protocol.h"

namespace nightjar::mqtt {

enum Type : uint8_t {
  kConnect = 1,
  kConnectAck,
  kPublish,
  kPublishAck,
  kPublishReceived,
  kPublishRelease,
  kPublishComplete,
  kSubscribe,
  kSubscribeAck,
  kUnsubscribe,
  kUnsubscribeAck,
  kPing,
  kPingResponse,
  kDisconnect,
  kAuthenticate
};

inline constexpr uint8_t kVersion31 = 3;
inline constexpr uint8_t kVersion5 = 5;
// A bridge between brokers sets the highest bit of the version.
inline constexpr uint32_t kVersionBits = 0x7f;
inline constexpr uint32_t kDuplicateBit = 0x08;
inline constexpr uint32_t kQosBits = 0x06;

inline Number takeVarint(Cursor& in) {
  const uint32_t start = in.position();
  uint32_t value = 0;
  for (uint32_t shift = 0; shift < 28; shift += 7) {
    const Number byte = in.u8();
    value |= (byte.value & 0x7f) << shift;
    if (!byte.has(0x80)) return in.ok() ? Number{value, in.since(start)} : Number{};
  }
  in.reject();
  return {};
}

inline Slice takeString(Cursor& in) { return in.take(in.u16().value); }

struct Header {
  explicit Header(Cursor& in) : flags(in.u8()), length(takeVarint(in)) {}

  uint32_t type() const { return flags.value >> 4; }
  uint32_t qos() const { return flags.bits(kQosBits).value; }

  Number flags;
  Number length;
};

Sender recognises(Bytes start);
std::unique_ptr<StreamReader> openReader();

}  // namespace nightjar::mqtt
