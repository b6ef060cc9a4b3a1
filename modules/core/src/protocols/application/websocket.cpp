// WebSocket (RFC 6455) with permessage-deflate (RFC 7692). A message here is one frame.
#define ZLIB_CONST
#include <zlib.h>

#include "decode/inflate.h"
#include "streams/stream_parts.h"

namespace nightjar {
namespace {

enum Opcode : uint8_t { kContinuation, kText, kBinary, kClose = 8, kPing, kPong };

constexpr uint32_t kFinalBit = 0x80;
constexpr uint32_t kCompressedBit = 0x40;
constexpr uint32_t kMaskBit = 0x80;
constexpr uint32_t kLength16 = 126;
constexpr uint32_t kLength64 = 127;
// Of a compressed text frame, this much is shown.
constexpr size_t kLongestUnpacked = size_t{64} * 1024;

constexpr auto kOpcodes = std::to_array<ValueName>({{kContinuation, "Continuation"},
                                                    {kText, "Text"},
                                                    {kBinary, "Binary"},
                                                    {kClose, "Connection Close"},
                                                    {kPing, "Ping"},
                                                    {kPong, "Pong"}});
constexpr auto kCloseCodes = std::to_array<ValueName>({{1000, "Normal Closure"},
                                                       {1001, "Going Away"},
                                                       {1002, "Protocol error"},
                                                       {1003, "Unsupported Data"},
                                                       {1007, "Invalid frame payload data"},
                                                       {1008, "Policy Violation"},
                                                       {1009, "Message Too Big"},
                                                       {1010, "Mandatory Ext."},
                                                       {1011, "Internal Server Error"},
                                                       {1012, "Service Restart"},
                                                       {1013, "Try Again Later"}});

const Protocol kWebSocket{"websocket", "WebSocket", "WebSocket", Depth::kApplication};

const Field kFinal{kWebSocket, "websocket.fin", "Fin", Kind::kFlag};
const Field kReserved{kWebSocket, "websocket.rsv", "Reserved", Kind::kInteger, kHex2};
const Field kCompressed{kWebSocket, "websocket.pmc", "Per-Message Compressed", Kind::kFlag};
const Field kOpcode{kWebSocket,
                    "websocket.opcode",
                    "Opcode",
                    Kind::kInteger,
                    {.names = kOpcodes, .show = Show::kHeadline}};
const Field kMasked{kWebSocket, "websocket.mask", "Mask", Kind::kFlag};
const Field kLength{kWebSocket, "websocket.payload_length", "Payload Length"};
const Field kLengthIn16{kWebSocket, "websocket.payload_length_ext_16",
                        "Extended Payload Length (16 bits)"};
const Field kLengthIn64{kWebSocket, "websocket.payload_length_ext_64",
                        "Extended Payload Length (64 bits)"};
const Field kKey{kWebSocket, "websocket.masking_key", "Masking Key", Kind::kHex};
const Field kPayload{kWebSocket, "websocket.payload", "Payload", Kind::kMarker};
const Field kTextPayload{kWebSocket, "websocket.payload.text", "Text", Kind::kString};
const Field kBinaryPayload{kWebSocket, "websocket.payload.binary", "Binary", Kind::kHex};
const Field kPingPayload{kWebSocket, "websocket.payload.ping", "Ping", Kind::kHex};
const Field kPongPayload{kWebSocket, "websocket.payload.pong", "Pong", Kind::kHex};
const Field kCloseCode{kWebSocket,
                       "websocket.payload.close.status_code",
                       "Status Code",
                       Kind::kInteger,
                       {.names = kCloseCodes}};
const Field kCloseReason{kWebSocket, "websocket.payload.close.reason", "Reason", Kind::kString};

struct Header {
  explicit Header(Cursor& in) : first(in.u8()), second(in.u8()), length(second.value & ~kMaskBit) {
    const uint32_t start = in.position();
    if (length >= kLength16) length = length == kLength64 ? in.u64() : in.u16().value;
    extended = in.since(start);
    if (masked()) key = in.take(4);
  }

  uint32_t opcode() const { return first.value & 0x0f; }
  bool masked() const { return second.has(kMaskBit); }
  bool control() const { return opcode() >= kClose; }
  bool valid() const {
    if (first.has(0x30) || nameOf(kOpcodes, opcode()).empty()) return false;
    return control() ? first.has(kFinalBit) && length < kLength16 : length < uint64_t{1} << 40;
  }

  Number first;
  Number second;
  uint64_t length;
  Range extended;
  Slice key;
};

// The payload as it was before masking, in `buffer` if that differs.
Bytes unmasked(Bytes payload, Bytes key, std::vector<uint8_t>& buffer) {
  if (key.empty()) return payload;
  buffer.resize(payload.size());
  for (size_t i = 0; i < payload.size(); ++i) buffer[i] = payload[i] ^ key[i % 4];
  return buffer;
}

// Without the handshake, only a frame of readable text that fills its segment tells.
Sender recognises(Bytes start) {
  constexpr size_t kLeastText = 8;
  constexpr size_t kCheckedText = 16;
  if (start.empty() || start[0] != (kFinalBit | kText)) return Sender::kNobody;
  Cursor in(start);
  const Header header(in);
  const size_t least = header.length == in.remaining() ? kLeastText : kCheckedText;
  if (!in.ok() || header.length < in.remaining() || in.remaining() < least) return Sender::kNobody;
  std::vector<uint8_t> buffer;
  in.limit(kCheckedText);
  if (!allPrintable(unmasked(in.rest().bytes, header.key.bytes, buffer))) return Sender::kNobody;
  return header.masked() ? Sender::kClient : Sender::kServer;
}

// Unpacks one direction's frames, which may refer to the ones before.
class Inflater {
 public:
  Inflater() { inflateInit2(&stream_, -MAX_WBITS); }
  Inflater(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  // Appends the start of the result to `kept`.
  bool unpack(Bytes packed, std::vector<uint8_t>& kept) {
    stream_.next_in = packed.data();
    stream_.avail_in = static_cast<uInt>(packed.size());
    std::array<uint8_t, 4096> chunk;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (size_t total = 0; total < kMostInflatedBytes; total += chunk.size()) {
      stream_.next_out = chunk.data();
      stream_.avail_out = chunk.size();
      const int status = inflate(&stream_, Z_SYNC_FLUSH);
      const size_t count =
          std::min(chunk.size() - stream_.avail_out, kLongestUnpacked - kept.size());
      kept.insert(kept.end(), chunk.begin(), chunk.begin() + count);
      if (status == Z_STREAM_END) return inflateReset(&stream_) == Z_OK;
      if (status != Z_OK && status != Z_BUF_ERROR) return false;
      if (stream_.avail_out != 0) return true;
    }
    return false;
  }

 private:
  z_stream stream_{};
};

// For compressed text, the unpacked bytes follow.
struct Note {
  // That of the first fragment.
  uint8_t opcode = kBinary;
  bool compressed = false;
  // The connection has had a compressed frame.
  bool compressing = false;
};

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    Cursor in(ahead);
    const Header header(in);
    if (!in.ok()) return Cut::undecided();
    // Few bits mark a frame, so after a loss it must also end with its segment or be text.
    const uint64_t size = in.position() + header.length;
    const bool plausible =
        !directions_[side].lost || (header.masked() == (side == Side::kClient) &&
                                    (size == ahead.size() || recognises(ahead) != Sender::kNobody));
    return header.valid() && plausible ? Cut::end(size) : Cut::foreign();
  }

  void read(Message& message) override {
    Direction& direction = directions_[message.side];
    Cursor in = message.cursor();
    const Header header(in);
    direction.lost = false;
    compressing_ = compressing_ || header.first.has(kCompressedBit);
    const Note own{static_cast<uint8_t>(header.opcode()), header.first.has(kCompressedBit),
                   compressing_};
    if (header.control()) return message.notes().put(own);
    if (own.opcode != kContinuation) direction.started = own;
    message.notes().put(direction.started);
    message.takeTurn();
    if (!direction.started.compressed) return;
    const std::vector<uint8_t> text = unpack(direction, header, in);
    if (direction.started.opcode == kText) message.notes().putBytes(text);
  }

  void lose(Side side) override {
    directions_[side] = {};
    directions_[side].lost = true;
  }

  size_t memory() const override {
    // zlib's window and tables.
    constexpr size_t kInflaterBytes = size_t{40} * 1024;
    return (directions_[Side::kClient].inflater ? kInflaterBytes : 0) +
           (directions_[Side::kServer].inflater ? kInflaterBytes : 0);
  }

 private:
  struct Direction {
    Note started;
    bool lost = false;
    std::unique_ptr<Inflater> inflater;
  };

  static std::vector<uint8_t> unpack(Direction& direction, const Header& header, Cursor& in) {
    // Senders leave it off the end of each message.
    constexpr std::array<uint8_t, 4> kEmptyBlock{0x00, 0x00, 0xff, 0xff};
    if (direction.inflater == nullptr) direction.inflater = std::make_unique<Inflater>();
    std::vector<uint8_t> buffer;
    std::vector<uint8_t> text;
    const bool in_step =
        direction.inflater->unpack(unmasked(takeRest(in).bytes, header.key.bytes, buffer), text) &&
        in.ok() && (!header.first.has(kFinalBit) || direction.inflater->unpack(kEmptyBlock, text));
    // A fresh one fails on a reference to what it missed, where this one would misread it.
    if (!in_step) direction.inflater.reset();
    return text;
  }

  PerSide<Direction> directions_;
  bool compressing_ = false;
};

void decodePayload(Packet& packet, Cursor in, uint32_t opcode, Text* info) {
  addHeading(packet, kPayload, in);
  const Packet::Nested nested(packet);
  if (opcode == kClose) {
    const Number code = in.u16();
    packet.add(kCloseCode, code);
    packet.add(kCloseReason, in.rest());
    if (info != nullptr && code.present()) *info << ": " << code.value;
  } else if (opcode == kText) {
    packet.add(kTextPayload, in.rest());
    if (info != nullptr) appendExcerpt(*info << ": ", in.rest().bytes);
  } else {
    packet.add(opcode == kPing   ? kPingPayload
               : opcode == kPong ? kPongPayload
                                 : kBinaryPayload,
               in.rest());
  }
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kWebSocket)) return;
  const auto note = context.notes.get<Note>();
  const Header header(in);
  packet.add(kFinal, header.first.bits(kFinalBit));
  packet.add(kReserved, header.first.bits(0x70));
  if (note.compressing) packet.add(kCompressed, header.first.bits(kCompressedBit));
  packet.add(kOpcode, header.first.bits(0x0f));
  packet.add(kMasked, header.second.bits(kMaskBit));
  packet.add(kLength, header.second.bits(0x7f));
  if (header.extended.length != 0) {
    packet.addNumber(header.extended.length == 2 ? kLengthIn16 : kLengthIn64,
                     static_cast<int64_t>(header.length), header.extended);
  }
  packet.add(kKey, header.key);
  Text* info = packet.summary();
  if (info != nullptr) {
    *info << "WebSocket " << nameOf(kOpcodes, header.opcode())
          << (header.first.has(kFinalBit) ? " [FIN]" : " [FRAGMENT]")
          << (header.masked() ? " [MASKED]" : "");
  }
  const Cursor payload = in.split(in.remaining());
  if (info == nullptr && !wantsAny(packet, kPayload, kTextPayload, kBinaryPayload, kPingPayload,
                                   kPongPayload, kCloseCode, kCloseReason))
    return;
  const bool packed_text = note.compressed && note.opcode == kText;
  if (!packed_text && !header.masked()) {
    if (payload.captured() != 0) decodePayload(packet, payload, note.opcode, info);
    return;
  }
  std::vector<uint8_t> buffer;
  const Bytes plain = packed_text ? context.notes.getBytes()
                                  : unmasked(payload.rest().bytes, header.key.bytes, buffer);
  if (plain.empty()) return;
  const Packet::Source source(packet, packed_text ? "Uncompressed payload" : "Unmasked payload",
                              plain);
  decodePayload(packet, Cursor(plain), note.opcode, info);
}

const StreamProtocol kOnTcp{kWebSocket, {}, {recognises, openReader<Reader>, decode}};

}  // namespace
}  // namespace nightjar
