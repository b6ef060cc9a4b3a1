#include "conversations.h"

#include <zlib.h>

#include <array>

namespace nightjar::test {
namespace {

Raw tlsExtension(int type, const Raw& body) { return u16(type) + counted(2, body); }

Raw sshPacket(const Raw& payload) { return counted(4, u8(4) + payload + zeros(4)); }

Conversation tls12() {
  const Raw certificate = tlsHandshake(11, counted(3, counted(3, Raw(40, 'c')) + counted(3, "ca")));
  const Raw key_exchange =
      tlsHandshake(12, u8(3) + u16(29) + counted(1, "key") + u16(0x0804) + counted(2, "sig"));
  const Raw finish = tlsRecord(20, u8(1)) + tlsRecord(22, zeros(8) + "finished");
  return {"tls",
          443,
          {client(tlsRecord(22, tlsClientHello())),
           server(tlsRecord(22, tlsServerHello(false) + certificate.substr(0, 2)) +
                  tlsRecord(22, certificate.substr(2, 20)) +
                  tlsRecord(22, certificate.substr(22) + key_exchange + tlsHandshake(14, ""))),
           client(tlsRecord(22, tlsHandshake(16, counted(1, "key"))) + finish +
                  tlsRecord(23, "request")),
           server(finish + tlsRecord(23, "reply") + tlsRecord(21, "encrypted"))}};
}

Conversation webSocket() {
  const std::vector<Raw> packed = deflatedInTurn({"said twice", "said twice"});
  return {"http",
          8088,
          {client(webSocketUpgrade(true)), server(webSocketUpgrade(false)),
           client(webSocketFrame(0x01, "one ", true) + webSocketFrame(0x89, "ping", true) +
                  webSocketFrame(0x80, "two", true)),
           server(webSocketFrame(0xc1, packed[0], false) + webSocketFrame(0xc1, packed[1], false) +
                  webSocketFrame(0x82, zeros(130), false) +
                  webSocketFrame(0x88, u16(1001) + "bye", false))}};
}

Conversation grpc() {
  const Raw headers = kHpackPost + hpackNew(":path", "/shop.Cart/Get") +
                      hpackNew("content-type", "application/grpc");
  const Raw messages = grpcMessage("first") + grpcMessage("the second");
  return {
      "http2",
      50051,
      {client(kHttp2Preface + http2Frame(4, 0, 0, u16(4) + u32(65535)) +
              http2Frame(1, 0x28, 1, u8(2) + u32(0) + u8(15) + headers.substr(0, 9) + zeros(2)) +
              http2Frame(9, 4, 1, headers.substr(9)) + http2Frame(0, 0, 1, messages.substr(0, 12)) +
              http2Frame(0, 1, 1, messages.substr(12))),
       server(http2Frame(4, 1, 0) + http2Frame(1, 4, 1, kHpack200) +
              http2Frame(0, 0, 1, grpcMessage("")) +
              http2Frame(1, 5, 1, hpackNew("grpc-status", "5")) + http2Frame(8, 0, 0, u32(25)) +
              http2Frame(7, 0, 0, u32(1) + u32(11) + "calm"))}};
}

Conversation postgres() {
  return {
      "pgsql",
      5432,
      {client(u32(8) + u32(80877103)), server("N"),
       client(u32(17) + u32(0x30000) + cString("user") + cString("me") + u8(0)),
       server(pgsql('R', u32(0)) + pgsql('S', cString("TimeZone") + cString("UTC")) +
              pgsql('Z', "I")),
       client(pgsql('P', cString("s1") + cString("select $1") + u16(1) + u32(23)) +
              pgsql('B', cString("") + cString("s1") + u16(0) + u16(1) + counted(4, "7") + u16(0)) +
              pgsql('E', zeros(5)) + pgsql('S') + pgsqlQuery("oops")),
       server(pgsql('1') + pgsql('2') +
              pgsql('T', u16(1) + cString("n") + zeros(6) + u32(23) + u16(4) + u32(-1) + u16(0)) +
              pgsql('D', u16(2) + counted(4, "7") + u32(-1)) + pgsqlDone("SELECT 1") +
              pgsql('E', cString("SERROR") + cString("C42601") + cString("Msyntax error") + u8(0)) +
              pgsql('Z', "I"))}};
}

Conversation mysqlPlain() {
  return {"mysql",
          3306,
          {server(mysqlGreeting()), client(mysqlLogin(0)), server(mysqlOk(2)),
           client(mysqlQuery("select a") + mysql(0, u8(22) + "select ?") + mysqlQuery("oops")),
           server(mysql(1, u8(1)) + mysqlColumn(2, "a") + mysqlEof(3) + mysql(4, counted(1, "")) +
                  mysql(5, u8(0xfb)) + mysqlEof(6) +
                  mysql(1, u8(0) + littleEndian(9, 4) + zeros(2) + littleEndian(1, 2) + zeros(3)) +
                  mysqlColumn(2, "?") + mysqlEof(3) +
                  mysql(1, u8(0xff) + littleEndian(1064, 2) + "#42000syntax")),
           client(mysql(0, u8(23) + littleEndian(9, 4) + u8(0) + littleEndian(1, 4)))}};
}

Conversation mysqlCompressed() {
  const auto packed = [](int sequence, const Raw& packets) {
    const Raw bytes = zlibPacked(packets);
    return littleEndian(bytes.size(), 3) + u8(sequence) + littleEndian(packets.size(), 3) + bytes;
  };
  const Raw query = mysqlQuery("select b");
  const Raw result = mysql(1, u8(1)) + mysqlColumn(2, "b") + mysql(3, counted(1, Raw(30, 'x'))) +
                     mysql(4, u8(0xfe) + zeros(2) + u8(2) + zeros(3));
  const size_t half = result.size() - 20;
  return {"mysql",
          3307,
          {server(mysqlGreeting()), client(mysqlLogin(0x20)), server(mysqlOk(2)),
           client(littleEndian(query.size(), 3) + zeros(4) + query),
           server(packed(1, result.substr(0, half)) + packed(2, result.substr(half)))}};
}

Conversation redis3() {
  return {
      "resp",
      6379,
      {client(redis({"hgetall", "h"}) + "PING\r\n" + redis({"GET", "nope"}) + redis({"incr", "h"})),
       server("|1\r\n+ttl\r\n:3\r\n%2\r\n$1\r\na\r\n~2\r\n#t\r\n,1.5\r\n=5\r\ntxt:b\r\n_\r\n+"
              "PONG\r\n" +
              redis({"invalidate", "h"}, '>') + "$-1\r\n-WRONGTYPE no\r\n")}};
}

Conversation kafka() {
  const auto produce = [](int acks) {
    return u16(0xffff) + u16(acks) + u32(100) + u32(1) + counted(2, "orders") + u32(1) + u32(2) +
           counted(4, "batch");
  };
  const Raw fetch = u8(0) + u32(-1) + u32(500) + u32(1) + zeros(13) + u8(2) + u8(5) + "cart" +
                    u8(2) + u32(4) + zeros(28) + zeros(2);
  return {"kafka",
          9092,
          {client(kafkaRequest(0, 7, 1, produce(0)) + kafkaRequest(0, 7, 2, produce(-1)) +
                  kafkaRequest(1, 12, 3, fetch)),
           server(kafkaResponse(2) + kafkaResponse(3))}};
}

Conversation mqtt5() {
  const Raw properties =
      counted(1, u8(0x26) + counted(2, "k") + counted(2, "v") + u8(0x02) + u32(9));
  return {"mqtt",
          1883,
          {client(mqtt(0x10, counted(2, "MQTT") + u8(5) + u8(0x82) + u16(60) + u8(0) +
                                 counted(2, "id") + counted(2, "me")) +
                  mqtt(0x82, u16(1) + u8(0) + counted(2, "a/#") + u8(1)) +
                  mqtt(0x32, counted(2, "a/b") + u16(2) + properties + "hi") + mqtt(0xc0)),
           server(mqtt(0x20, zeros(3)) + mqtt(0x90, u16(1) + u8(0) + u8(1)) +
                  mqtt(0x40, u16(2) + u8(16)) + mqtt(0xd0))}};
}

Conversation ssh() {
  const auto offer = [](const Raw& methods) {
    return sshPacket(u8(20) + zeros(16) + counted(4, methods) + counted(4, "ssh-ed25519") +
                     zeros(37));
  };
  return {"ssh",
          22,
          {client("SSH-2.0-one\r\n" + offer("rare,curve25519-sha256")),
           server("SSH-2.0-two\r\n" + offer("diffie-hellman-group14-sha256,curve25519-sha256")),
           client(sshPacket(u8(30) + counted(4, "key"))),
           server(sshPacket(u8(31) + counted(4, counted(4, "ssh-ed25519"))) + sshPacket(u8(21)))}};
}

}  // namespace

std::vector<Raw> Conversation::frames(const std::function<size_t()>& segment_size) const {
  constexpr int kClientPort = 61000;
  std::vector<Raw> all;
  std::array<uint32_t, 2> sent{1, 1};
  for (const Turn& turn : turns) {
    const size_t side = turn.from_client ? 0 : 1;
    for (size_t at = 0; at < turn.bytes.size();) {
      const Raw data = turn.bytes.substr(at, segment_size ? segment_size() : Raw::npos);
      const Tcp header{.from = turn.from_client ? kClientPort : port,
                       .to = turn.from_client ? port : kClientPort,
                       .seq = sent[side],
                       .ack = sent[1 - side],
                       .window = 65535};
      if (!turn.lost) {
        all.push_back(ethernet(kTypeIpv4, ipv4(kTcp, tcp(header, data),
                                               turn.from_client ? Ip{} : Ip{.from = 2, .to = 1})));
      }
      sent[side] += static_cast<uint32_t>(data.size());
      at += data.size();
    }
  }
  return all;
}

std::vector<Conversation> sampleConversations() {
  return {tls12(),           webSocket(), grpc(),  postgres(), mysqlPlain(),
          mysqlCompressed(), redis3(),    kafka(), mqtt5(),    ssh()};
}

Raw littleEndian(uint64_t value, int size) {
  const Raw bytes = bigEndian(value, size);
  return {bytes.rbegin(), bytes.rend()};
}

Raw zlibPacked(const Raw& bytes) {
  uLongf size = compressBound(bytes.size());
  Raw packed = zeros(size);
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

std::vector<Raw> deflatedInTurn(const std::vector<Raw>& messages) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
               Z_DEFAULT_STRATEGY);
  std::vector<Raw> all;
  for (Raw message : messages) {
    Raw packed = zeros(message.size() + 64);
    stream.next_in = reinterpret_cast<Bytef*>(message.data());
    stream.avail_in = static_cast<uInt>(message.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_SYNC_FLUSH);
    all.push_back(packed.substr(0, packed.size() - stream.avail_out - 4));
  }
  deflateEnd(&stream);
  return all;
}

Raw tlsClientHello() {
  const Raw extensions = tlsExtension(0, counted(2, u8(0) + counted(2, "shop.test"))) +
                         tlsExtension(16, counted(2, counted(1, "h2") + counted(1, "http/1.1"))) +
                         tlsExtension(43, counted(1, u16(0x0304) + u16(0x0303))) +
                         tlsExtension(51, counted(2, u16(29) + counted(2, "key")));
  return tlsHandshake(1, u16(0x0303) + zeros(33) + counted(2, u16(0x1301) + u16(0xc02f)) +
                             counted(1, u8(0)) + counted(2, extensions));
}

Raw tlsServerHello(bool tls13) {
  const Raw extension =
      tls13 ? tlsExtension(43, u16(0x0304)) : tlsExtension(16, counted(2, counted(1, "h2")));
  return tlsHandshake(
      2, u16(0x0303) + zeros(33) + u16(tls13 ? 0x1301 : 0xc02f) + u8(0) + counted(2, extension));
}

Raw webSocketUpgrade(bool request) {
  return Raw(request ? "GET / HTTP/1.1" : "HTTP/1.1 101 Switching Protocols") +
         "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n";
}

Raw webSocketFrame(int first, const Raw& payload, bool masked) {
  const Raw key = masked ? "\x11\x82\x33\xf4" : "";
  const int mask = masked ? 0x80 : 0;
  Raw frame =
      u8(first) +
      (payload.size() < 126 ? u8(mask + payload.size()) : u8(mask + 126) + u16(payload.size())) +
      key;
  for (size_t i = 0; i < payload.size(); ++i)
    frame += static_cast<char>(payload[i] ^ (masked ? key[i % 4] : 0));
  return frame;
}

Raw http2Frame(int type, int flags, uint32_t stream, const Raw& payload) {
  return bigEndian(payload.size(), 3) + u8(type) + u8(flags) + u32(stream) + payload;
}

Raw mysqlGreeting() {
  return mysql(0, u8(10) + cString("8.0.32") + littleEndian(7, 4) + cString("saltsalt") +
                      u16(0xffff) + u8(8) + littleEndian(2, 2) + u16(0xffff) + u8(21) + zeros(10) +
                      cString("saltsaltsalt") + cString("plugin"));
}

Raw mysqlLogin(uint32_t capabilities) {
  const Raw start =
      littleEndian(0x8208 | capabilities, 4) + littleEndian(1 << 24, 4) + u8(8) + zeros(23);
  return mysql(1, (capabilities & 0x800) != 0
                      ? start
                      : start + cString("me") + counted(1, "hash") + cString("shop"));
}

Raw mysqlColumn(int sequence, const Raw& name) {
  return mysql(sequence, counted(1, "def") + zeros(3) + counted(1, name) + u8(0) + u8(12) +
                             littleEndian(8, 2) + littleEndian(20, 4) + u8(253) + zeros(5));
}

Raw redis(const std::vector<Raw>& words, char type) {
  Raw bytes = type + std::to_string(words.size()) + "\r\n";
  for (const Raw& word : words) bytes += "$" + std::to_string(word.size()) + "\r\n" + word + "\r\n";
  return bytes;
}

Raw kafkaRequest(int key, int version, int correlation, const Raw& body) {
  return counted(4, u16(key) + u16(version) + u32(correlation) + counted(2, "shop") + body);
}

}  // namespace nightjar::test
