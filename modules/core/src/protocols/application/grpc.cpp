#include "protocols/application/grpc.h"

#include <charconv>

#include "decode/inflate.h"
#include "protobuf/unnamed.h"
#include "protobuf/wire_fields.h"
#include "schema/binding.h"
#include "streams/stream_parts.h"

namespace nightjar::grpc {
namespace {

constexpr auto kStatuses = std::to_array<ValueName>({{0, "OK"},
                                                     {1, "CANCELLED"},
                                                     {2, "UNKNOWN"},
                                                     {3, "INVALID_ARGUMENT"},
                                                     {4, "DEADLINE_EXCEEDED"},
                                                     {5, "NOT_FOUND"},
                                                     {6, "ALREADY_EXISTS"},
                                                     {7, "PERMISSION_DENIED"},
                                                     {8, "RESOURCE_EXHAUSTED"},
                                                     {9, "FAILED_PRECONDITION"},
                                                     {10, "ABORTED"},
                                                     {11, "OUT_OF_RANGE"},
                                                     {12, "UNIMPLEMENTED"},
                                                     {13, "INTERNAL"},
                                                     {14, "UNAVAILABLE"},
                                                     {15, "DATA_LOSS"},
                                                     {16, "UNAUTHENTICATED"}});

const Protocol kGrpc{"grpc", "gRPC Message", "GRPC", Depth::kApplication};

const Field kCompressed{kGrpc, "grpc.compressed_flag", "Compressed Flag"};
const Field kLength{kGrpc, "grpc.message_length", "Message Length", Kind::kInteger, kHeadline};
const Field kMessage{kGrpc, "grpc.message_data", "Message Data", Kind::kHex};
const Field kNotUnpacked{kGrpc, "grpc.body_decompression_failed", "Message Could Not Be Unpacked",
                         Kind::kMarker};
const Field kMethod{kGrpc, "grpc.path", "Method", Kind::kString, kHeadline};
const Field kStatus{kGrpc, "grpc.status", "gRPC Status", Kind::kInteger, {.names = kStatuses}};
const Field kStatusMessage{kGrpc, "grpc.status_message", "gRPC Status Message", Kind::kString};
const Field kTimeout{kGrpc, "grpc.timeout", "gRPC Timeout", Kind::kString};

// The most that is kept of a message in several frames.
constexpr size_t kMostGathered = size_t{16} * 1024 * 1024;
constexpr uint8_t kCompressedFlag = 1;

// The call's path comes before the first of a frame.
struct MessageNote {
  uint32_t length;
  // From the start of the frame's data.
  uint32_t end;
  // 0 unless its bytes came in several frames.
  uint32_t assembly;
  uint8_t flags;
  bool from_caller;
  bool protobuf;
};

void decodeProtobuf(Packet& packet, Cursor message, const MessageNote& note, std::string_view path,
                    Text* info) {
  schema::Catalog& catalog = packet.options().catalog();
  const schema::Layer* layer = nullptr;
  if (const schema::Catalog::Method* method = catalog.method(path)) {
    layer = catalog.layer(note.from_caller ? method->request : method->reply);
  } else if (message.captured() != 0 && protobuf::isMessage(message.rest().bytes)) {
    layer = &protobuf::unnamedLayer(catalog);
  } else {
    return;
  }
  packet.enter(protobuf::kProtobuf, message);
  packet.showProtocolAs(kGrpc.abbreviation);
  if (!schema::wanted(packet, *layer)) return;
  constexpr size_t kLongestInfo = 1000;
  if (info != nullptr) info = info->size() < kLongestInfo ? &(*info << " ") : nullptr;
  schema::decodeMessage(packet, *layer, schema::kNoPrefix, message, info);
  packet.check(message);
}

bool wantsProtobuf(const Packet& packet) {
  return packet.wants(protobuf::kProtobuf) || packet.wants(protobuf::kProtobuf.field) ||
         schema::wantsFaults(packet);
}

void decodeBody(Packet& packet, const Cursor& body, const MessageNote& note, std::string_view path,
                Text* info) {
  const auto decodePlain = [&](const Cursor& plain) {
    packet.add(kMessage, plain.rest());
    // gRPC-Web has other flags, for its trailers.
    if (note.protobuf && note.flags <= kCompressedFlag && wantsProtobuf(packet)) {
      decodeProtobuf(packet, plain, note, path, info);
    }
  };
  if ((note.flags & kCompressedFlag) == 0) return decodePlain(body);
  if (!wantsAny(packet, kMessage, kNotUnpacked) && !wantsProtobuf(packet)) return;
  const auto plain = inflated(body.rest().bytes);
  if (!plain) {
    packet.add(kMessage, body.rest());
    return packet.mark(kNotUnpacked);
  }
  const bool whole = body.captured() == body.remaining() && plain->size() < kMostInflatedBytes;
  const Packet::Source source(packet, "Uncompressed message", *plain);
  decodePlain(Cursor(*plain, whole ? 0 : UINT32_MAX));
}

}  // namespace

bool looksLikeMessages(Cursor data) {
  while (data.u8().value <= 1) {
    const uint32_t length = data.u32().value;
    if (!data.ok()) return false;
    if (length == data.remaining()) return true;
    data.skip(length);
  }
  return false;
}

void Splitter::read(Message& frame, const Cursor& data, const Call& call, bool from_caller) {
  in_step_ = in_step_ || looksLikeMessages(data);
  const uint32_t size = data.remaining();
  const Bytes captured = data.rest().bytes;
  bool path_noted = false;
  for (uint32_t position = 0; in_step_ && position < size;) {
    if (prefix_size_ < kPrefixSize) {
      if (position >= captured.size()) return lose();
      prefix_[prefix_size_++] = captured[position++];
      if (prefix_size_ < kPrefixSize) continue;
      missing_ = length();
    }
    const uint32_t present = std::min(missing_, size - position);
    if (present != length()) gather(frame, data, position, position + present);
    position += present;
    missing_ -= present;
    if (missing_ != 0) return;
    const uint32_t assembly = present != length() ? frame.keep(std::move(gathered_->assembly)) : 0;
    if (!std::exchange(path_noted, true)) frame.notes().putBytes(asBytes(call.path));
    frame.notes().put(
        MessageNote{length(), position, assembly, prefix_[0], from_caller, call.protobuf});
    gathered_.reset();
    prefix_size_ = 0;
  }
}

void Splitter::gather(Message& frame, const Cursor& data, uint32_t from, uint32_t to) {
  if (!gathered_) gathered_ = std::make_unique<Gathered>(frame.budget());
  Assembly& assembly = gathered_->assembly;
  const bool unbroken = assembly.bytes.size() == length() - missing_;
  if (!unbroken || assembly.bytes.size() >= kMostGathered || !gathered_->share.canGrow()) return;
  assembly.append(frame.bytes, frame.pieces, data.position() + from,
                  data.position() + std::min(to, data.captured()));
  gathered_->share.set(assembly.memory());
}

bool wanted(const Packet& packet) {
  return packet.wants(kGrpc) || packet.wants(kGrpc.field) || wantsProtobuf(packet);
}

void decodeMessages(Packet& packet, const Cursor& data, NoteReader& notes, Text* info) {
  if (info != nullptr && notes.more()) *info << " (GRPC)";
  const std::string_view path = asText(notes.getBytes());
  while (notes.more()) {
    const auto note = notes.get<MessageNote>();
    Cursor in = data;
    in.limit(note.end);
    // What came in an earlier frame has no place in this one.
    const bool inside = uint64_t{note.length} + kPrefixSize <= note.end;
    in.skip(note.end - std::min(note.end, note.length) - (inside ? kPrefixSize : 0));
    packet.enter(kGrpc, in);
    if (!path.empty()) packet.addText(kMethod, path);
    packet.addNumber(kCompressed, note.flags & kCompressedFlag, inside ? in.u8().range : Range{});
    packet.addNumber(kLength, note.length, inside ? in.u32().range : Range{});
    if (const Assembly* assembly = packet.history().assembly(note.assembly)) {
      const Packet::Source source(packet, "Reassembled message", assembly->bytes);
      decodeBody(packet, Cursor(assembly->bytes, note.length), note, path, info);
    } else {
      decodeBody(packet, in, note, path, info);
    }
  }
}

void decodeHeader(Packet& packet, std::string_view name, std::string_view value, Text* info) {
  uint32_t status = 0;
  if (name == "grpc-status" &&
      std::from_chars(value.begin(), value.end(), status).ec == std::errc{}) {
    packet.addNumber(kStatus, status);
    if (info != nullptr) appendName(*info << " grpc-status=", kStatuses, status);
  } else if (name == "grpc-message" && !value.empty()) {
    packet.addText(kStatusMessage, value);
  } else if (name == "grpc-timeout") {
    packet.addText(kTimeout, value);
  }
}

}  // namespace nightjar::grpc
