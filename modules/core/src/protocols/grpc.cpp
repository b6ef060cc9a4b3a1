#include "protocols/grpc.h"

#include <charconv>

#include "decode/inflate.h"
#include "protocols/stream_parts.h"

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
const Field kStatus{kGrpc, "grpc.status", "gRPC Status", Kind::kInteger, {.names = kStatuses}};
const Field kStatusMessage{kGrpc, "grpc.status_message", "gRPC Status Message", Kind::kString};
const Field kTimeout{kGrpc, "grpc.timeout", "gRPC Timeout", Kind::kString};

struct MessageNote {
  uint32_t flags;
  uint32_t length;
  // From the start of the frame's data.
  uint32_t end;
};

void addMessage(Packet& packet, const Slice& message, bool compressed) {
  const auto plain = compressed ? inflated(message.bytes) : std::nullopt;
  if (!plain) return packet.add(kMessage, message);
  const Packet::Source source(packet, "Uncompressed message", *plain);
  packet.add(kMessage, Cursor(*plain).rest());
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

void Splitter::read(const Cursor& data, Notes& notes) {
  in_step_ = in_step_ || looksLikeMessages(data);
  const uint32_t size = data.remaining();
  const Bytes captured = data.rest().bytes;
  for (uint32_t position = 0; in_step_ && position < size;) {
    if (prefix_size_ < kPrefixSize) {
      if (position >= captured.size()) return lose();
      prefix_[prefix_size_++] = captured[position++];
      if (prefix_size_ < kPrefixSize) continue;
      missing_ = Cursor(Bytes(prefix_).subspan(1)).u32().value;
    }
    const uint32_t present = std::min(missing_, size - position);
    position += present;
    missing_ -= present;
    if (missing_ != 0) return;
    notes.put(MessageNote{prefix_[0], Cursor(Bytes(prefix_).subspan(1)).u32().value, position});
    prefix_size_ = 0;
  }
}

bool wanted(const Packet& packet) { return packet.wants(kGrpc) || packet.wants(kGrpc.field); }

void decodeMessages(Packet& packet, const Cursor& data, NoteReader& notes, Text* info) {
  if (info != nullptr && notes.more()) *info << " (GRPC)";
  while (notes.more()) {
    const auto note = notes.get<MessageNote>();
    Cursor in = data;
    in.limit(note.end);
    // One that began in an earlier frame has no place in this one.
    const bool inside = uint64_t{note.length} + kPrefixSize <= note.end;
    if (inside) in.skip(note.end - note.length - kPrefixSize);
    packet.enter(kGrpc, in);
    packet.addNumber(kCompressed, note.flags & 1, inside ? in.u8().range : Range{});
    packet.addNumber(kLength, note.length, inside ? in.u32().range : Range{});
    if (inside && packet.wants(kMessage)) addMessage(packet, in.rest(), (note.flags & 1) != 0);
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
