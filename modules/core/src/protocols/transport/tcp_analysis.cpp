// The fields that a TCP segment has from its place in its connection.
#include "history/tracker.h"
#include "protocols/transport/tcp.h"

namespace nightjar::tcp {
namespace {

using enum TcpAnalysis::Sign;

const Protocol& kTcp = protocol();

Field marker(std::string_view name, std::string_view label) {
  return {kTcp, name, label, Kind::kMarker, kFromHistory};
}
Field number(std::string_view name, std::string_view label) {
  return {kTcp, name, label, Kind::kInteger, kFromHistory};
}
Field duration(std::string_view name, std::string_view label) {
  return {kTcp, name, label, Kind::kDuration, kFromHistory};
}

const Field kSinceFirst = duration("tcp.time_relative", "Time Since First Segment");
const Field kSincePrevious = duration("tcp.time_delta", "Time Since Previous Segment");
const Field kAnalysis = marker("tcp.analysis", "Sequence Analysis");
const Field kAckedFrame = number("tcp.analysis.acks_frame", "Acknowledges Frame");
const Field kAckTime = duration("tcp.analysis.ack_rtt", "Time to Acknowledge");
const Field kInitialRtt = duration("tcp.analysis.initial_rtt", "Handshake Round-Trip Time");
const Field kInFlight = number("tcp.analysis.bytes_in_flight", "Bytes in Flight");
const Field kAnySign = marker("tcp.analysis.flags", "Signs");
const Field kTimeout = duration("tcp.analysis.rto", "Time Since First Sent");
const Field kOriginal = number("tcp.analysis.rto_frame", "First Sent in Frame");
const Field kDuplicateCount = number("tcp.analysis.duplicate_ack_num", "Duplicate Number");
const Field kDuplicateOf = number("tcp.analysis.duplicate_ack_frame", "Duplicate of Frame");

struct SignField {
  uint16_t signs;
  Field field;
  // For the Info column.
  std::string_view words;
};

const std::array<SignField, 15> kSigns{{
    {kFastRetransmission, marker("tcp.analysis.fast_retransmission", "Fast Retransmission"),
     "Fast Retransmission"},
    {kSpuriousRetransmission,
     marker("tcp.analysis.spurious_retransmission", "Spurious Retransmission"),
     "Spurious Retransmission"},
    {TcpAnalysis::kSentAgain, marker("tcp.analysis.retransmission", "Retransmission"),
     "Retransmission"},
    {kOutOfOrder, marker("tcp.analysis.out_of_order", "Out of Order"), "Out-Of-Order"},
    {kReusedPorts, marker("tcp.analysis.reused_ports", "Ports Used Again"), "Port numbers reused"},
    {kLostSegment, marker("tcp.analysis.lost_segment", "Previous Segment Not Captured"),
     "Previous segment not captured"},
    {kAckedUnseen, marker("tcp.analysis.ack_lost_segment", "Acknowledges an Unseen Segment"),
     "ACKed unseen segment"},
    {kWindowUpdate, marker("tcp.analysis.window_update", "Window Update"), "Window Update"},
    {kWindowFull, marker("tcp.analysis.window_full", "Fills the Receiver's Window"), "Window Full"},
    {kKeepAlive, marker("tcp.analysis.keep_alive", "Keep-Alive"), "Keep-Alive"},
    {kKeepAliveAck, marker("tcp.analysis.keep_alive_ack", "Acknowledges a Keep-Alive"),
     "Keep-Alive ACK"},
    {kDuplicateAck, marker("tcp.analysis.duplicate_ack", "Duplicate Acknowledgment"), "Dup ACK"},
    {kZeroWindowProbe, marker("tcp.analysis.zero_window_probe", "Zero Window Probe"),
     "ZeroWindowProbe"},
    {kZeroWindow, marker("tcp.analysis.zero_window", "Zero Window"), "ZeroWindow"},
    {kZeroWindowProbeAck,
     marker("tcp.analysis.zero_window_probe_ack", "Acknowledges a Zero Window Probe"),
     "ZeroWindowProbeAck"},
}};

void putAnalysis(Packet& packet, const TcpAnalysis& analysis) {
  Notes& notes = packet.history().notes;
  notes.put(analysis.basics);
  if (analysis.basics.acknowledges) notes.put(analysis.acknowledged);
  if (analysis.basics.shows(kRetransmission)) notes.put(analysis.original);
  if (analysis.basics.shows(kDuplicateAck)) notes.put(analysis.duplicate);
  packet.notes().skipAll();
}

void getAnalysis(NoteReader& notes, TcpAnalysis& analysis) {
  analysis.basics = notes.get<TcpAnalysis::Basics>();
  if (analysis.basics.acknowledges) analysis.acknowledged = notes.get<TcpAnalysis::Link>();
  if (analysis.basics.shows(kRetransmission)) analysis.original = notes.get<TcpAnalysis::Link>();
  if (analysis.basics.shows(kDuplicateAck))
    analysis.duplicate = notes.get<TcpAnalysis::Duplicate>();
}

void followStream(Packet& packet, TcpFlow& flow, size_t sender, const TcpSegment& segment,
                  const TcpAnalysis::Basics& basics, Bytes payload) {
  if (basics.shows(kReusedPorts)) flow.stream.reset();
  if (!flow.stream) {
    const bool late = flow.connection.closed() && basics.shows(TcpAnalysis::kSentAgain);
    if (segment.length == 0 || late || basics.shows(kKeepAlive)) return;
    flow.stream = std::make_unique<Stream>(packet, sender, flow.connection.opener(),
                                           packet.tracker()->budget);
    if (flow.connection.opener() && !flow.connection.closed()) {
      flow.stream->startAt(sender, basics.sequence_base + 1, flow.connection.heardFrom(1 - sender));
      if (segment.has(TcpSegment::kAck))
        flow.stream->startAt(1 - sender, basics.acknowledgment_base + 1, true);
    }
  }
  flow.stream->add(packet, sender, segment, payload);
  if (flow.connection.closed() && flow.stream->idle()) flow.stream.reset();
}

void track(Packet& packet, Tracker& tracker, const TcpSegment& segment, Bytes payload,
           TcpAnalysis& analysis) {
  FlowKey key(packet.source(), packet.destination());
  const size_t sender = key.ignoreDirection();
  auto* flow = tracker.tcp.find(key);
  if (flow != nullptr && !packet.quoted() && flow->connection.isReopenedBy(sender, segment)) {
    tracker.tcp.erase(*std::exchange(flow, nullptr));
    analysis.basics.signs = kReusedPorts;
  }
  if (flow == nullptr) (flow = &tracker.tcp.insert(key))->number = tracker.tcp_count++;
  analysis.basics.stream = flow->number;

  // A quoted header changes nothing, and keeps its raw numbers.
  if (packet.quoted()) {
    analysis.basics.window_shift = flow->connection.windowShift(sender);
    return putAnalysis(packet, analysis);
  }
  const Frame& frame = packet.frame();
  const size_t of_segments = flow->connection.memory();
  flow->connection.analyse(sender, segment, {frame.number, frame.record.time_ns}, analysis);
  tracker.segments.note(of_segments, flow->connection.memory());
  putAnalysis(packet, analysis);
  if (packet.reaches(Depth::kApplication)) {
    const size_t of_stream = flow->streamMemory();
    followStream(packet, *flow, sender, segment, analysis.basics, payload);
    tracker.streams.note(of_stream, flow->streamMemory());
  }
  if (flow->connection.closed()) tracker.tcp.retire(*flow);
}

void addSigns(Packet& packet, const TcpAnalysis& analysis) {
  packet.mark(kAnySign);
  const Packet::Nested nested(packet);
  for (const SignField& sign : kSigns) {
    if (!analysis.basics.shows(sign.signs)) continue;
    packet.mark(sign.field);
    // Wireshark has this one twice.
    if (sign.signs == kDuplicateAck) packet.mark(sign.field);
  }
  if (analysis.basics.shows(kRetransmission) && analysis.original.elapsed_ns != 0) {
    packet.addNumber(kTimeout, analysis.original.elapsed_ns);
    packet.addNumber(kOriginal, static_cast<int64_t>(analysis.original.frame));
  }
  if (analysis.basics.shows(kDuplicateAck)) {
    packet.addNumber(kDuplicateCount, static_cast<int64_t>(analysis.duplicate.count));
    packet.addNumber(kDuplicateOf, static_cast<int64_t>(analysis.duplicate.frame));
  }
}

}  // namespace

void analyse(Packet& packet, const TcpSegment& segment, Bytes payload, TcpAnalysis& analysis) {
  if (Tracker* tracker = packet.tracker()) {
    track(packet, *tracker, segment, payload, analysis);
  } else {
    getAnalysis(packet.notes(), analysis);
  }
}

void addAnalysis(Packet& packet, const TcpAnalysis& analysis) {
  if (packet.quoted()) return;
  const TcpAnalysis::Basics& basics = analysis.basics;
  packet.addNumber(kSinceFirst, basics.since_first_ns);
  packet.addNumber(kSincePrevious, basics.since_previous_ns);
  const bool in_flight = basics.bytes_in_flight - 1 < uint32_t{INT32_MAX};
  if (!basics.acknowledges && basics.signs == 0 && !in_flight) return;
  packet.mark(kAnalysis);
  const Packet::Nested nested(packet);
  if (basics.acknowledges) {
    packet.addNumber(kAckedFrame, static_cast<int64_t>(analysis.acknowledged.frame));
    if (analysis.acknowledged.elapsed_ns != 0)
      packet.addNumber(kAckTime, analysis.acknowledged.elapsed_ns);
  }
  if (basics.initial_rtt_ns != 0) packet.addNumber(kInitialRtt, basics.initial_rtt_ns);
  if (in_flight) packet.addNumber(kInFlight, basics.bytes_in_flight);
  if (basics.signs != 0) addSigns(packet, analysis);
}

void summariseSigns(Packet& packet, const TcpAnalysis& analysis) {
  uint32_t unsaid = analysis.basics.signs;
  Text* info = unsaid != 0 ? packet.summary() : nullptr;
  if (info == nullptr) return;
  for (const SignField& sign : kSigns) {
    if ((unsaid & sign.signs) == 0) continue;
    unsaid &= ~uint32_t{sign.signs};
    *info << "[TCP " << sign.words;
    if (sign.signs == kDuplicateAck)
      *info << " " << analysis.duplicate.frame << "#" << analysis.duplicate.count;
    *info << (unsaid != 0 ? "] " : "]");
  }
  packet.keepSummary(" ");
}

}  // namespace nightjar::tcp
