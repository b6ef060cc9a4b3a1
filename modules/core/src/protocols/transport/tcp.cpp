// TCP (RFC 9293).
#include "protocols/transport/tcp.h"

#include "decode/checksum.h"

namespace nightjar::tcp {
namespace {

using enum TcpSegment::Flag;

constexpr uint32_t kFixedSize = 20;
constexpr uint16_t kIpNumber = 6;

constexpr auto kFlagNames =
    std::to_array<std::string_view>({"FIN", "SYN", "RST", "PSH", "ACK", "URG", "ECE", "CWR", "AE"});

const Protocol& kTcp = protocol();
const Registration kByNumber{kTcp, Table::kIpProtocol, {kIpNumber}};

const Field kSourcePort{kTcp, "tcp.srcport", "Source Port", Kind::kInteger, kHeadline};
const Field kDestinationPort{kTcp, "tcp.dstport", "Destination Port", Kind::kInteger, kHeadline};
const Field kPort{kTcp, "tcp.port", "Source or Destination Port", Kind::kInteger, kHidden};
const Field kStream{kTcp, "tcp.stream", "Stream", Kind::kInteger, kFromHistory};
const Field kLength{kTcp, "tcp.len", "Segment Length", Kind::kInteger, kHeadline};
const Field kSequence{kTcp, "tcp.seq", "Sequence Number", Kind::kInteger, kFromHistory};
const Field kRawSequence{kTcp, "tcp.seq_raw", "Sequence Number (raw)"};
const Field kNextSequence{kTcp, "tcp.nxtseq", "Next Sequence Number", Kind::kInteger, kFromHistory};
const Field kAcknowledgment{kTcp, "tcp.ack", "Acknowledgment Number", Kind::kInteger, kFromHistory};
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
const Field kWindow{kTcp, "tcp.window_size", "Scaled Window", Kind::kInteger, kFromHistory};
const Field kScaleFactor{kTcp, "tcp.window_size_scalefactor",
                         "Window Scale Factor (-1 unknown, -2 none)", Kind::kInteger, kFromHistory};
const Field kChecksum{kTcp, "tcp.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kChecksumStatus{kTcp, "tcp.checksum.status", "Checksum Status", Kind::kInteger,
                            kChecksumStatusTraits};
const Field kUrgentPointer{kTcp, "tcp.urgent_pointer", "Urgent Pointer"};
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

void addFlags(Packet& packet, Number control) {
  packet.add(kFlags, control.bits(0x0fff));
  const Packet::Nested nested(packet);
  packet.add(kAeFlag, control.bits(0x100));
  packet.add(kCwrFlag, control.bits(0x80));
  packet.add(kEceFlag, control.bits(0x40));
  packet.add(kUrgentFlag, control.bits(0x20));
  packet.add(kAckFlag, control.bits(kAck));
  packet.add(kPushFlag, control.bits(kPush));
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
Text* addHeader(Packet& packet, const Header& header, uint32_t length,
                const TcpAnalysis::Basics& history) {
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
  if (!syn) {
    packet.addNumber(kScaleFactor, scaled ? 1 << history.window_shift : history.window_shift);
  }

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

ChecksumStatus statusOf(const Packet& packet, const Cursor& segment) {
  if (!packet.options().validate_checksums || packet.quoted() ||
      segment.captured() < segment.remaining()) {
    return kUnverified;
  }
  return Checksum()
      .addSegment(packet.source().address, packet.destination().address, kIpNumber,
                  segment.rest().bytes)
      .status();
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Cursor whole = in;
  const Header header{in.u16(), in.u16(), in.u32(), in.u32(), in.u16(), in.u16()};
  packet.add(kSourcePort, header.source);
  packet.add(kDestinationPort, header.destination);
  packet.add(kPort, header.source);
  packet.add(kPort, header.destination);
  if (header.size() < kFixedSize || header.size() > whole.remaining()) in.reject();
  if (!in.ok()) {
    packet.add(packet.quoted() ? kSequence : kRawSequence, header.sequence);
    if (Text* info = packet.summary(); info != nullptr && header.destination.present()) {
      *info << header.source.value << " → " << header.destination.value;
    }
    return nullptr;
  }
  const Number checksum = in.u16();
  const Number urgent_pointer = in.u16();
  const Cursor options = in.split(header.size() - kFixedSize);
  const uint32_t length = whole.remaining() - header.size();
  packet.setPorts(header.source.value, header.destination.value);
  const bool wanted = packet.wantsMore(kTcp, kSourcePort, kDestinationPort, kPort);
  if (!wanted && !packet.reaches(Depth::kHistory)) return nullptr;

  TcpAnalysis analysis;
  if (packet.reaches(Depth::kHistory)) {
    TcpSegment segment{header.sequence.value, header.acknowledgment.value, header.control.value,
                       header.window.value, length};
    if (header.size() > kFixedSize) readOptions(options, segment);
    analyse(packet, segment, in.rest().bytes, analysis);
  }
  if (wanted) {
    summariseSigns(packet, analysis);
    Text* info = addHeader(packet, header, length, analysis.basics);
    packet.add(kChecksum, checksum);
    if (packet.wants(kChecksumStatus)) packet.addNumber(kChecksumStatus, statusOf(packet, whole));
    packet.add(kUrgentPointer, urgent_pointer);
    if (options.captured() != 0)
      addOptions(packet, options, analysis.basics.acknowledgment_base, info);
    if (packet.reaches(Depth::kHistory)) addAnalysis(packet, analysis);
    packet.add(kPayload, in.rest());
  }
  return packet.reaches(Depth::kApplication) ? decodeMessages(packet, in) : nullptr;
}

}  // namespace

const Protocol& protocol() {
  static const Protocol tcp{"tcp", "Transmission Control Protocol", "TCP", Depth::kHeaders, decode};
  return tcp;
}

}  // namespace nightjar::tcp
