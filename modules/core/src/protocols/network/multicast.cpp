#include "protocols/network/multicast.h"

namespace nightjar {
namespace {

enum RecordType : uint32_t { kInclude = 1, kChangeToInclude = 3, kBlockSources = 6 };

constexpr uint32_t kMostSummarised = 8;

uint32_t sizeOf(const Field& address) { return address.kind == Kind::kIpv4 ? 4 : 16; }

}  // namespace

void readGroupRecords(Packet& packet, Cursor& in, const GroupRecordFields& fields, Text* info) {
  in.skip(2);
  const Number count = in.u16();
  packet.add(fields.record_count, count);
  for (uint32_t i = 0; i < count.value && in.ok(); ++i) {
    const Number type = in.u8();
    const uint32_t extra_words = in.u8().value;
    const Number sources = in.u16();
    const Slice group = in.take(sizeOf(fields.group));
    packet.add(fields.group, group);
    const Packet::Nested nested(packet);
    packet.add(fields.type, type);
    packet.add(fields.source_count, sources);
    readAddressList(packet, in, fields.source, sources.value);
    in.skip(extra_words * 4);
    if (info == nullptr || !in.ok() || i >= kMostSummarised) continue;
    const bool leaves =
        sources.value == 0 && (type.value == kInclude || type.value == kChangeToInclude);
    *info << (leaves                        ? " / Leave group "
              : type.value == kBlockSources ? " / Block sources of group "
                                            : " / Join group ");
    info->address(group.bytes);
  }
}

void readAddressList(Packet& packet, Cursor& in, const Field& field, uint32_t count) {
  for (uint32_t i = 0; i < count && in.ok(); ++i) packet.add(field, in.take(sizeOf(field)));
}

}  // namespace nightjar
