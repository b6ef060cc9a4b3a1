// NTP (RFC 5905), and the header of its control messages (RFC 9327).
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

enum Mode : uint32_t { kActive = 1, kPassive, kClient, kServer, kBroadcast, kControl, kPrivate };

constexpr size_t kHeaderSize = 48;
// A key's number and its digest take at most this, and an extension before none takes more.
constexpr uint32_t kLongestSignature = 24;
constexpr int64_t kSecond = 1'000'000'000;
constexpr int64_t kFrom1900To1970 = 2'208'988'800;

constexpr auto kLeaps = std::to_array<ValueName>({{0, "no warning"},
                                                  {1, "last minute of the day has 61 seconds"},
                                                  {2, "last minute of the day has 59 seconds"},
                                                  {3, "unknown (clock unsynchronized)"}});
constexpr auto kModes = std::to_array<ValueName>({{0, "reserved"},
                                                  {kActive, "symmetric active"},
                                                  {kPassive, "symmetric passive"},
                                                  {kClient, "client"},
                                                  {kServer, "server"},
                                                  {kBroadcast, "broadcast"},
                                                  {kControl, "control"},
                                                  {kPrivate, "private"}});

const Protocol* decode(Packet& packet, Cursor& in);
bool recognise(Bytes datagram);

const Protocol kNtp{"ntp", "Network Time Protocol", "NTP", Depth::kApplication, decode};
const Registration kByPort{kNtp, Table::kUdpPort, {123}};
const Heuristic kByContent{kNtp, recognise};

const Field kFlags{kNtp, "ntp.flags", "Flags", Kind::kInteger, kHex2};
const Field kLeap{kNtp, "ntp.flags.li", "Leap Indicator", Kind::kInteger, {.names = kLeaps}};
const Field kVersion{kNtp, "ntp.flags.vn", "Version"};
const Field kMode{
    kNtp, "ntp.flags.mode", "Mode", Kind::kInteger, {.names = kModes, .show = Show::kHeadline}};
const Field kStratum{kNtp, "ntp.stratum", "Stratum"};
const Field kPoll{kNtp, "ntp.ppoll", "Polling Interval (log₂ s)"};
const Field kPrecision{kNtp, "ntp.precision", "Precision (log₂ s, modulo 256)"};
const Field kRootDelay{kNtp, "ntp.rootdelay", "Root Delay (1/65536 s)"};
const Field kRootDispersion{kNtp, "ntp.rootdispersion", "Root Dispersion (1/65536 s)"};
const Field kReferenceId{kNtp, "ntp.refid", "Reference ID", Kind::kHex};
const Field kReferenceTime{kNtp, "ntp.reftime", "Reference Timestamp", Kind::kDate};
const Field kOrigin{kNtp, "ntp.org", "Origin Timestamp", Kind::kDate};
const Field kReceive{kNtp, "ntp.rec", "Receive Timestamp", Kind::kDate};
const Field kTransmit{kNtp, "ntp.xmt", "Transmit Timestamp", Kind::kDate};
const Field kExtension{kNtp, "ntp.ext.type", "Extension", Kind::kInteger, kHex4};
const Field kKeyId{kNtp, "ntp.keyid", "Key ID", Kind::kHex};
const Field kDigest{kNtp, "ntp.mac", "Message Authentication Code", Kind::kHex};
const Field kRequestFrame{kNtp, "ntp.request_in", "Request in Frame", Kind::kInteger, kHidden};
const Field kDelta{kNtp, "ntp.delta_time", "Time Since Request", Kind::kDuration};
const Field kIsResponse{kNtp, "ntp.ctrl.flags2.r", "Response"};
const Field kOpcode{kNtp, "ntp.ctrl.flags2.opcode", "Opcode"};
const Field kSequence{kNtp, "ntp.ctrl.sequence", "Sequence"};

// Returns it as sent. Zero means that there is none.
uint64_t readTimestamp(Packet& packet, Cursor& in, const Field& field) {
  const uint32_t start = in.position();
  const uint64_t stamp = in.u64();
  if (stamp == 0 || !in.ok()) return 0;
  // Times before 1968 stand for those after the counter wraps in 2036.
  const int64_t seconds =
      static_cast<int64_t>(stamp >> 32) + (stamp >> 63 == 0 ? int64_t{1} << 32 : 0);
  const auto fraction = static_cast<int64_t>((stamp & UINT32_MAX) * kSecond >> 32);
  packet.addNumber(field, (seconds - kFrom1900To1970) * kSecond + fraction, in.since(start));
  return stamp;
}

void addReply(Packet& packet, uint64_t key) {
  const Reply reply = packet.reply(kNtp, key);
  if (!reply.matched()) return;
  packet.addNumber(kRequestFrame, static_cast<int64_t>(reply.request_frame));
  packet.addNumber(kDelta, reply.wait_ns);
}

void readControl(Packet& packet, Cursor& in) {
  const Number flags = in.u8();
  const Number sequence = in.u16();
  packet.add(kIsResponse, flags.bits(0x80));
  packet.add(kOpcode, flags.bits(0x1f));
  packet.add(kSequence, sequence);
  if (in.ok())
    flags.has(0x80) ? addReply(packet, sequence.value) : packet.request(kNtp, sequence.value);
}

void readExtensions(Packet& packet, Cursor& in) {
  while (in.remaining() > kLongestSignature) {
    Cursor extension = in;
    const Number type = extension.u16();
    const uint32_t size = extension.u16().value;
    // Then it is a longer signature, such as Active Directory's.
    if (size < 8 || size % 4 != 0 || size > in.remaining()) break;
    packet.add(kExtension, type);
    in.skip(size);
  }
  if (in.remaining() < 4) return;
  packet.add(kKeyId, in.take(4));
  packet.add(kDigest, in.rest());
}

void readTimes(Packet& packet, Cursor& in, uint32_t mode) {
  packet.add(kStratum, in.u8());
  packet.add(kPoll, in.u8());
  packet.add(kPrecision, in.u8());
  packet.add(kRootDelay, in.u32());
  packet.add(kRootDispersion, in.u32());
  packet.add(kReferenceId, in.take(4));
  readTimestamp(packet, in, kReferenceTime);
  const uint64_t origin = readTimestamp(packet, in, kOrigin);
  readTimestamp(packet, in, kReceive);
  const uint64_t transmit = readTimestamp(packet, in, kTransmit);
  if (!in.ok()) return;
  readExtensions(packet, in);
  // A server echoes the time at which the client says it asked.
  if (mode == kClient) packet.request(kNtp, transmit);
  if (mode == kServer) addReply(packet, origin);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number flags = in.u8();
  const Number version = flags.bits(0x38);
  const Number mode = flags.bits(0x07);
  packet.add(kFlags, flags);
  {
    const Packet::Nested nested(packet);
    if (mode.value != kPrivate) packet.add(kLeap, flags.bits(0xc0));
    packet.add(kVersion, version);
    packet.add(kMode, mode);
  }
  if (Text* info = packet.summary())
    *info << "NTP Version " << version.value << ", " << nameOf(kModes, mode.value);
  if (mode.value == kControl) readControl(packet, in);
  if (mode.value < kControl) readTimes(packet, in, mode.value);
  return nullptr;
}

// A simple client's request, which is nearly all zeros, or a server's reply with plausible times.
bool recognise(Bytes datagram) {
  if (datagram.size() != kHeaderSize) return false;
  Cursor in(datagram);
  const Number flags = in.u8();
  const uint32_t version = flags.bits(0x38).value;
  const uint32_t stratum = in.u8().value;
  if (version != 3 && version != 4) return false;
  if (flags.bits(0x07).value == kClient) return stratum == 0 && allZero(datagram.subspan(12, 28));
  in.skip(14);
  const uint64_t reference = in.u64();
  in.skip(8);
  const uint64_t received = in.u64();
  const uint64_t sent = in.u64();
  return flags.bits(0x07).value == kServer && stratum >= 1 && stratum <= 16 && received != 0 &&
         sent - received < uint64_t{1} << 32 && sent - reference < uint64_t{1} << 52;
}

}  // namespace
}  // namespace nightjar
