// The fields of an HTTP/2 frame (RFC 9113).
#include "protocols/application/http2.h"

#include <charconv>

#include "protocols/application/grpc.h"
#include "streams/stream_parts.h"

namespace nightjar::http2 {
namespace {

constexpr auto kTypes = std::to_array<ValueName>({{kData, "DATA"},
                                                  {kHeaders, "HEADERS"},
                                                  {kPriority, "PRIORITY"},
                                                  {kResetStream, "RST_STREAM"},
                                                  {kSettings, "SETTINGS"},
                                                  {kPushPromise, "PUSH_PROMISE"},
                                                  {kPing, "PING"},
                                                  {kGoAway, "GOAWAY"},
                                                  {kWindowUpdate, "WINDOW_UPDATE"},
                                                  {kContinuation, "CONTINUATION"},
                                                  {10, "ALTSVC"},
                                                  {12, "ORIGIN"},
                                                  {16, "PRIORITY_UPDATE"}});
constexpr auto kErrors = std::to_array<ValueName>({{0, "NO_ERROR"},
                                                   {1, "PROTOCOL_ERROR"},
                                                   {2, "INTERNAL_ERROR"},
                                                   {3, "FLOW_CONTROL_ERROR"},
                                                   {4, "SETTINGS_TIMEOUT"},
                                                   {5, "STREAM_CLOSED"},
                                                   {6, "FRAME_SIZE_ERROR"},
                                                   {7, "REFUSED_STREAM"},
                                                   {8, "CANCEL"},
                                                   {9, "COMPRESSION_ERROR"},
                                                   {10, "CONNECT_ERROR"},
                                                   {11, "ENHANCE_YOUR_CALM"},
                                                   {12, "INADEQUATE_SECURITY"},
                                                   {13, "HTTP_1_1_REQUIRED"}});
constexpr auto kSettingIds = std::to_array<ValueName>({{1, "Header table size"},
                                                       {2, "Enable PUSH"},
                                                       {3, "Max concurrent streams"},
                                                       {4, "Initial Windows size"},
                                                       {5, "Max frame size"},
                                                       {6, "Max header list size"},
                                                       {8, "Extended CONNECT"}});

const Protocol kHttp2{"http2", "HyperText Transfer Protocol 2", "HTTP2", Depth::kApplication};

const Field kMagic{kHttp2, "http2.magic", "Magic", Kind::kString};
const Field kLength{kHttp2, "http2.length", "Length"};
const Field kType{
    kHttp2, "http2.type", "Type", Kind::kInteger, {.names = kTypes, .show = Show::kHeadline}};
const Field kFlags{kHttp2, "http2.flags", "Flags", Kind::kInteger, kHex2};
const Field kEndsStream{kHttp2, "http2.flags.end_stream", "End Stream", Kind::kFlag};
const Field kEndsHeaders{kHttp2, "http2.flags.eh", "End Headers", Kind::kFlag};
const Field kIsPadded{kHttp2, "http2.flags.padded", "Padded", Kind::kFlag};
const Field kHasPriority{kHttp2, "http2.flags.priority", "Priority", Kind::kFlag};
const Field kAcksSettings{kHttp2, "http2.flags.ack.settings", "ACK", Kind::kFlag};
const Field kAcksPing{kHttp2, "http2.flags.ack.ping", "ACK", Kind::kFlag};
const Field kStream{kHttp2, "http2.streamid", "Stream Identifier", Kind::kInteger, kHeadline};
const Field kPadding{kHttp2, "http2.pad_length", "Pad Length"};
const Field kExclusive{kHttp2, "http2.exclusive", "Exclusive", Kind::kFlag};
const Field kDependency{kHttp2, "http2.stream_dependency", "Stream Dependency"};
const Field kWeight{kHttp2, "http2.headers.weight", "Weight"};
const Field kDataBytes{kHttp2, "http2.data.data", "Data", Kind::kHex};
const Field kResetError{
    kHttp2, "http2.rst_stream.error", "Error", Kind::kInteger, {.names = kErrors}};
const Field kSettingId{
    kHttp2, "http2.settings.id", "Setting", Kind::kInteger, {.names = kSettingIds}};
// By their ids, from 1.
const std::array<Field, 6> kSettingValues{{
    {kHttp2, "http2.settings.header_table_size", "Header Table Size"},
    {kHttp2, "http2.settings.enable_push", "Enable Push"},
    {kHttp2, "http2.settings.max_concurrent_streams", "Max Concurrent Streams"},
    {kHttp2, "http2.settings.initial_window_size", "Initial Window Size"},
    {kHttp2, "http2.settings.max_frame_size", "Max Frame Size"},
    {kHttp2, "http2.settings.max_header_list_size", "Max Header List Size"},
}};
const Field kOtherSetting{kHttp2, "http2.settings.unknown", "Value"};
const Field kPromised{kHttp2, "http2.push_promise.promised_stream_id", "Promised Stream"};
const Field kPingBytes{kHttp2, "http2.ping", "Ping", Kind::kHex};
const Field kPongBytes{kHttp2, "http2.pong", "Pong", Kind::kHex};
const Field kLastStream{kHttp2, "http2.goaway.last_stream_id", "Last Stream"};
const Field kGoAwayError{kHttp2, "http2.goaway.error", "Error", Kind::kInteger, {.names = kErrors}};
const Field kDebugData{kHttp2, "http2.goaway.addata", "Additional Debug Data", Kind::kHex};
const Field kIncrement{kHttp2, "http2.window_update.window_size_increment",
                       "Window Size Increment"};
const Field kTime{kHttp2, "http2.time", "Time Since Request", Kind::kDuration};
const Field kRequestIn{kHttp2, "http2.request_in", "Request in Frame", Kind::kInteger, kHidden};

const Field kHeaderCount{kHttp2, "http2.header.count", "Headers"};
const Field kHeaderName{kHttp2, "http2.header.name", "Header", Kind::kString};
const Field kHeaderValue{kHttp2, "http2.header.value", "Value", Kind::kString};
const Field kFullUri{kHttp2, "http2.request.full_uri", "Full Request URI", Kind::kString};

// Each is labelled with its header's name.
const std::array<Field, 23> kKnownHeaders{{
    {kHttp2, "http2.headers.method", ":method", Kind::kString},
    {kHttp2, "http2.headers.scheme", ":scheme", Kind::kString},
    {kHttp2, "http2.headers.authority", ":authority", Kind::kString},
    {kHttp2, "http2.headers.path", ":path", Kind::kString},
    {kHttp2, "http2.headers.status", ":status"},
    {kHttp2, "http2.headers.accept", "accept", Kind::kString},
    {kHttp2, "http2.headers.accept_encoding", "accept-encoding", Kind::kString},
    {kHttp2, "http2.headers.age", "age"},
    {kHttp2, "http2.headers.authorization", "authorization", Kind::kString},
    {kHttp2, "http2.headers.cache_control", "cache-control", Kind::kString},
    {kHttp2, "http2.headers.content_encoding", "content-encoding", Kind::kString},
    {kHttp2, "http2.headers.content_length", "content-length"},
    {kHttp2, "http2.headers.content_type", "content-type", Kind::kString},
    {kHttp2, "http2.headers.cookie", "cookie", Kind::kString},
    {kHttp2, "http2.headers.date", "date", Kind::kString},
    {kHttp2, "http2.headers.etag", "etag", Kind::kString},
    {kHttp2, "http2.headers.last_modified", "last-modified", Kind::kString},
    {kHttp2, "http2.headers.location", "location", Kind::kString},
    {kHttp2, "http2.headers.referer", "referer", Kind::kString},
    {kHttp2, "http2.headers.retry_after", "retry-after", Kind::kString},
    {kHttp2, "http2.headers.server", "server", Kind::kString},
    {kHttp2, "http2.headers.set_cookie", "set-cookie", Kind::kString},
    {kHttp2, "http2.headers.user_agent", "user-agent", Kind::kString},
}};

// The headers that say what a request or reply is about.
struct PseudoHeaders {
  std::string_view method;
  std::string_view scheme;
  std::string_view authority;
  std::string_view path;
  std::string_view status;

  void learn(std::string_view name, std::string_view value) {
    if (name == ":method") method = value;
    if (name == ":scheme") scheme = value;
    if (name == ":authority") authority = value;
    if (name == ":path") path = value;
    if (name == ":status") status = value;
  }
};

void addKnownHeader(Packet& packet, std::string_view name, std::string_view value, Range block) {
  for (const Field& field : kKnownHeaders) {
    if (!packet.wants(field) || field.label != name) continue;
    int64_t number = 0;
    if (field.kind == Kind::kString) {
      packet.addText(field, value, block);
    } else if (std::from_chars(value.begin(), value.end(), number).ec == std::errc{}) {
      packet.addNumber(field, number, block);
    }
  }
}

void decodeHeaders(Packet& packet, Range block, NoteReader& notes, Text* info) {
  PseudoHeaders pseudo;
  int64_t count = 0;
  for (NoteReader ahead = notes; ahead.more(); ++count) {
    const std::string_view name = asText(ahead.getBytes());
    pseudo.learn(name, asText(ahead.getBytes()));
  }
  if (info != nullptr && !pseudo.status.empty())
    appendExcerpt(*info << ": ", asBytes(pseudo.status));
  if (info != nullptr && !pseudo.method.empty()) {
    appendExcerpt(*info << ": ", asBytes(pseudo.method));
    appendExcerpt(*info << " ", asBytes(pseudo.path.empty() ? "<unknown>" : pseudo.path));
  }
  packet.addNumber(kHeaderCount, count, block);
  while (notes.more()) {
    const Packet::Nested under_count(packet);
    const std::string_view name = asText(notes.getBytes());
    const std::string_view value = asText(notes.getBytes());
    packet.addText(kHeaderName, name.empty() ? "<unknown>" : name, block);
    const Packet::Nested under_name(packet);
    packet.addText(kHeaderValue, value, block);
    addKnownHeader(packet, name, value, block);
    grpc::decodeHeader(packet, name, value, info);
  }
  if (packet.wants(kFullUri) && !pseudo.scheme.empty() && !pseudo.authority.empty() &&
      !pseudo.path.empty()) {
    packet.addText(kFullUri,
                   (Text() << pseudo.scheme << "://" << pseudo.authority << pseudo.path).view());
  }
}

void decodeFlags(Packet& packet, const FrameHeader& frame) {
  const uint32_t type = frame.type.value;
  packet.add(kFlags, frame.flags);
  const Packet::Nested nested(packet);
  if (type == kHeaders) packet.add(kHasPriority, frame.flags.bits(kPrioritised));
  if (frame.mayBePadded()) packet.add(kIsPadded, frame.flags.bits(kPadded));
  if (frame.carriesHeaders()) packet.add(kEndsHeaders, frame.flags.bits(kEndHeaders));
  if (type == kData || type == kHeaders) packet.add(kEndsStream, frame.flags.bits(kEndStream));
  if (type == kSettings) packet.add(kAcksSettings, frame.flags.bits(kAck));
  if (type == kPing) packet.add(kAcksPing, frame.flags.bits(kAck));
}

void decodePriority(Packet& packet, Cursor& in) {
  const Number dependency = in.u32();
  packet.add(kExclusive, dependency.bits(~kStreamIdBits));
  packet.add(kDependency, dependency.bits(kStreamIdBits));
  packet.add(kWeight, in.u8());
}

void decodeSettings(Packet& packet, Cursor& in) {
  while (hasMore(in)) {
    const Number id = in.u16();
    packet.add(kSettingId, id);
    const Packet::Nested nested(packet);
    packet.add(id.value - 1 < kSettingValues.size() ? kSettingValues[id.value - 1] : kOtherSetting,
               in.u32());
  }
}

void decodeError(Packet& packet, const Field& field, Number error, Text* info) {
  packet.add(field, error);
  if (info != nullptr && error.present()) appendName(*info << ": ", kErrors, error.value);
}

void decodePayload(Packet& packet, const FrameHeader& frame, Cursor& in, NoteReader& notes,
                   Text* info) {
  switch (frame.type.value) {
    case kData: {
      const Cursor data = in.split(in.remaining());
      packet.add(kDataBytes, data.rest());
      return grpc::decodeMessages(packet, data, notes, info);
    }
    case kHeaders:
      if (frame.flags.has(kPrioritised)) decodePriority(packet, in);
      return decodeHeaders(packet, takeRest(in).range, notes, info);
    case kPushPromise:
      packet.add(kPromised, in.u32().bits(kStreamIdBits));
      return decodeHeaders(packet, takeRest(in).range, notes, info);
    case kContinuation:
      return decodeHeaders(packet, takeRest(in).range, notes, info);
    case kPriority:
      return decodePriority(packet, in);
    case kResetStream:
      return decodeError(packet, kResetError, in.u32(), info);
    case kSettings:
      return decodeSettings(packet, in);
    case kPing:
      return packet.add(frame.flags.has(kAck) ? kPongBytes : kPingBytes, in.take(8));
    case kGoAway:
      packet.add(kLastStream, in.u32().bits(kStreamIdBits));
      decodeError(packet, kGoAwayError, in.u32(), info);
      return packet.add(kDebugData, takeRest(in));
    case kWindowUpdate:
      return packet.add(kIncrement, in.u32().bits(kStreamIdBits));
    default:
      return;
  }
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kHttp2) && !grpc::wanted(packet)) return;
  Text* info = packet.summary();
  if (asText(in.rest().bytes) == kPreface) {
    packet.add(kMagic, takeRest(in));
    if (info != nullptr) *info << "Magic";
    return;
  }
  const FrameHeader frame(in);
  packet.add(kLength, frame.length);
  packet.add(kType, frame.type);
  decodeFlags(packet, frame);
  packet.add(kStream, frame.stream.bits(kStreamIdBits));
  if (info != nullptr)
    appendName(*info, kTypes, frame.type.value) << "[" << frame.streamId() << "]";
  const Number padding = frame.stripPadding(in);
  if (frame.mayBePadded()) packet.addNumber(kPadding, padding.value, padding.range);
  decodePayload(packet, frame, in, context.notes, info);
  if (!context.reply.matched()) return;
  packet.addNumber(kTime, context.reply.total_ns);
  packet.addNumber(kRequestIn, static_cast<int64_t>(context.reply.request_frame));
}

const StreamProtocol kOnTcp{kHttp2, {}, {recognises, openReader, decode}};

}  // namespace
}  // namespace nightjar::http2
