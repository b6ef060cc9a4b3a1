#include "protocols/frame.h"

namespace nightjar {

const Protocol kFrame{"frame", "Frame", "", Depth::kRecord};

namespace {

const Field kNumber{kFrame, "frame.number", "Number", Kind::kInteger, kHeadline};
const Field kInterface{kFrame, "frame.interface_id", "Interface"};
const Field kTime{kFrame, "frame.time", "Arrival Time", Kind::kDate};
const Field kEpoch{kFrame, "frame.time_epoch", "Epoch Time", Kind::kEpoch};
const Field kDelta{kFrame, "frame.time_delta", "Time Since Previous Frame", Kind::kDuration};
const Field kRelative{kFrame, "frame.time_relative", "Time Since First Frame", Kind::kDuration};
const Field kLength{kFrame, "frame.len", "Length", Kind::kInteger, kHeadline};
const Field kCaptured{kFrame, "frame.cap_len", "Captured Length"};

}  // namespace

void addFrameFields(Packet& packet, const Frame& frame, Bytes /*data*/) {
  const Record& record = frame.record;
  packet.addNumber(kNumber, static_cast<int64_t>(frame.number));
  if (record.interface_id != Record::kNoInterface)
    packet.addNumber(kInterface, record.interface_id);
  if (record.has_time) {
    packet.addNumber(kTime, record.time_ns);
    packet.addNumber(kEpoch, record.time_ns);
    packet.addNumber(kDelta, frame.since_previous_ns);
    packet.addNumber(kRelative, frame.since_first_ns);
  }
  packet.addNumber(kLength, record.wire_length);
  packet.addNumber(kCaptured, record.captured_length, {0, record.captured_length});
}

}  // namespace nightjar
