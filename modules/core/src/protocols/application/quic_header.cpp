#include "protocols/application/quic_header.h"

namespace nightjar::quic {
namespace {

constexpr uint32_t kLongestId = 20;
constexpr size_t kShortestOpening = 1200;
// Earlier drafts had another header.
constexpr uint32_t kOldestDraft = 23;

bool isKnown(uint32_t version) {
  return version == kVersion1 || version == kVersion2 || draftOf(version) >= kOldestDraft;
}

}  // namespace

Varint readVarint(Cursor& in) {
  const uint32_t start = in.position();
  const Number first = in.u8();
  int64_t value = first.value & 0x3f;
  for (const uint8_t byte : in.take((1U << (first.value >> 6)) - 1).bytes)
    value = value << 8 | byte;
  return in.ok() ? Varint{value, in.since(start)} : Varint{};
}

uint32_t draftOf(uint32_t version) {
  constexpr uint32_t kMvfst = 0xfaceb002;
  if (version == kMvfst) return 27;
  return version >> 8 == 0xff0000 ? version & 0xff : 0;
}

LongHeader readLongHeader(Cursor& in) {
  LongHeader header{.first = in.u8(), .version = in.u32()};
  header.destination_size = in.u8();
  header.destination = in.take(header.destination_size.value);
  header.source_size = in.u8();
  header.source = in.take(header.source_size.value);
  if (header.version.present() && header.version.value == kNegotiation) header.type = kVersionList;
  if (!isKnown(header.version.value)) return header;

  const uint32_t bits = header.first.bits(0x30).value;
  header.type = static_cast<Type>(header.version.value == kVersion2 ? (bits + 3) % 4 : bits);
  if (std::max(header.destination_size.value, header.source_size.value) > kLongestId) in.reject();
  if (header.type == kInitial) {
    header.token_size = readVarint(in);
    header.token = in.take(header.token_size.size());
  }
  if (header.type != kRetry) header.length = readVarint(in);
  return header;
}

bool looksLikeQuic(Bytes datagram) {
  Cursor in(datagram);
  const LongHeader header = readLongHeader(in);
  if (!in.ok() || !header.first.has(kLongForm)) return false;
  if (header.type == kUnknownVersion) {
    // Versions of this pattern are reserved for provoking a negotiation.
    return (header.version.value & 0x0f0f0f0f) == 0x0a0a0a0a &&
           datagram.size() >= kShortestOpening && header.destination_size.value >= 8 &&
           header.destination_size.value <= kLongestId && header.source_size.value <= kLongestId;
  }
  if (header.type == kVersionList) {
    bool offers_known = false;
    while (in.remaining() >= 4) offers_known = isKnown(in.u32().value) || offers_known;
    return offers_known && in.remaining() == 0 &&
           header.destination_size.value + header.source_size.value >= 8;
  }
  // Each of the others ends in a tag of 16 bytes. The snap length may have cut the datagram.
  if (header.type == kRetry) return in.remaining() > 16;
  return header.length.value > 16 && header.length.value <= UINT16_MAX;
}

}  // namespace nightjar::quic
