// TLS records (RFC 5246, RFC 8446). A message is one record. Nothing is decrypted.
#include "protocols/application/tls.h"

#include "protocols/application/tls_names.h"
#include "protocols/application/tls_tickets.h"
#include "streams/stream_parts.h"

namespace nightjar::tls {
namespace {

enum ContentType : uint8_t {
  kChangeCipherSpec = 20,
  kAlert,
  kHandshake,
  kApplicationData,
  kHeartbeat
};

constexpr uint32_t kHeaderSize = 5;
constexpr uint32_t kLongestBody = 16384 + 2048;
constexpr uint32_t kLongestHandshake = 256 * 1024;
// An alert, its content type and the authentication tag.
constexpr uint32_t kTls13AlertSize = 2 + 1 + 16;
constexpr uint32_t kSsl2 = 0x0002;

const Field kRecord{kTls, "tls.record", "Record Layer", Kind::kMarker};
const Field kContentType{
    kTls, "tls.record.content_type", "Content Type", Kind::kInteger, {.names = kContentTypes}};
const Field kOpaqueType{
    kTls, "tls.record.opaque_type", "Opaque Type", Kind::kInteger, {.names = kContentTypes}};
const Field kVersion{
    kTls, "tls.record.version", "Version", Kind::kInteger, {.hex_digits = 4, .names = kVersions}};
const Field kLength{kTls, "tls.record.length", "Length"};
const Field kCipherChange{kTls, "tls.change_cipher_spec", "Change Cipher Spec Message",
                          Kind::kMarker};
const Field kAlertMessage{kTls, "tls.alert_message", "Alert Message", Kind::kMarker};
const Field kAlertLevel{
    kTls, "tls.alert_message.level", "Level", Kind::kInteger, {.names = kAlertLevels}};
const Field kAlertDescription{kTls,
                              "tls.alert_message.desc",
                              "Description",
                              Kind::kInteger,
                              {.names = kAlerts, .show = Show::kHeadline}};
const Field kData{kTls, "tls.app_data", "Encrypted Application Data", Kind::kHex};

// For a handshake record in the clear, two more notes follow: how many of its bytes continue an
// earlier message, and that message if they complete it.
struct RecordNote {
  Choice choice;
  // The body is encrypted, though the content type is not application data.
  bool encrypted = false;
  // TLS 1.3 hides the real content type.
  bool opaque = false;
};

bool isRecordHeader(Cursor in) {
  const uint32_t type = in.u8().value;
  const uint32_t version = in.u16().value;
  const uint32_t length = in.u16().value;
  return in.ok() && type >= kChangeCipherSpec && type <= kHeartbeat && version >= 0x0300 &&
         version <= kTls13 && length <= kLongestBody;
}

bool isSsl2(uint32_t first_byte) { return (first_byte & 0xfc) == 0x80; }

bool isSsl2Hello(Cursor in) {
  const uint32_t length = in.u16().value;
  const bool hello = isSsl2(length >> 8) && in.u8().value == kClientHello;
  const uint32_t version = in.u16().value;
  const uint32_t parts = in.u16().value + in.u16().value + in.u16().value;
  return hello && in.ok() && (version == kSsl2 || version >> 8 == 3) &&
         (length & 0x7fff) == 9 + parts;
}

// Where the Change Cipher Spec was not captured, only the looks of a record tell.
bool looksLikeHandshake(Cursor body) {
  const uint32_t size = body.remaining();
  const uint32_t type = body.u8().value;
  const uint32_t length = body.u24().value;
  // A counter that serves as a nonce starts with zeros, as a Hello Request does.
  if (type == 0) return size == kHandshakeHeaderSize;
  return !nameOf(kHandshakeTypes, type).empty() && length <= kLongestHandshake;
}

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    constexpr size_t kSsl2HeaderSize = 11;
    Cursor in(ahead);
    if (isRecordHeader(in)) {
      in.skip(3);
      return Cut::end(kHeaderSize + in.u16().value);
    }
    if (side == Side::kClient && !greeted_ && isSsl2(ahead[0])) {
      if (isSsl2Hello(in)) return Cut::end(2 + (in.u16().value & 0x7fff));
      if (ahead.size() < kSsl2HeaderSize) return Cut::undecided();
    }
    const bool may_be =
        ahead.size() < kHeaderSize && ahead[0] >= kChangeCipherSpec && ahead[0] <= kHeartbeat;
    return may_be ? Cut::undecided() : Cut::foreign();
  }

  void read(Message& message) override {
    Direction& direction = directions_[message.side];
    Cursor body = message.cursor();
    const uint32_t type = body.u8().value;
    body.skip(kHeaderSize - 1);
    if (type == kHandshake && !direction.encrypted &&
        (!direction.unfinished.empty() || looksLikeHandshake(body))) {
      tickets_.noteHello(message.side, message.last);
      return readHandshakes(message, body);
    }
    // Only TLS 1.3 has application data before the Server Hello.
    const bool early =
        greeted_ && choice_.version == 0 && message.side == Side::kClient && !answered_;
    const bool tls13 = choice_.version == kTls13;
    message.notes().put(
        RecordNote{choice_, type == kHandshake || body.remaining() != 2 || direction.encrypted,
                   tls13 || early});
    answered_ = answered_ || message.side == Side::kServer;
    // In TLS 1.3 that record is only for show.
    if (type == kChangeCipherSpec && !tls13 && !early) direction.encrypted = true;
    if (type != kApplicationData || early) return;
    if (finished_due_) {
      finished_due_ = message.side != Side::kClient;
      if (!finished_due_) tickets_.noteClientFinished(message.last);
      return;
    }
    const bool alert = tls13 && body.remaining() == kTls13AlertSize;
    const bool ticket =
        message.side == Side::kServer && tickets_.seemsOne(body.remaining(), message.first);
    if (!alert && !ticket) message.takeTurn();
  }

  void lose(Side side) override {
    directions_[side].unfinished = {};
    answered_ = answered_ || side == Side::kServer;
  }

  size_t memory() const override {
    return directions_[Side::kClient].unfinished.capacity() +
           directions_[Side::kServer].unfinished.capacity();
  }

 private:
  struct Direction {
    // The start of a handshake message that spans records.
    std::vector<uint8_t> unfinished;
    bool encrypted = false;
  };

  void readHandshakes(Message& message, Cursor& body) {
    std::vector<uint8_t>& unfinished = directions_[message.side].unfinished;
    std::vector<uint8_t> finished;
    while (!unfinished.empty() && hasMore(body)) {
      const uint32_t size = handshakeSize(Cursor(unfinished));
      const uint32_t missing = size - static_cast<uint32_t>(unfinished.size());
      const Bytes more = body.take(std::min(missing, body.remaining())).bytes;
      if (size > kLongestHandshake) body.abandon();
      unfinished.insert(unfinished.end(), more.begin(), more.end());
      if (unfinished.size() == handshakeSize(Cursor(unfinished))) finished.swap(unfinished);
    }
    const uint32_t continued = body.ok() ? body.position() - kHeaderSize
                                         : static_cast<uint32_t>(message.length) - kHeaderSize;
    if (!finished.empty()) learnFrom(Cursor(finished));
    while (hasMore(body)) {
      const uint32_t size = handshakeSize(body);
      if (size > body.remaining()) {
        const Bytes start = takeRest(body).bytes;
        unfinished.assign(start.begin(), start.end());
      } else {
        learnFrom(body.split(size));
      }
    }
    if (!body.ok()) unfinished = {};
    answered_ = answered_ || message.side == Side::kServer;
    message.notes().put(RecordNote{choice_});
    message.notes().put(continued);
    message.notes().putBytes(finished);
  }

  void learnFrom(Cursor handshake) {
    const uint32_t type = handshake.u8().value;
    handshake.skip(3);
    greeted_ = greeted_ || type == kClientHello;
    if (type != kServerHello) return;
    choice_ = choiceIn(handshake);
    finished_due_ = choice_.version == kTls13;
  }

  PerSide<Direction> directions_;
  Choice choice_;
  Tickets tickets_;
  bool greeted_ = false;
  // The server has sent something.
  bool answered_ = false;
  // TLS 1.3's handshake looks like application data, up to the client's first such record.
  bool finished_due_ = false;
};

std::string_view columnFor(uint32_t version) {
  constexpr auto kColumns = std::to_array<ValueName>({{0x0300, "SSLv3"},
                                                      {0x0301, "TLSv1"},
                                                      {0x0302, "TLSv1.1"},
                                                      {kTls12, "TLSv1.2"},
                                                      {kTls13, "TLSv1.3"}});
  const std::string_view name = nameOf(kColumns, version);
  return name.empty() ? kTls.abbreviation : name;
}

// Starts the Info column's next entry.
Text* nextSummary(Packet& packet) {
  packet.keepSummary(", ");
  return packet.summary();
}

void decodeHandshakes(Packet& packet, Cursor& in, const Choice& choice, NoteReader& notes) {
  const auto continued = notes.get<uint32_t>();
  const Bytes finished = notes.getBytes();
  in.skip(continued);
  Text* info = packet.summary();
  if (!finished.empty()) {
    const Packet::Source source(packet, "Reassembled TLS handshake", finished);
    decodeHandshake(packet, Cursor(finished), choice, info);
    if (hasMore(in)) info = nextSummary(packet);
  } else if (continued != 0 && info != nullptr) {
    *info << "[Handshake Fragment]";
  }
  while (hasMore(in)) {
    const uint32_t size = handshakeSize(in);
    if (size > in.remaining()) {
      if (info != nullptr) appendName(*info << "[", kHandshakeTypes, in.u8().value) << " Fragment]";
      return;
    }
    decodeHandshake(packet, in.split(size), choice, info);
    if (hasMore(in)) info = nextSummary(packet);
  }
}

void decodeAlert(Packet& packet, Cursor& in, bool encrypted) {
  addHeading(packet, kAlertMessage, in);
  Text* info = packet.summary();
  if (encrypted) {
    if (info != nullptr) *info << "Encrypted Alert";
    return;
  }
  const Packet::Nested nested(packet);
  const Number level = in.u8();
  const Number description = in.u8();
  packet.add(kAlertLevel, level);
  packet.add(kAlertDescription, description);
  if (info == nullptr || !in.ok()) return;
  appendName(*info << "Alert (Level: ", kAlertLevels, level.value);
  appendName(*info << ", Description: ", kAlerts, description.value) << ")";
}

void decodeSsl2(Packet& packet, Cursor& in) {
  packet.showProtocolAs("SSLv2");
  packet.addNumber(kVersion, kSsl2);
  packet.add(kLength, in.u16().bits(0x7fff));
  decodeSsl2Hello(packet, in);
  if (Text* info = packet.summary()) *info << "Client Hello";
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kTls)) return;
  const auto note = context.notes.get<RecordNote>();
  addHeading(packet, kRecord, in);
  const Packet::Nested nested(packet);
  if (isSsl2(peek(in).u8().value)) return decodeSsl2(packet, in);
  const Number type = in.u8();
  const Number version = in.u16();
  packet.showProtocolAs(columnFor(note.choice.version != 0 ? note.choice.version : version.value));
  packet.add(note.opaque && type.value == kApplicationData ? kOpaqueType : kContentType, type);
  packet.add(kVersion, version);
  packet.add(kLength, in.u16());
  if (type.value == kAlert) return decodeAlert(packet, in, note.encrypted);
  if (type.value == kHandshake && !note.encrypted) {
    return decodeHandshakes(packet, in, note.choice, context.notes);
  }
  if (type.value == kHandshake) addHeading(packet, kHandshakeMessage, in);
  if (type.value == kChangeCipherSpec) addHeading(packet, kCipherChange, in);
  if (type.value == kApplicationData) packet.add(kData, takeRest(in));
  if (Text* info = packet.summary()) {
    *info << (type.value == kHandshake ? "Encrypted Handshake Message"
                                       : nameOf(kContentTypes, type.value));
  }
}

Sender recognises(Bytes start) {
  Cursor in(start);
  if (isSsl2Hello(in)) return Sender::kClient;
  if (!isRecordHeader(in)) return Sender::kNobody;
  in.skip(3);
  if (in.u16().value == 0) return Sender::kNobody;
  Cursor body(start.subspan(kHeaderSize));
  const uint32_t type = body.u8().value;
  // No hello is as long as 65,536 bytes, so an encrypted message is rarely taken for one.
  if (start[0] != kHandshake || body.u8().value != 0) return Sender::kEither;
  if (type == kClientHello) return Sender::kClient;
  return type == kServerHello ? Sender::kServer : Sender::kEither;
}

const StreamProtocol kOnTcp{kTls,
                            {443, 465, 636, 853, 993, 995, 5061, 5671, 8883},
                            {recognises, openReader<Reader>, decode}};

}  // namespace
}  // namespace nightjar::tls
