// What TLS's records and its handshake messages share.
#pragma once

#include "decode/packet.h"

namespace nightjar::tls {

inline const Protocol kTls{"tls", "Transport Layer Security", "TLS", Depth::kApplication};
inline const Field kHandshakeMessage{kTls, "tls.handshake", "Handshake Protocol", Kind::kMarker};

inline constexpr uint16_t kTls12 = 0x0303;
inline constexpr uint16_t kTls13 = 0x0304;

inline constexpr uint32_t kHandshakeHeaderSize = 4;
inline constexpr uint32_t kClientHello = 1;
inline constexpr uint32_t kServerHello = 2;

// What a Server Hello settles. Both are 0 before one is seen.
struct Choice {
  uint16_t version = 0;
  uint16_t cipher_suite = 0;
};

// `in` is the body of a Server Hello.
Choice choiceIn(Cursor in);

// One message with its header. Its name goes to `info`, which may be null.
void decodeHandshake(Packet& packet, Cursor in, const Choice& choice, Text* info);

// The size of the handshake message that starts here or, if its header is cut, of a header.
uint32_t handshakeSize(Cursor in);

// A TLS layer of handshake messages without records, as QUIC carries them. It leaves the Info
// column alone, and a message that `in` holds only the start of.
void decodeBareHandshakes(Packet& packet, Cursor in);

// The Client Hello in SSL 2's format, with which old clients open newer versions too.
void decodeSsl2Hello(Packet& packet, Cursor& in);

}  // namespace nightjar::tls
