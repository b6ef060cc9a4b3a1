// Builds the messages of the protocols on TCP, and connections that carry them.
#pragma once

#include <functional>

#include "packets.h"

namespace nightjar::test {

struct Turn {
  bool from_client;
  Raw bytes;
  // It takes its place in the stream, but not in the capture.
  bool lost = false;
};

inline Turn client(const Raw& bytes) { return {true, bytes}; }
inline Turn server(const Raw& bytes) { return {false, bytes}; }
inline Turn lost(const Turn& turn) { return {turn.from_client, turn.bytes, true}; }

struct Conversation {
  // The name of its first protocol, and its server's port.
  std::string protocol;
  int port;
  std::vector<Turn> turns;

  // Ethernet frames, without a handshake. A turn is one of them unless `segment_size` says less.
  std::vector<Raw> frames(const std::function<size_t()>& segment_size = nullptr) const;
};

// One or two of each protocol, with most kinds of message between them.
std::vector<Conversation> sampleConversations();

Raw littleEndian(uint64_t value, int size);
// The bytes after their length, which takes `size` bytes.
inline Raw counted(int size, const Raw& bytes) { return bigEndian(bytes.size(), size) + bytes; }
inline Raw cString(const Raw& text) { return text + '\0'; }
// As zlib writes it, and as a WebSocket sends messages that may refer to the ones before.
Raw zlibPacked(const Raw& bytes);
std::vector<Raw> deflatedInTurn(const std::vector<Raw>& messages);

inline Raw tlsRecord(int type, const Raw& body) {
  return u8(type) + u16(0x0303) + counted(2, body);
}
inline Raw tlsHandshake(int type, const Raw& body) { return u8(type) + counted(3, body); }
// For shop.test, offering h2 and TLS 1.3.
Raw tlsClientHello();
Raw tlsServerHello(bool tls13);

Raw webSocketUpgrade(bool request);
// `first` is the byte with the opcode.
Raw webSocketFrame(int first, const Raw& payload, bool masked);

inline const Raw kHttp2Preface = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
Raw http2Frame(int type, int flags, uint32_t stream, const Raw& payload = "");
// A header that enters HPACK's table, and one that is taken from it; 0 is the newest.
inline Raw hpackNew(const Raw& name, const Raw& value) {
  return u8(0x40) + counted(1, name) + counted(1, value);
}
inline Raw hpackOld(int age) { return u8(0x80 + 62 + age); }
inline const Raw kHpackPost = u8(0x83);
inline const Raw kHpack200 = u8(0x88);
inline Raw grpcMessage(const Raw& bytes) { return u8(0) + counted(4, bytes); }

inline Raw pgsql(char type, const Raw& body = "") { return type + u32(4 + body.size()) + body; }
inline Raw pgsqlQuery(const Raw& text) { return pgsql('Q', cString(text)); }
inline Raw pgsqlDone(const Raw& tag) { return pgsql('C', cString(tag)) + pgsql('Z', "I"); }

inline Raw mysql(int sequence, const Raw& body) {
  return littleEndian(body.size(), 3) + u8(sequence) + body;
}
inline Raw mysqlQuery(const Raw& text) { return mysql(0, u8(3) + text); }
inline Raw mysqlOk(int sequence) { return mysql(sequence, zeros(3) + u8(2) + zeros(3)); }
inline Raw mysqlEof(int sequence) { return mysql(sequence, u8(0xfe) + zeros(2) + u8(2) + u8(0)); }
Raw mysqlGreeting();
// With the given capabilities besides the usual ones. If they include SSL, it asks for just that.
Raw mysqlLogin(uint32_t capabilities);
Raw mysqlColumn(int sequence, const Raw& name);

// An array or a push of bulk strings.
Raw redis(const std::vector<Raw>& words, char type = '*');

Raw kafkaRequest(int key, int version, int correlation, const Raw& body = "");
inline Raw kafkaResponse(int correlation) { return counted(4, u32(correlation) + zeros(6)); }

inline Raw mqtt(int first, const Raw& body = "") { return u8(first) + counted(1, body); }

}  // namespace nightjar::test
