// QUIC: the header of every packet, and the contents of Initial packets.
#include "protocols/application/quic_frames.h"
#include "protocols/application/quic_tracking.h"
#include "protocols/application/tls.h"
#include "protocols/datagram_parts.h"

namespace nightjar::quic {
namespace {

constexpr uint32_t kTagSize = 16;
constexpr uint32_t kFixedBit = 0x40;

constexpr auto kForms = std::to_array<ValueName>({{0, "Short Header"}, {1, "Long Header"}});
constexpr auto kTypes = std::to_array<ValueName>(
    {{kInitial, "Initial"}, {kEarlyData, "0-RTT"}, {kHandshake, "Handshake"}, {kRetry, "Retry"}});
constexpr auto kTypes2 =
    std::to_array<ValueName>({{1, "Initial"}, {2, "0-RTT"}, {3, "Handshake"}, {0, "Retry"}});
constexpr auto kVersions = std::to_array<ValueName>({{kNegotiation, "Version Negotiation"},
                                                     {kVersion1, "1"},
                                                     {kVersion2, "2"},
                                                     {0xff00001d, "draft-29"}});
constexpr auto kFrameTypes = std::to_array<ValueName>({{kPadding, "PADDING"},
                                                       {kPing, "PING"},
                                                       {kAck, "ACK"},
                                                       {kAckWithEcn, "ACK_ECN"},
                                                       {kCrypto, "CRYPTO"},
                                                       {kClose, "CONNECTION_CLOSE"}});
constexpr Traits kVersionTraits{.hex_digits = 8, .names = kVersions};

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kQuic{"quic", "QUIC", "QUIC", Depth::kApplication, decode};
// Not by port: 443 carries other protocols too, and a short header means nothing without its start.
const Heuristic kByContent{kQuic, looksLikeQuic};

const Field kConnection{kQuic, "quic.connection.number", "Connection Number"};
const Field kPacketLength{kQuic, "quic.packet_length", "Packet Length"};
const Field kForm{kQuic, "quic.header_form", "Header Form", Kind::kInteger, {.names = kForms}};
const Field kFixed{kQuic, "quic.fixed_bit", "Fixed Bit", Kind::kFlag};
const Field kSpin{kQuic, "quic.spin_bit", "Spin Bit", Kind::kFlag};
const Field kType{kQuic,
                  "quic.long.packet_type",
                  "Packet Type",
                  Kind::kInteger,
                  {.names = kTypes, .show = Show::kHeadline}};
const Field kType2{kQuic,
                   "quic.long.packet_type_v2",
                   "Packet Type",
                   Kind::kInteger,
                   {.names = kTypes2, .show = Show::kHeadline}};
const Field kVersion{kQuic, "quic.version", "Version", Kind::kInteger, kVersionTraits};
const Field kDestinationSize{kQuic, "quic.dcil", "Destination Connection ID Length"};
const Field kDestination{kQuic, "quic.dcid", "Destination Connection ID", Kind::kHex};
const Field kSourceSize{kQuic, "quic.scil", "Source Connection ID Length"};
const Field kSource{kQuic, "quic.scid", "Source Connection ID", Kind::kHex};
const Field kTokenSize{kQuic, "quic.token_length", "Token Length"};
const Field kToken{kQuic, "quic.token", "Token", Kind::kHex};
const Field kLength{kQuic, "quic.length", "Length"};
const Field kSupported{kQuic, "quic.supported_version", "Supported Version", Kind::kInteger,
                       kVersionTraits};
const Field kRetryToken{kQuic, "quic.retry_token", "Retry Token", Kind::kHex};
const Field kRetryTag{kQuic, "quic.retry_integrity_tag", "Retry Integrity Tag", Kind::kHex};
const Field kEncrypted{kQuic, "quic.remaining_payload", "Encrypted Payload", Kind::kHex};
const Field kPacketNumber{kQuic, "quic.packet_number", "Packet Number"};
const Field kFrameType{kQuic, "quic.frame_type", "Frame", Kind::kInteger, {.names = kFrameTypes}};
const Field kPaddingLength{kQuic, "quic.padding_length", "Padding Length"};
const Field kLargestAcknowledged{kQuic, "quic.ack.largest_acknowledged", "Largest Acknowledged"};
const Field kCryptoOffset{kQuic, "quic.crypto.offset", "Offset"};
const Field kCryptoLength{kQuic, "quic.crypto.length", "Length"};
const Field kErrorCode{kQuic, "quic.cc.error_code", "Error Code"};
const Field kReason{kQuic, "quic.cc.reason_phrase", "Reason", Kind::kString};

void add(Packet& packet, const Field& field, const Varint& number) {
  if (number.range.length != 0) packet.addNumber(field, number.value, number.range);
}

void addHeader(Packet& packet, const LongHeader& header) {
  packet.add(kForm, header.first.bits(kLongForm));
  if (header.type <= kRetry) {
    packet.add(kFixed, header.first.bits(kFixedBit));
    packet.add(header.version.value == kVersion2 ? kType2 : kType, header.first.bits(0x30));
  }
  packet.add(kVersion, header.version);
  packet.add(kDestinationSize, header.destination_size);
  packet.add(kDestination, header.destination);
  packet.add(kSourceSize, header.source_size);
  packet.add(kSource, header.source);
  add(packet, kTokenSize, header.token_size);
  packet.add(kToken, header.token);
  add(packet, kLength, header.length);
}

void addFrames(Packet& packet, Bytes frames, Text* info) {
  const Packet::Source source(packet, "Decrypted QUIC", frames);
  Cursor in(frames);
  // Browsers shuffle many small frames, so the summary names each type once.
  uint32_t named = 0;
  while (in.remaining() > 0) {
    const InitialFrame frame = readFrame(in);
    if (!packet.check(in)) return;
    add(packet, kFrameType, frame.type);
    const Packet::Nested nested(packet);
    const Range data = frame.data.range;
    if (frame.type.value == kPadding) {
      packet.addNumber(kPaddingLength, data.length, data);
    } else if (frame.type.value == kCrypto) {
      add(packet, kCryptoOffset, frame.number);
      packet.addNumber(kCryptoLength, data.length, data);
    } else {
      add(packet, frame.type.value == kClose ? kErrorCode : kLargestAcknowledged, frame.number);
      packet.add(kReason, frame.data);
    }
    const uint32_t bit = 1U << frame.type.value;
    if (info != nullptr && (named & bit) == 0)
      *info << ", " << nameOf(kFrameTypes, frame.type.value);
    named |= bit;
  }
}

// One datagram, which may hold several packets of a connection.
class Datagram {
 public:
  explicit Datagram(Packet& packet) : packet_(packet), info_(packet.summary()) {}

  void read(Cursor& in) {
    do {
      if (count_++ > 0 && info_ != nullptr) *info_ << "; ";
      Cursor(in).u8().has(kLongForm) ? readLong(in) : readShort(in);
    } while (in.ok() && continues(in));
    if (context_.connection != 0) packet_.addNumber(kConnection, context_.connection - 1);
    for (const uint32_t number : hellos_) {
      const Assembly* joined = packet_.history().assembly(number);
      if (joined == nullptr) continue;
      const Bytes hello = joined->bytes;
      const Packet::Source source(packet_, "QUIC CRYPTO stream", hello);
      tls::decodeBareHandshakes(packet_, Cursor(hello));
      packet_.showProtocolAs(kQuic.abbreviation);
    }
  }

 private:
  // Senders may fill the datagram with bytes that are no packet.
  bool continues(Cursor in) const {
    const Number first = in.u8();
    if (first.has(kLongForm)) {
      in.skip(4);
      if (in.u8().value != id_.size()) return false;
    }
    return first.value != 0 &&
           asText(in.take(static_cast<uint32_t>(id_.size())).bytes) == asText(id_) && in.ok() &&
           in.remaining() > kTagSize;
  }

  void summariseId(std::string_view name, Bytes id) {
    if (info_ != nullptr && count_ == 1 && !id.empty())
      (*info_ << ", " << name << "=").hexBytes(id);
  }

  void readShort(Cursor& in) {
    if (count_ == 1) context_ = recallContext(packet_);
    packet_.addNumber(kPacketLength, in.remaining(), in.rest().range);
    const Packet::Nested nested(packet_);
    const Number first = in.u8();
    const Slice id = in.take(count_ == 1 ? context_.id_size : static_cast<uint32_t>(id_.size()));
    packet_.add(kForm, first.bits(kLongForm));
    packet_.add(kFixed, first.bits(kFixedBit));
    packet_.add(kSpin, first.bits(0x20));
    packet_.add(kDestination, id);
    packet_.add(kEncrypted, in.take(in.captured()));
    if (info_ != nullptr) *info_ << "Protected Payload";
    summariseId("DCID", id.bytes);
  }

  void readLong(Cursor& in) {
    Cursor whole = in;
    const LongHeader header = readLongHeader(in);
    Cursor payload = in.split(header.type < kRetry ? header.length.size() : in.remaining());
    whole.limit(payload.position() - whole.position() + payload.remaining());
    id_ = header.destination.bytes;
    const bool opens = header.type == kInitial && in.ok() && !packet_.quoted();
    const Initial initial = opens ? recallInitial(packet_, header, whole.rest().bytes) : Initial{};
    if (in.ok()) noteHeader(packet_, header);
    if (count_ == 1) context_ = recallContext(packet_);

    packet_.addNumber(kPacketLength, whole.remaining(), whole.rest().range);
    const Packet::Nested nested(packet_);
    addHeader(packet_, header);
    if (info_ != nullptr) {
      header.type <= kRetry ? *info_ << nameOf(kTypes, header.type)
                            : appendName(*info_, kVersions, header.version.value);
    }
    summariseId("DCID", header.destination.bytes);
    summariseId("SCID", header.source.bytes);
    readPayload(payload, header.type, initial);
  }

  void readPayload(Cursor& in, Type type, const Initial& initial) {
    if (type == kVersionList) {
      while (in.captured() >= 4) packet_.add(kSupported, in.u32());
    } else if (type == kRetry) {
      packet_.add(kRetryToken, in.take(in.remaining() - kTagSize));
      packet_.add(kRetryTag, in.take(kTagSize));
      packet_.check(in);
    } else if (const Assembly* frames = packet_.history().assembly(initial.frames)) {
      packet_.addNumber(kPacketNumber, initial.packet_number);
      if (info_ != nullptr) *info_ << ", PKN: " << initial.packet_number;
      addFrames(packet_, frames->bytes, info_);
      if (initial.hello != 0) hellos_.push_back(initial.hello);
    } else {
      packet_.add(kEncrypted, in.rest());
    }
  }

  Packet& packet_;
  Text* info_;
  uint32_t count_ = 0;
  Context context_;
  // That of the last long header.
  Bytes id_;
  std::vector<uint32_t> hellos_;
};

const Protocol* decode(Packet& packet, Cursor& in) {
  Datagram(packet).read(in);
  return nullptr;
}

}  // namespace
}  // namespace nightjar::quic
