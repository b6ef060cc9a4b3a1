// TCP's options: window scaling and timestamps (RFC 7323), SACK (RFC 2018), Fast Open (RFC 7413).
#include "protocols/transport/tcp.h"

namespace nightjar::tcp {
namespace {

constexpr uint32_t kLargestShift = 14;

enum Option : uint32_t {
  kEnd = 0,
  kNoOperation = 1,
  kSegmentSize = 2,
  kWindowScale = 3,
  kSackPermitted = 4,
  kSack = 5,
  kTimestamps = 8,
  kFastOpen = 34,
};

constexpr auto kOptionNames = std::to_array<ValueName>({{kEnd, "End of Options"},
                                                        {kNoOperation, "No-Operation"},
                                                        {kSegmentSize, "Maximum Segment Size"},
                                                        {kWindowScale, "Window Scale"},
                                                        {kSackPermitted, "SACK Permitted"},
                                                        {kSack, "SACK"},
                                                        {kTimestamps, "Timestamps"},
                                                        {19, "MD5 Signature"},
                                                        {30, "Multipath TCP"},
                                                        {kFastOpen, "Fast Open"}});

const Protocol& kTcp = protocol();

const Field kOptions{kTcp, "tcp.options", "Options", Kind::kHex};
const Field kOptionKind{kTcp, "tcp.option_kind", "Option", Kind::kInteger, {.names = kOptionNames}};
const Field kOptionLength{kTcp, "tcp.option_len", "Length"};
const Field kMssOption{kTcp, "tcp.options.mss", "Maximum Segment Size Option", Kind::kHex, kHidden};
const Field kScaleOption{kTcp, "tcp.options.wscale", "Window Scale Option", Kind::kHex, kHidden};
const Field kPermitOption{kTcp, "tcp.options.sack_perm", "SACK Permitted Option", Kind::kHex,
                          kHidden};
const Field kSackOption{kTcp, "tcp.options.sack", "SACK Option", Kind::kHex, kHidden};
const Field kStampOption{kTcp, "tcp.options.timestamp", "Timestamps Option", Kind::kHex, kHidden};
const Field kMss{kTcp, "tcp.options.mss_val", "Maximum Segment Size"};
const Field kShift{kTcp, "tcp.options.wscale.shift", "Shift Count"};
const Field kMultiplier{kTcp, "tcp.options.wscale.multiplier", "Multiplier"};
const Field kSackLeft{kTcp, "tcp.options.sack_le", "Left Edge", Kind::kInteger, kFromHistory};
const Field kSackRight{kTcp, "tcp.options.sack_re", "Right Edge", Kind::kInteger, kFromHistory};
const Field kSackCount{kTcp, "tcp.options.sack.count", "Blocks"};
const Field kTimestamp{kTcp, "tcp.options.timestamp.tsval", "Timestamp Value"};
const Field kTimestampEcho{kTcp, "tcp.options.timestamp.tsecr", "Timestamp Echo Reply"};
const Field kCookie{kTcp, "tcp.options.tfo.cookie", "Fast Open Cookie", Kind::kHex};

struct Parts {
  Number kind;
  Number length;
  Cursor body;
  Slice whole;
};

// Calls `visit(Parts)` for each option. Returns false if their lengths do not add up.
template <typename Visitor>
bool forEachOption(Cursor options, const Visitor& visit) {
  while (options.captured() > 0) {
    Cursor start = options;
    const Number kind = options.u8();
    if (kind.value == kEnd || kind.value == kNoOperation) {
      visit(Parts{kind, Number{}, options.split(0), {}});
      continue;
    }
    const Number length = options.u8();
    if (length.value < 2) options.reject();
    const Cursor body = options.split(length.value - 2);
    if (options.ok()) visit(Parts{kind, length, body, start.take(length.value)});
  }
  return !options.malformed();
}

void addOption(Packet& packet, Parts option, uint32_t acknowledgment_base, Text* info) {
  const auto report = [&](const Field& field, std::string_view label, Number number) {
    packet.add(field, number);
    if (info != nullptr) *info << label << number.value;
  };
  auto& [kind, length, body, whole] = option;
  packet.add(kOptionKind, kind);
  const Packet::Nested nested(packet);
  packet.add(kOptionLength, length);
  if (kind.value == kSegmentSize && length.value == 4) {
    packet.add(kMssOption, whole);
    report(kMss, " MSS=", body.u16());
  } else if (kind.value == kWindowScale && length.value == 3) {
    const Number shift = body.u8();
    packet.add(kScaleOption, whole);
    packet.add(kShift, shift);
    report(kMultiplier, " WS=", shift.as(1U << std::min(shift.value, kLargestShift)));
  } else if (kind.value == kSackPermitted) {
    packet.add(kPermitOption, whole);
    if (info != nullptr) *info << " SACK_PERM";
  } else if (kind.value == kSack) {
    const auto relative = [&](Number edge) { return edge.as(edge.value - acknowledgment_base); };
    packet.add(kSackOption, whole);
    packet.addNumber(kSackCount, body.captured() / 8);
    while (body.captured() >= 8) {
      report(kSackLeft, " SLE=", relative(body.u32()));
      report(kSackRight, " SRE=", relative(body.u32()));
    }
  } else if (kind.value == kTimestamps && length.value == 10) {
    packet.add(kStampOption, whole);
    report(kTimestamp, " TSval=", body.u32());
    report(kTimestampEcho, " TSecr=", body.u32());
  } else if (kind.value == kFastOpen) {
    packet.add(kCookie, body.rest());
  }
}

}  // namespace

void readOptions(const Cursor& options, TcpSegment& segment) {
  if (options.captured() < options.remaining()) segment.offered_shift = TcpSegment::kScaleUnknown;
  forEachOption(options, [&](Parts option) {
    if (option.kind.value == kWindowScale && option.length.value == 3) {
      segment.offered_shift = static_cast<int8_t>(std::min(option.body.u8().value, kLargestShift));
    }
    SackBlocks& sack = segment.sack;
    while (option.kind.value == kSack && option.body.captured() >= 8 &&
           sack.count < sack.blocks.size()) {
      sack.blocks[sack.count++] = {option.body.u32().value, option.body.u32().value};
    }
  });
}

void addOptions(Packet& packet, const Cursor& options, uint32_t acknowledgment_base, Text* info) {
  packet.add(kOptions, options.rest());
  const Packet::Nested nested(packet);
  const bool sound = forEachOption(
      options, [&](const Parts& option) { addOption(packet, option, acknowledgment_base, info); });
  if (!sound) packet.flagMalformed();
}

}  // namespace nightjar::tcp
