#include "decode/packet.h"

namespace nightjar {
namespace {

// Bounds tunnels, stacked tags and extension headers.
constexpr int kMostLayers = 32;

constexpr Protocol kFrame{"frame", "Frame", "", Depth::kRecord, nullptr};
constexpr Protocol kMalformedLayer{"_ws.malformed", "Malformed Packet", "", Depth::kRecord,
                                   nullptr};

constexpr Traits kColumn{.show = Show::kHidden, .whole_packet = true};

const Field kNumber{kFrame, "frame.number", "Number", Kind::kInteger, kHeadline};
const Field kInterface{kFrame, "frame.interface_id", "Interface"};
const Field kTime{kFrame, "frame.time", "Arrival Time", Kind::kDate};
const Field kEpoch{kFrame, "frame.time_epoch", "Epoch Time", Kind::kEpoch};
const Field kDelta{kFrame, "frame.time_delta", "Time Since Previous Frame", Kind::kDuration};
const Field kRelative{kFrame, "frame.time_relative", "Time Since First Frame", Kind::kDuration};
const Field kLength{kFrame, "frame.len", "Length", Kind::kInteger, kHeadline};
const Field kCaptured{kFrame, "frame.cap_len", "Captured Length"};
const Field kProtocols{kFrame, "frame.protocols", "Protocols", Kind::kString, kColumn};
const Field kSource{kFrame, "_ws.col.Source", "Source", Kind::kAddress, kColumn};
const Field kDestination{kFrame, "_ws.col.Destination", "Destination", Kind::kAddress, kColumn};
const Field kProtocol{kFrame, "_ws.col.Protocol", "Protocol", Kind::kString, kColumn};
const Field kInfo{kFrame,
                  "_ws.col.Info",
                  "Info",
                  Kind::kString,
                  {.show = Show::kHidden, .history = true, .whole_packet = true}};
const Field kMalformed{kFrame, "_ws.malformed", "Malformed", Kind::kString, {.whole_packet = true}};

}  // namespace

void Packet::decode(Frame& frame, Bytes data, const Selection& selection, Sink* sink,
                    Connections* connections) {
  frame_ = &frame;
  selection_ = &selection;
  sink_ = sink;
  connections_ = connections;
  addRecordFields();

  const Depth depth =
      std::max(selection.depth(), connections != nullptr ? Depth::kTransport : Depth::kRecord);
  if (depth == Depth::kRecord) return;
  quoted_ = cut_short_ = false;
  source_ = destination_ = shown_source_ = shown_destination_ = {};
  shown_protocol_ = malformed_in_ = {};
  protocols_.clear();
  info_.clear();
  decodeLayers(data, depth);
  if (depth == Depth::kApplication) addWholePacketFields();
}

void Packet::addRecordFields() {
  const Record& record = frame_->record;
  if (sink_ != nullptr) sink_->layer(kFrame, 0);
  addNumber(kNumber, static_cast<int64_t>(frame_->number));
  if (record.interface_id != Record::kNoInterface) addNumber(kInterface, record.interface_id);
  if (record.has_time) {
    addNumber(kTime, record.time_ns);
    addNumber(kEpoch, record.time_ns);
    addNumber(kDelta, frame_->since_previous_ns);
    addNumber(kRelative, frame_->since_first_ns);
  }
  addNumber(kLength, record.wire_length);
  addNumber(kCaptured, record.captured_length, {0, record.captured_length});
}

void Packet::decodeLayers(Bytes data, Depth depth) {
  const Record& record = frame_->record;
  Cursor in(data, record.wire_length);
  const Protocol* protocol = lookUp(Table::kLinkType, record.link_type);
  if (protocol == nullptr) {
    protocol = &kData;
    shown_protocol_ = "Unknown";
    if (record.link_type == Record::kNoPacket) {
      info_ << "A pcapng block that holds no packet";
    } else {
      info_ << "Link type " << record.link_type << " is not decoded";
    }
  }
  for (int layers = 0; protocol != nullptr && protocol->depth <= depth; ++layers) {
    if (protocol == &kData && in.captured() == 0) break;
    if (layers == kMostLayers) return flagMalformed();
    enter(*protocol, in.position());
    protocol = protocol->decode(*this, in);
    if (in.malformed()) return flagMalformed();
    if (!in.ok()) {
      cut_short_ = !quoted_;
      return;
    }
  }
}

void Packet::enter(const Protocol& protocol, uint32_t offset) {
  if (sink_ != nullptr) sink_->layer(protocol, offset);
  if (wants(kProtocols)) protocols_ << (protocols_.size() == 0 ? "" : ":") << protocol.name;
  if (!quoted_ && !protocol.abbreviation.empty()) shown_protocol_ = protocol.abbreviation;
}

void Packet::addWholePacketFields() {
  addText(kProtocols, protocols_.view());
  add(kSource, Slice{shown_source_});
  add(kDestination, Slice{shown_destination_});
  addText(kProtocol, shown_protocol_);
  const std::string_view gap = info_.size() == 0 ? "" : " ";
  if (!malformed_in_.empty()) {
    info_ << gap << "[Malformed Packet]";
    scratch_.clear();
    scratch_ << "[Malformed Packet: " << malformed_in_ << "]";
    sink_->layer(kMalformedLayer, 0);
    addText(kMalformed, scratch_.view());
  } else if (cut_short_) {
    info_ << gap << "[Packet size limited during capture]";
  }
  addText(kInfo, info_.view());
}

Text* Packet::summary() {
  if (!wants(kInfo) || quoted_) return nullptr;
  info_.clear();
  return &info_;
}

const Protocol* Packet::byEthertype(Number type) {
  if (!type.present()) return nullptr;
  if (wants(kProtocols)) protocols_ << ":ethertype";
  if (const Protocol* protocol = lookUp(Table::kEthertype, type.value)) return protocol;
  if (Text* info = summary()) (*info << "Ethertype ").hex(type.value, 4);
  return &kData;
}

const Protocol* Packet::byIpProtocol(Number number) {
  if (const Protocol* protocol = lookUp(Table::kIpProtocol, number.value)) return protocol;
  if (Text* info = summary()) *info << "IP protocol " << number.value;
  return &kData;
}

void Packet::setAddresses(Bytes source, Bytes destination) {
  source_ = source;
  destination_ = destination;
  if (quoted_) return;
  shown_source_ = source;
  shown_destination_ = destination;
}

void Packet::flagMalformed() {
  // A quote is cut wherever its sender liked, and may well be of a packet that was at fault.
  if (!quoted_ && malformed_in_.empty() && wants(Depth::kApplication)) {
    malformed_in_ = shown_protocol_;
  }
}

void Packet::trackFragment(Number ip_protocol, Cursor payload) {
  const Protocol* protocol = lookUp(Table::kIpProtocol, ip_protocol.value);
  if (connections_ == nullptr || protocol == nullptr || protocol->depth != Depth::kTransport)
    return;
  const Muted muted(*this);
  protocol->decode(*this, payload);
}

}  // namespace nightjar
