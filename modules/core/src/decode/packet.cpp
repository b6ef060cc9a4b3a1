#include "decode/packet.h"

#include "decode/reply_fields.h"
#include "history/tracker.h"
#include "protocols/frame.h"

namespace nightjar {
namespace {

// Bounds tunnels, stacked tags and extension headers.
constexpr int kMostLayers = 32;
// A segment of many messages would otherwise fill the Info column with megabytes.
constexpr size_t kLongestSummary = 1000;

const Protocol kColumns{"_ws.col", "Columns", "", Depth::kApplication};

constexpr Traits kColumn{.show = Show::kHidden, .whole_packet = true};

const Field kProtocols{kColumns, "frame.protocols", "Protocols", Kind::kString, kColumn};
const Field kSource{kColumns, "_ws.col.Source", "Source", Kind::kAddress, kColumn};
const Field kDestination{kColumns, "_ws.col.Destination", "Destination", Kind::kAddress, kColumn};
const Field kProtocol{kColumns, "_ws.col.Protocol", "Protocol", Kind::kString, kColumn};
const Field kInfo{kColumns, "_ws.col.Info", "Info", Kind::kString, kColumn};
const Field kMalformed{
    kColumns, "_ws.malformed", "Malformed", Kind::kString, {.whole_packet = true}};

}  // namespace

Packet::Source::Source(Packet& packet, std::string_view label, Bytes data) : packet_(packet) {
  if (packet_.sink_ != nullptr) packet_.sink_->enterSource(label, data);
}

Packet::Source::~Source() {
  if (packet_.sink_ != nullptr) packet_.sink_->leaveSource();
}

void Packet::track(const Frame& frame, Bytes data, Tracker& tracker, History& history, Sink* sink) {
  tracker_ = &tracker;
  history.restart(tracker.depth);
  decode(frame, data, history, sink, tracker.depth);
}

void Packet::replay(const Frame& frame, Bytes data, History& history, Sink& sink) {
  tracker_ = nullptr;
  decode(frame, data, history, &sink, sink.selection().depth());
}

void Packet::decode(const Frame& frame, Bytes data, History& history, Sink* sink, Depth depth) {
  frame_ = &frame;
  data_ = data;
  history_ = &history;
  notes_ = NoteReader(history.notes);
  sink_ = sink;
  selection_ = sink != nullptr ? &sink->selection() : &kNoFields;
  depth_ = depth;
  quoted_ = false;
  replies_.clear();
  describing_ = wants(kColumns);
  summarising_ = wants(kInfo);
  addLayer(kFrame, Cursor(data));
  if (wants(kFrame)) addFrameFields(*this, frame, data);
  if (depth == Depth::kRecord) return;

  source_ = {};
  destination_ = {};
  if (describing_) {
    cut_short_ = false;
    latest_protocol_ = nullptr;
    shown_source_ = shown_destination_ = {};
    shown_protocol_ = malformed_in_ = info_separator_ = {};
    protocols_.clear();
    info_.clear();
    info_kept_ = 0;
  }
  decodeLayers();
  addAnswerLink(*this);
  if (describing_) addColumns();
  for (; open_sources_ > 0; --open_sources_) sink_->leaveSource();
}

void Packet::decodeLayers() {
  const Record& record = frame_->record;
  Cursor in(data_, record.wire_length);
  const Protocol* protocol = lookUp(Table::kLinkType, record.link_type);
  if (protocol == nullptr) {
    protocol = &kData;
    shown_protocol_ = "Unknown";
    if (Text* info = summary()) {
      record.link_type == Record::kNoPacket
          ? *info << "A pcapng block that holds no packet"
          : *info << "Link type " << record.link_type << " is not decoded";
    }
  }
  for (int layers = 0; protocol != nullptr && protocol->depth <= depth_; ++layers) {
    if (protocol == &kData && in.captured() == 0) break;
    if (layers == kMostLayers) return flagMalformed();
    enter(*protocol, in);
    protocol = protocol->decode(*this, in);
    if (!check(in)) return;
  }
}

void Packet::report(const Field& field, int64_t value, uint32_t offset, uint32_t length) {
  sink_->number(field, value, {offset, length}, level_);
}

void Packet::report(const Field& field, Bytes value, uint32_t offset, uint32_t length) {
  sink_->bytes(field, value, {offset, length}, level_);
}

void Packet::announce(const Protocol& protocol, const Cursor& in) {
  addLayer(protocol, in);
  // Several messages in one segment are one protocol.
  const bool again = protocol.depth == Depth::kApplication &&
                     &protocol == std::exchange(latest_protocol_, &protocol);
  if (wants(kProtocols) && !again)
    protocols_ << (protocols_.size() == 0 ? "" : ":") << protocol.field.name;
  if (!protocol.abbreviation.empty()) showProtocolAs(protocol.abbreviation);
}

void Packet::showProtocolAs(std::string_view name) {
  if (!quoted_) shown_protocol_ = name;
}

void Packet::addColumns() {
  addText(kProtocols, protocols_.view());
  add(kSource, Slice{shown_source_});
  add(kDestination, Slice{shown_destination_});
  addText(kProtocol, shown_protocol_);
  if (info_.size() == info_kept_ + info_separator_.size()) info_.truncate(info_kept_);
  const std::string_view gap = info_.size() == 0 ? "" : " ";
  if (!malformed_in_.empty()) {
    info_ << gap << "[Malformed Packet]";
    if (wants(kMalformed)) {
      Text text;
      text << "[Malformed Packet: " << malformed_in_ << "]";
      sink_->bytes(kMalformed, asBytes(text.view()), {}, 0);
    }
  } else if (cut_short_) {
    info_ << gap << "[Packet size limited during capture]";
  }
  addText(kInfo, info_.view());
}

Text* Packet::restartSummary() {
  if (quoted_ || !wants(kInfo)) return nullptr;
  info_.truncate(info_kept_);
  if (info_kept_ < kLongestSummary) return &(info_ << info_separator_);
  info_ << " …";
  summarising_ = false;
  info_kept_ = 0;
  info_separator_ = {};
  return nullptr;
}

void Packet::keepSummary(std::string_view separator) {
  if (!summarising_ || quoted_) return;
  if (info_.size() == info_kept_ + info_separator_.size()) info_.truncate(info_kept_);
  if (info_.size() == info_kept_) return;
  info_kept_ = info_.size();
  info_separator_ = separator;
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

void Packet::flagMalformed() {
  // A quote is cut wherever its sender liked, and may well be of a packet that was at fault.
  if (!quoted_ && malformed_in_.empty() && wants(kColumns)) malformed_in_ = shown_protocol_;
}

void Packet::flagFailure(const Cursor& in) {
  if (in.malformed()) {
    flagMalformed();
  } else if (!quoted_ && frame_->record.captured_length < frame_->record.wire_length) {
    cut_short_ = true;
  }
}

void Packet::request(const Protocol& protocol, uint64_t key, bool broadcast) {
  if (tracker_ == nullptr || quoted_ || !reaches(Depth::kHistory)) return;
  const FlowKey flow = broadcast ? FlowKey() : FlowKey(source_, destination_);
  tracker_->requests.add(flow.about(protocol.field.id, key),
                         {frame_->number, frame_->record.time_ns});
}

Reply Packet::reply(const Protocol& protocol, uint64_t key, bool broadcast) {
  if (quoted_) return {};
  const Reply found = recall([&](Tracker& tracker) {
    const FlowKey flow = broadcast ? FlowKey() : FlowKey(destination_, source_);
    return tracker.requests.answer(flow.about(protocol.field.id, key), frame_->record.time_ns);
  });
  addReply(found);
  return found;
}

void Packet::addReply(const Reply& reply) {
  if (!reply.matched()) return;
  replies_.push_back(reply);
  addReplyFields(*this, reply);
}

void Packet::continueIn(std::string_view label, const Assembly& assembly, Cursor& in) {
  in = Cursor(assembly.bytes);
  if (sink_ == nullptr) return;
  sink_->enterSource(label, assembly.bytes);
  ++open_sources_;
}

Piece Packet::pieceOf(Bytes bytes) const {
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(bytes.data()) - reinterpret_cast<uintptr_t>(data_.data());
  return {frame_->number,
          offset <= data_.size() ? static_cast<uint32_t>(offset) : Piece::kElsewhere,
          static_cast<uint32_t>(bytes.size())};
}

}  // namespace nightjar
