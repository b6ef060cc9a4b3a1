// SSH (RFC 4253): the banners and the key exchange. What follows is encrypted, lengths included, so
// there a message is whatever one segment brings.
#include <string>

#include "streams/stream_parts.h"

namespace nightjar {
namespace {

constexpr std::string_view kBannerStart = "SSH-";
constexpr size_t kLongestBanner = 255;
constexpr uint32_t kLongestPacket = 35000;
constexpr uint32_t kCookieSize = 16;

constexpr uint32_t kDisconnect = 1;
constexpr uint32_t kKexInit = 20;
constexpr uint32_t kNewKeys = 21;
// The codes from here on mean what the key exchange method says.
constexpr uint32_t kMethodInit = 30;
constexpr uint32_t kMethodReply = 31;
constexpr uint32_t kGroupReply = 33;
constexpr uint32_t kGroupRequest = 34;

constexpr auto kCodes = std::to_array<ValueName>({{kDisconnect, "Disconnect"},
                                                  {2, "Ignore"},
                                                  {3, "Unimplemented"},
                                                  {4, "Debug"},
                                                  {kKexInit, "Key Exchange Init"},
                                                  {kNewKeys, "New Keys"}});
constexpr auto kPlainCodes =
    std::to_array<ValueName>({{kMethodInit, "Diffie-Hellman Key Exchange Init"},
                              {kMethodReply, "Diffie-Hellman Key Exchange Reply"}});
constexpr auto kCurveCodes =
    std::to_array<ValueName>({{kMethodInit, "Elliptic Curve Diffie-Hellman Key Exchange Init"},
                              {kMethodReply, "Elliptic Curve Diffie-Hellman Key Exchange Reply"}});
constexpr auto kGroupCodes =
    std::to_array<ValueName>({{30, "Diffie-Hellman Group Exchange Request (Old)"},
                              {31, "Diffie-Hellman Group Exchange Group"},
                              {32, "Diffie-Hellman Group Exchange Init"},
                              {kGroupReply, "Diffie-Hellman Group Exchange Reply"},
                              {kGroupRequest, "Diffie-Hellman Group Exchange Request"}});
constexpr auto kDirections =
    std::to_array<ValueName>({{0, "client-to-server"}, {1, "server-to-client"}});

const Protocol kSsh{"ssh", "SSH Protocol", "SSH", Depth::kApplication};

const Field kBanner{kSsh, "ssh.protocol", "Protocol", Kind::kString, kHeadline};
const Field kDirection{kSsh, "ssh.direction", "Direction", Kind::kFlag, {.names = kDirections}};
const Field kPacketLength{kSsh, "ssh.packet_length", "Packet Length"};
const Field kPaddingLength{kSsh, "ssh.padding_length", "Padding Length"};
const Field kCode{kSsh, "ssh.message_code", "Message Code", Kind::kInteger, {.names = kCodes}};
const Field kCookie{kSsh, "ssh.cookie", "Cookie", Kind::kHex};
const std::array<Field, 8> kAlgorithms{{
    {kSsh, "ssh.kex_algorithms", "Key Exchange Algorithms", Kind::kString},
    {kSsh, "ssh.server_host_key_algorithms", "Host Key Algorithms", Kind::kString},
    {kSsh, "ssh.encryption_algorithms_client_to_server", "Encryption, Client to Server",
     Kind::kString},
    {kSsh, "ssh.encryption_algorithms_server_to_client", "Encryption, Server to Client",
     Kind::kString},
    {kSsh, "ssh.mac_algorithms_client_to_server", "MAC, Client to Server", Kind::kString},
    {kSsh, "ssh.mac_algorithms_server_to_client", "MAC, Server to Client", Kind::kString},
    {kSsh, "ssh.compression_algorithms_client_to_server", "Compression, Client to Server",
     Kind::kString},
    {kSsh, "ssh.compression_algorithms_server_to_client", "Compression, Server to Client",
     Kind::kString},
}};
const Field kHostKeyLength{kSsh, "ssh.host_key.length", "Host Key Length"};
const Field kHostKeyType{kSsh, "ssh.host_key.type", "Host Key Type", Kind::kString};
const Field kGroupBits{kSsh, "ssh.dh_gex.nbits", "Preferred Group Size"};
const Field kReason{kSsh, "ssh.disconnect_reason", "Disconnect Reason", Kind::kInteger, kHex8};
const Field kDescription{kSsh, "ssh.disconnect_description", "Disconnect Description",
                         Kind::kString};
const Field kEncrypted{kSsh, "ssh.encrypted_packet", "Encrypted Packet", Kind::kHex};

enum class Form : uint8_t { kOpaque, kLine, kPacket };
enum class Method : uint8_t { kPlain, kCurve, kGroup };

struct Note {
  Form form;
  Method method;
  bool version2;
};

// The first of the client's comma-separated names that the server has too.
Method agreedMethod(std::string_view client, const std::string& server) {
  const std::string offered = "," + server + ",";
  for (size_t start = 0; start < client.size();) {
    const std::string name(client.substr(start, client.find(',', start) - start));
    start += name.size() + 1;
    if (offered.find("," + name + ",") == std::string::npos) continue;
    if (name.starts_with("diffie-hellman-group-exchange")) return Method::kGroup;
    return name.starts_with("ecdh-") || name.starts_with("curve") ? Method::kCurve : Method::kPlain;
  }
  return Method::kPlain;
}

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    Direction& direction = directions_[side];
    if (!direction.greeted && mayStartWith(ahead, kBannerStart)) {
      const size_t end = asText(ahead).substr(0, kLongestBanner).find('\n');
      direction.form = Form::kLine;
      if (end != std::string_view::npos) return Cut::end(end + 1);
      if (ahead.size() < kLongestBanner) return Cut::undecided();
    } else if (direction.clear) {
      const Number length = Cursor(ahead).u32();
      direction.form = Form::kPacket;
      if (!length.present()) return Cut::undecided();
      if (length.value >= 2 && length.value <= kLongestPacket) return Cut::end(4 + length.value);
    }
    direction.form = Form::kOpaque;
    direction.clear = false;
    return Cut::end(ahead.size());
  }

  void read(Message& message) override {
    Direction& direction = directions_[message.side];
    message.notes().put(Note{direction.form, method_, version2_});
    if (direction.form == Form::kOpaque) return message.takeTurn();
    if (direction.form == Form::kLine) {
      const std::string_view banner = asText(message.bytes);
      direction.greeted = true;
      direction.clear = version2_ = banner.starts_with("SSH-2.") || banner.starts_with("SSH-1.99");
      return;
    }
    Cursor in = message.cursor();
    in.skip(5);
    const uint32_t code = in.u8().value;
    if (code == kNewKeys) direction.clear = false;
    if (code != kKexInit) return;
    constexpr size_t kLongestList = 2048;
    in.skip(kCookieSize);
    direction.methods = asText(takeCaptured(in, in.u32().value).bytes).substr(0, kLongestList);
    method_ = agreedMethod(directions_[Side::kClient].methods, directions_[Side::kServer].methods);
  }

 private:
  struct Direction {
    // That of the message cut last.
    Form form = Form::kOpaque;
    bool greeted = false;
    bool clear = false;
    std::string methods;
  };

  PerSide<Direction> directions_;
  Method method_ = Method::kPlain;
  bool version2_ = false;
};

std::span<const ValueName> namesFor(uint32_t code, Method method) {
  if (code < kMethodInit) return kCodes;
  if (method == Method::kGroup) return kGroupCodes;
  return method == Method::kCurve ? kCurveCodes : kPlainCodes;
}

Slice takeString(Cursor& in) { return in.take(in.u32().value); }

void decodePacket(Packet& packet, Cursor& in, Method method, Text* info) {
  packet.add(kPacketLength, in.u32());
  packet.add(kPaddingLength, in.u8());
  const Number code = in.u8();
  packet.add(kCode, code);
  if (info != nullptr && code.present())
    appendName(*info, namesFor(code.value, method), code.value);
  const Packet::Nested nested(packet);
  if (code.value == kKexInit) {
    packet.add(kCookie, in.take(kCookieSize));
    for (const Field& list : kAlgorithms) packet.add(list, takeString(in));
  } else if (code.value == kDisconnect) {
    packet.add(kReason, in.u32());
    packet.add(kDescription, takeString(in));
  } else if (code.value == (method == Method::kGroup ? kGroupReply : kMethodReply)) {
    Cursor key = splitCounted(packet, kHostKeyLength, in.u32(), in);
    packet.add(kHostKeyType, takeString(key));
  } else if (code.value == kGroupRequest && method == Method::kGroup) {
    in.skip(4);
    packet.add(kGroupBits, in.u32());
  }
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kSsh)) return;
  const auto note = context.notes.get<Note>();
  const bool from_server = context.side == Side::kServer;
  if (note.version2) packet.showProtocolAs("SSHv2");
  Text* info = packet.summary();
  if (info != nullptr && !info->view().ends_with(", "))
    *info << (from_server ? "Server: " : "Client: ");
  if (note.form == Form::kPacket) {
    decodePacket(packet, in, note.method, info);
  } else if (note.form == Form::kLine) {
    const size_t length =
        std::min<size_t>(asText(in.rest().bytes).find_first_of("\r\n"), in.captured());
    const Slice banner = in.take(static_cast<uint32_t>(length));
    packet.add(kBanner, banner);
    if (info != nullptr) (*info << "Protocol (").printable(banner.bytes) << ")";
  } else {
    if (info != nullptr) *info << "Encrypted packet (len=" << in.remaining() << ")";
    packet.add(kEncrypted, takeRest(in));
  }
  packet.addNumber(kDirection, from_server ? 1 : 0);
}

Sender recognises(Bytes start) {
  const std::string_view text = asText(start);
  return text.starts_with("SSH-2.0-") || text.starts_with("SSH-1.") ? Sender::kEither
                                                                    : Sender::kNobody;
}

const StreamProtocol kOnTcp{kSsh, {22, 29418}, {recognises, openReader<Reader>, decode}};

}  // namespace
}  // namespace nightjar
