// TCP (RFC 9293), with window scaling and timestamps (RFC 7323) and SACK (RFC 2018).
#include "decode/connections.h"
#include "decode/packet.h"

namespace nightjar {
namespace {

constexpr uint32_t kFixedSize = 20;
constexpr uint32_t kLargestShift = 14;

enum Flag : uint32_t { kFin = 0x01, kSyn = 0x02, kReset = 0x04, kAck = 0x10 };

enum Option : uint32_t {
  kEnd = 0,
  kNoOperation = 1,
  kSegmentSize = 2,
  kWindowScale = 3,
  kSackPermitted = 4,
  kSack = 5,
  kTimestamps = 8,
};

constexpr auto kFlagNames =
    std::to_array<std::string_view>({"FIN", "SYN", "RST", "PSH", "ACK", "URG", "ECE", "CWR", "AE"});
constexpr auto kOptionNames = std::to_array<ValueName>({{kEnd, "End of Options"},
                                                        {kNoOperation, "No-Operation"},
                                                        {kSegmentSize, "Maximum Segment Size"},
                                                        {kWindowScale, "Window Scale"},
                                                        {kSackPermitted, "SACK Permitted"},
                                                        {kSack, "SACK"},
                                                        {kTimestamps, "Timestamps"},
                                                        {19, "MD5 Signature"},
                                                        {30, "Multipath TCP"},
                                                        {34, "Fast Open"}});

const Protocol* decode(Packet& packet, Cursor& in);

constexpr Protocol kTcp{"tcp", "Transmission Control Protocol", "TCP", Depth::kTransport, decode};
const Registration kByNumber{kTcp, Table::kIpProtocol, {6}};

constexpr Traits kHistory{.history = true};

const Field kSourcePort{kTcp, "tcp.srcport", "Source Port", Kind::kInteger, kHeadline};
const Field kDestinationPort{kTcp, "tcp.dstport", "Destination Port", Kind::kInteger, kHeadline};
const Field kPort{kTcp, "tcp.port", "Source or Destination Port", Kind::kInteger, kHidden};
const Field kStream{kTcp, "tcp.stream", "Stream", Kind::kInteger, kHistory};
const Field kLength{kTcp, "tcp.len", "Segment Length", Kind::kInteger, kHeadline};
const Field kSequence{kTcp, "tcp.seq", "Sequence Number", Kind::kInteger, kHistory};
const Field kRawSequence{kTcp, "tcp.seq_raw", "Sequence Number (raw)"};
const Field kNextSequence{kTcp, "tcp.nxtseq", "Next Sequence Number", Kind::kInteger, kHistory};
const Field kAcknowledgment{kTcp, "tcp.ack", "Acknowledgment Number", Kind::kInteger, kHistory};
const Field kRawAcknowledgment{kTcp, "tcp.ack_raw", "Acknowledgment Number (raw)"};
const Field kHeaderLength{kTcp, "tcp.hdr_len", "Header Length"};
const Field kFlags{kTcp, "tcp.flags", "Flags", Kind::kInteger, kHex4};
const Field kAeFlag{kTcp, "tcp.flags.ae", "Accurate ECN", Kind::kFlag};
const Field kCwrFlag{kTcp, "tcp.flags.cwr", "Congestion Window Reduced", Kind::kFlag};
const Field kEceFlag{kTcp, "tcp.flags.ece", "ECN-Echo", Kind::kFlag};
const Field kUrgentFlag{kTcp, "tcp.flags.urg", "Urgent", Kind::kFlag};
const Field kAckFlag{kTcp, "tcp.flags.ack", "Acknowledgment", Kind::kFlag};
const Field kPushFlag{kTcp, "tcp.flags.push", "Push", Kind::kFlag};
const Field kResetFlag{kTcp, "tcp.flags.reset", "Reset", Kind::kFlag};
const Field kSynFlag{kTcp, "tcp.flags.syn", "Syn", Kind::kFlag};
const Field kFinFlag{kTcp, "tcp.flags.fin", "Fin", Kind::kFlag};
const Field kRawWindow{kTcp, "tcp.window_size_value", "Window"};
const Field kWindow{kTcp, "tcp.window_size", "Scaled Window", Kind::kInteger, kHistory};
const Field kScaleFactor{kTcp, "tcp.window_size_scalefactor",
                         "Window Scale Factor (-1 unknown, -2 none)", Kind::kInteger, kHistory};
const Field kChecksum{kTcp, "tcp.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kUrgentPointer{kTcp, "tcp.urgent_pointer", "Urgent Pointer"};
const Field kOptions{kTcp, "tcp.options", "Options", Kind::kHex};
const Field kOptionKind{kTcp, "tcp.option_kind", "Option", Kind::kInteger, {.names = kOptionNames}};
const Field kOptionLength{kTcp, "tcp.option_len", "Length"};
const Field kMss{kTcp, "tcp.options.mss_val", "Maximum Segment Size"};
const Field kShift{kTcp, "tcp.options.wscale.shift", "Shift Count"};
const Field kMultiplier{kTcp, "tcp.options.wscale.multiplier", "Multiplier"};
const Field kSackLeft{kTcp, "tcp.options.sack_le", "Left Edge", Kind::kInteger, kHistory};
const Field kSackRight{kTcp, "tcp.options.sack_re", "Right Edge", Kind::kInteger, kHistory};
const Field kTimestamp{kTcp, "tcp.options.timestamp.tsval", "Timestamp Value"};
const Field kTimestampEcho{kTcp, "tcp.options.timestamp.tsecr", "Timestamp Echo Reply"};
const Field kPayload{kTcp, "tcp.payload", "Payload", Kind::kHex, {.show = Show::kPayload}};

struct Header {
  Number source;
  Number destination;
  Number sequence;
  Number acknowledgment;
  // The header's length and the flags.
  Number control;
  Number window;

  uint32_t size() const { return control.bits(0xf000).value * 4; }
};

// Calls `visit(kind, length, body)` for each option. Returns false if their lengths do not add up.
template <typename Visitor>
bool forEachOption(Cursor options, const Visitor& visit) {
  while (options.captured() > 0) {
    const Number kind = options.u8();
    if (kind.value == kEnd || kind.value == kNoOperation) {
      visit(kind, Number{}, options.split(0));
      continue;
    }
    const Number length = options.u8();
    if (length.value < 2) options.reject();
    const Cursor body = options.split(length.value - 2);
    if (options.ok()) visit(kind, length, body);
  }
  return !options.malformed();
}

int8_t offeredShift(const Cursor& options) {
  const bool cut = options.captured() < options.remaining();
  int8_t shift = cut ? History::kScaleUnknown : History::kScaleUnused;
  forEachOption(options, [&](Number kind, Number length, Cursor body) {
    if (kind.value == kWindowScale && length.value == 3) {
      shift = static_cast<int8_t>(std::min(body.u8().value, kLargestShift));
    }
  });
  return shift;
}

int8_t agreedShift(const Connection::Side& sender, const Connection::Side& receiver) {
  return receiver.window_shift == History::kScaleUnused ? History::kScaleUnused
                                                        : sender.window_shift;
}

History track(Connections& connections, const Packet& packet, const Header& header,
              const Cursor& options) {
  const auto [connection, side] =
      connections.find(Transport::kTcp, {packet.source(), header.source.value},
                       {packet.destination(), header.destination.value});
  Connection::Side& sender = connection.sides[side];
  Connection::Side& receiver = connection.sides[1 - side];
  const bool syn = header.control.has(kSyn);
  const bool ack = header.control.has(kAck);
  const uint32_t sequence = header.sequence.value;

  // A quoted header changes nothing, and keeps its raw numbers.
  if (packet.quoted())
    return {.stream = connection.stream, .window_shift = agreedShift(sender, receiver)};

  // A SYN that repeats no earlier one means that the ports are being used again.
  if (syn && !ack && sender.has_base && sequence != sender.sequence_base) {
    connections.restart(Transport::kTcp, connection);
  }
  // Without the handshake, the first byte seen counts as byte 1.
  if (syn || !sender.has_base) {
    sender.sequence_base = syn ? sequence : sequence - 1;
    sender.has_base = true;
  }
  if (ack && !receiver.has_base) {
    receiver.sequence_base = header.acknowledgment.value - 1;
    receiver.has_base = true;
  }
  if (syn) sender.window_shift = offeredShift(options);

  return {connection.stream, sender.sequence_base, receiver.sequence_base,
          agreedShift(sender, receiver)};
}

void addFlags(Packet& packet, Number control) {
  packet.add(kFlags, control.bits(0x0fff));
  const Packet::Nested nested(packet);
  packet.add(kAeFlag, control.bits(0x100));
  packet.add(kCwrFlag, control.bits(0x80));
  packet.add(kEceFlag, control.bits(0x40));
  packet.add(kUrgentFlag, control.bits(0x20));
  packet.add(kAckFlag, control.bits(kAck));
  packet.add(kPushFlag, control.bits(0x08));
  packet.add(kResetFlag, control.bits(kReset));
  packet.add(kSynFlag, control.bits(kSyn));
  packet.add(kFinFlag, control.bits(kFin));
}

void summariseFlags(Text& info, Number control) {
  std::string_view separator = " [";
  for (size_t bit = 0; bit < kFlagNames.size(); ++bit) {
    if (!control.has(1U << bit)) continue;
    info << separator << kFlagNames[bit];
    separator = ", ";
  }
  info << (control.has(0x1ff) ? "]" : " [<None>]");
}

// Returns the Info column, if it is wanted, for the options to be added.
Text* addHeader(Packet& packet, const Header& header, uint32_t length) {
  const History& history = packet.history();
  const bool syn = header.control.has(kSyn);
  const bool ack = header.control.has(kAck);
  const uint32_t sequence = header.sequence.value - history.sequence_base;
  const uint32_t acknowledgment =
      header.acknowledgment.value - (ack ? history.acknowledgment_base : 0);
  const bool scaled = !syn && history.window_shift >= 0;
  const uint32_t window = header.window.value
                          << (scaled && !packet.quoted() ? history.window_shift : 0);

  packet.addNumber(kStream, history.stream);
  if (!packet.quoted()) packet.addNumber(kLength, length);
  packet.add(kSequence, header.sequence.as(sequence));
  if (!packet.quoted()) {
    packet.add(kRawSequence, header.sequence);
    packet.addNumber(kNextSequence, sequence + length + (header.control.has(kSyn | kFin) ? 1 : 0));
  }
  packet.add(kAcknowledgment, header.acknowledgment.as(acknowledgment));
  packet.add(kRawAcknowledgment, header.acknowledgment);
  packet.add(kHeaderLength, header.control.as(header.size()));
  addFlags(packet, header.control);
  packet.add(kRawWindow, header.window);
  packet.add(kWindow, header.window.as(window));
  if (!syn)
    packet.addNumber(kScaleFactor, scaled ? 1 << history.window_shift : history.window_shift);

  Text* info = packet.summary();
  if (info != nullptr) {
    summariseFlags(*info << header.source.value << " → " << header.destination.value,
                   header.control);
    *info << " Seq=" << sequence;
    if (ack) *info << " Ack=" << acknowledgment;
    *info << " Win=" << window << " Len=" << length;
  }
  return info;
}

void addOption(Packet& packet, Number kind, Number length, Cursor body, Text* info) {
  const auto report = [&](const Field& field, std::string_view label, Number number) {
    packet.add(field, number);
    if (info != nullptr) *info << label << number.value;
  };
  packet.add(kOptionKind, kind);
  const Packet::Nested nested(packet);
  packet.add(kOptionLength, length);
  if (kind.value == kSegmentSize && length.value == 4) {
    report(kMss, " MSS=", body.u16());
  } else if (kind.value == kWindowScale && length.value == 3) {
    const Number shift = body.u8();
    packet.add(kShift, shift);
    report(kMultiplier, " WS=", shift.as(1U << std::min(shift.value, kLargestShift)));
  } else if (kind.value == kSackPermitted && info != nullptr) {
    *info << " SACK_PERM";
  } else if (kind.value == kSack) {
    const auto relative = [&](Number edge) {
      return edge.as(edge.value - packet.history().acknowledgment_base);
    };
    while (body.captured() >= 8) {
      report(kSackLeft, " SLE=", relative(body.u32()));
      report(kSackRight, " SRE=", relative(body.u32()));
    }
  } else if (kind.value == kTimestamps && length.value == 10) {
    report(kTimestamp, " TSval=", body.u32());
    report(kTimestampEcho, " TSecr=", body.u32());
  }
}

void addOptions(Packet& packet, const Cursor& options, Text* info) {
  packet.add(kOptions, options.rest());
  const Packet::Nested nested(packet);
  const bool sound = forEachOption(options, [&](Number kind, Number length, const Cursor& body) {
    addOption(packet, kind, length, body, info);
  });
  if (!sound) packet.flagMalformed();
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Header header{in.u16(), in.u16(), in.u32(), in.u32(), in.u16(), in.u16()};
  packet.add(kSourcePort, header.source);
  packet.add(kDestinationPort, header.destination);
  packet.add(kPort, header.source);
  packet.add(kPort, header.destination);
  if (header.size() < kFixedSize || header.size() - 16 > in.remaining()) in.reject();
  if (!in.ok()) {
    packet.add(packet.quoted() ? kSequence : kRawSequence, header.sequence);
    if (Text* info = packet.summary(); info != nullptr && header.destination.present()) {
      *info << header.source.value << " → " << header.destination.value;
    }
    return nullptr;
  }
  const uint32_t length = in.remaining() - (header.size() - 16);
  const Number checksum = in.u16();
  const Number urgent_pointer = in.u16();
  const Cursor options = in.split(header.size() - kFixedSize);

  if (Connections* connections = packet.connections()) {
    packet.history() = track(*connections, packet, header, options);
  }
  if (!packet.wants(Depth::kTransport)) return nullptr;
  Text* info = addHeader(packet, header, length);
  packet.add(kChecksum, checksum);
  packet.add(kUrgentPointer, urgent_pointer);
  addOptions(packet, options, info);
  packet.add(kPayload, in.rest());
  if (in.captured() == 0 || !packet.wants(Depth::kApplication)) return nullptr;
  const Protocol* next =
      lookUpPorts(Table::kTcpPort, header.source.value, header.destination.value);
  return next != nullptr && next->starts_whole_message(packet, in) ? next : &kData;
}

}  // namespace
}  // namespace nightjar
