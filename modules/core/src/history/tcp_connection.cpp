#include "history/tcp_connection.h"

#include <utility>

namespace nightjar {
namespace {

using enum TcpAnalysis::Sign;
using enum TcpSegment::Flag;

// How soon after duplicate acknowledgments a retransmission counts as caused by them.
constexpr int64_t kFastResendNs = 20'000'000;
// Stands in for the round-trip time where the handshake was not captured.
constexpr int64_t kUsualReorderingNs = 3'000'000;

uint32_t bytesIn(const SackBlocks& sack) {
  uint32_t bytes = 0;
  for (size_t i = 0; i < sack.count; ++i) bytes += sack.blocks[i].right - sack.blocks[i].left;
  return bytes;
}

}  // namespace

bool TcpConnection::isReopenedBy(size_t sender, const TcpSegment& segment) const {
  const auto& base = sides_[sender].base;
  return segment.has(kSyn) && !segment.has(kAck) && base && base != segment.sequence;
}

int8_t TcpConnection::windowShift(size_t sender) const {
  return sides_[1 - sender].offered_shift == TcpSegment::kScaleUnused
             ? TcpSegment::kScaleUnused
             : sides_[sender].offered_shift;
}

void TcpConnection::analyse(size_t sender, const TcpSegment& segment, const Moment& now,
                            TcpAnalysis& result) {
  Direction& own = sides_[sender];
  Direction& peer = sides_[1 - sender];
  TcpAnalysis::Basics& basics = result.basics;
  followHandshake(sender, segment, now, result);

  basics.signs |= flowSigns(sender, segment);
  if (basics.shows(kLostSegment)) own.flight_is_known = false;
  followAcknowledgment(sender, segment, now, result);
  if (segment.end() != segment.sequence && !basics.shows(kKeepAlive)) {
    basics.signs |= resendingSign(sender, segment, now.time_ns);
  }
  if (basics.shows(kRetransmission)) {
    const Moment original = own.unacknowledged.firstFrom(segment.sequence).value_or(own.next_sent);
    result.original = {original.frame, now.time_ns - original.time_ns};
  }
  remember(own, segment, now, basics.signs);
  if (segment.length != 0 && own.flight_is_known) {
    basics.bytes_in_flight =
        own.unacknowledged.span() - bytesIn(peer.sack) - (segment.has(kSyn | kFin) ? 1 : 0);
  }

  reset_ = reset_ || segment.has(kReset);
  if (!closed()) return;
  own.unacknowledged.releaseIfEmpty();
  peer.unacknowledged.releaseIfEmpty();
}

void TcpConnection::followHandshake(size_t sender, const TcpSegment& segment, const Moment& now,
                                    TcpAnalysis& result) {
  Direction& own = sides_[sender];
  Direction& peer = sides_[1 - sender];
  TcpAnalysis::Basics& basics = result.basics;
  if (segment.has(kSyn)) {
    if (own.base && own.base != segment.sequence) basics.signs |= kReusedPorts;
    own.base = segment.sequence;
    own.offered_shift = segment.offered_shift;
    opener_ = static_cast<uint8_t>(segment.has(kAck) ? 1 - sender : sender);
    if (!segment.has(kAck)) syn_ns_ = now.time_ns;
  } else if (segment.has(kAck) && syn_ns_ && initial_rtt_ns_ == 0) {
    initial_rtt_ns_ = now.time_ns - *syn_ns_;
  }
  // Without the handshake, the first byte seen counts as byte 1.
  if (!own.base) own.base = segment.sequence - 1;
  if (!peer.base && segment.has(kAck)) peer.base = segment.acknowledgment - 1;
  if (!first_ns_) first_ns_ = previous_ns_ = now.time_ns;

  basics.sequence_base = *own.base;
  basics.acknowledgment_base = peer.base.value_or(0);
  basics.window_shift = windowShift(sender);
  basics.initial_rtt_ns = initial_rtt_ns_;
  basics.since_first_ns = now.time_ns - *first_ns_;
  basics.since_previous_ns = now.time_ns - std::exchange(previous_ns_, now.time_ns);
}

uint16_t TcpConnection::flowSigns(size_t sender, const TcpSegment& segment) const {
  const Direction& own = sides_[sender];
  const Direction& peer = sides_[1 - sender];
  const bool in_turn = own.next == segment.sequence;
  if (segment.length == 1 && in_turn && peer.window == 0) return kZeroWindowProbe;

  uint16_t signs = 0;
  if (own.next && before(*own.next, segment.sequence) && !segment.has(kReset))
    signs |= kLostSegment;
  if (segment.has(kSyn | kFin | kReset)) return signs;
  if (segment.window == 0) signs |= kZeroWindow;
  if (segment.length <= 1 && own.next == segment.sequence + 1) signs |= kKeepAlive;

  if (segment.length != 0) {
    const int8_t shift = windowShift(1 - sender);
    if (shift == TcpSegment::kScaleUnknown || !peer.window) return signs;
    const uint32_t room = *peer.window << (peer.window_is_scaled && shift > 0 ? shift : 0);
    if (segment.end() == peer.acknowledged + room) signs |= kWindowFull;
    return signs;
  }

  if (!in_turn || segment.acknowledgment != own.acknowledged) return signs;

  if (segment.window == 0) {
    const bool probed = (peer.latest_signs & kZeroWindowProbe) != 0;
    if (own.window == 0 && probed) signs |= kZeroWindowProbeAck;
  } else {
    signs |= own.window != segment.window            ? kWindowUpdate
             : (peer.latest_signs & kKeepAlive) != 0 ? kKeepAliveAck
                                                     : kDuplicateAck;
  }
  return signs;
}

void TcpConnection::followAcknowledgment(size_t sender, const TcpSegment& segment,
                                         const Moment& now, TcpAnalysis& result) {
  Direction& own = sides_[sender];
  Direction& peer = sides_[1 - sender];
  const uint32_t number = segment.acknowledgment;
  if (result.basics.shows(kDuplicateAck))
    result.duplicate = {own.first_ack_frame, ++own.duplicate_acks};
  if (number != own.acknowledged) {
    own.first_ack_frame = now.frame;
    own.duplicate_acks = 0;
    own.unseen_was_acked = false;
  }
  if (!segment.has(kAck)) return;
  if (peer.seen_up_to && before(*peer.seen_up_to, number)) {
    const bool past_a_hole = peer.seen_up_to != peer.next;
    if (past_a_hole || (!peer.unseen_was_acked && peer.duplicate_acks == 0))
      result.basics.signs |= kAckedUnseen;
    peer.unseen_was_acked = peer.unseen_was_acked || !past_a_hole;
    peer.seen_up_to = peer.next;
  }
  peer.flight_is_known = true;
  if (const auto sent = peer.unacknowledged.acknowledge(number)) {
    result.basics.acknowledges = true;
    result.acknowledged = {sent->frame, now.time_ns - sent->time_ns};
  }
}

uint16_t TcpConnection::resendingSign(size_t sender, const TcpSegment& segment,
                                      int64_t now_ns) const {
  const Direction& own = sides_[sender];
  const Direction& peer = sides_[1 - sender];
  const uint32_t data_end = segment.sequence + segment.length;
  if (segment.length != 0 && peer.acknowledged != 0 && !before(peer.acknowledged, data_end)) {
    return kSpuriousRetransmission;
  }
  // A segment that repeats just one byte takes up where a window probe left off.
  if (!own.next || !before(segment.sequence, *own.next) ||
      (segment.length > 1 && own.next == segment.sequence + 1)) {
    return 0;
  }
  const int64_t since_ack_ns = peer.window ? now_ns - peer.latest_ns : INT64_MAX;
  if (peer.duplicate_acks >= 2 && since_ack_ns < kFastResendNs &&
      peer.acknowledged == segment.sequence) {
    return kFastRetransmission;
  }
  const int64_t reordering_ns = initial_rtt_ns_ != 0 ? initial_rtt_ns_ : kUsualReorderingNs;
  if (now_ns - own.next_sent.time_ns < reordering_ns && own.next != segment.end()) {
    return kOutOfOrder;
  }
  return kRetransmission;
}

void TcpConnection::remember(Direction& own, const TcpSegment& segment, const Moment& now,
                             uint16_t signs) {
  const uint32_t end = segment.end();
  if (end != segment.sequence) own.unacknowledged.add(segment.sequence, end, now);
  if ((signs & kZeroWindowProbe) == 0) {
    if (!own.next || before(*own.next, end)) {
      own.next = end;
      own.next_sent = {now.frame, now.time_ns};
    }
    if (!own.seen_up_to || own.seen_up_to == segment.sequence)
      own.seen_up_to = own.next.value_or(end);
  }
  own.acknowledged = segment.acknowledgment;
  own.window = segment.window;
  own.window_is_scaled = !segment.has(kSyn);
  own.latest_ns = now.time_ns;
  own.latest_signs = signs;
  if ((own.sack.count | segment.sack.count) != 0) own.sack = segment.sack;
  own.finished = own.finished || segment.has(kFin);
}

}  // namespace nightjar
