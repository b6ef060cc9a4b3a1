// IGMP, versions 1 to 3 (RFC 1112, 2236, 3376).
#include "protocols/datagram_parts.h"
#include "protocols/network/multicast.h"

namespace nightjar {
namespace {

enum Type : uint32_t {
  kQuery = 0x11,
  kReport1 = 0x12,
  kReport2 = 0x16,
  kLeave = 0x17,
  kReport3 = 0x22
};

constexpr uint32_t kShortestQuery3 = 12;

constexpr auto kTypes = std::to_array<ValueName>({{kQuery, "Membership Query"},
                                                  {kReport1, "Membership Report"},
                                                  {0x13, "DVMRP Protocol"},
                                                  {kReport2, "Membership Report"},
                                                  {kLeave, "Leave Group"},
                                                  {0x1e, "Traceroute Response"},
                                                  {0x1f, "Traceroute Query or Request"},
                                                  {kReport3, "Membership Report"}});
constexpr auto kRecordTypes = std::to_array<ValueName>({{1, "Mode Is Include"},
                                                        {2, "Mode Is Exclude"},
                                                        {3, "Change To Include Mode"},
                                                        {4, "Change To Exclude Mode"},
                                                        {5, "Allow New Sources"},
                                                        {6, "Block Old Sources"}});
constexpr std::array<std::string_view, 4> kVersionNames{"IGMP", "IGMPv1", "IGMPv2", "IGMPv3"};

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kIgmp{"igmp", "Internet Group Management Protocol", "IGMP", Depth::kHeaders, decode};
const Registration kByNumber{kIgmp, Table::kIpProtocol, {2}};

const Field kVersion{kIgmp, "igmp.version", "Version"};
const Field kType{kIgmp,
                  "igmp.type",
                  "Type",
                  Kind::kInteger,
                  {.hex_digits = 2, .names = kTypes, .show = Show::kHeadline}};
const Field kMaxResponse{kIgmp, "igmp.max_resp", "Max Response Time (0.1 s)"};
const Field kChecksum{kIgmp, "igmp.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kChecksumStatus{kIgmp, "igmp.checksum.status", "Checksum Status", Kind::kInteger,
                            kChecksumStatusTraits};
const Field kSuppress{kIgmp, "igmp.s", "Suppress Router Processing", Kind::kFlag};
const Field kRobustness{kIgmp, "igmp.qrv", "Robustness"};
const Field kInterval{kIgmp, "igmp.qqic", "Query Interval Code"};
const GroupRecordFields kRecords{
    {kIgmp, "igmp.num_grp_recs", "Group Records"},
    {kIgmp, "igmp.record_type", "Record Type", Kind::kInteger, {.names = kRecordTypes}},
    {kIgmp, "igmp.num_src", "Sources"},
    {kIgmp, "igmp.maddr", "Multicast Address", Kind::kIpv4},
    {kIgmp, "igmp.saddr", "Source Address", Kind::kIpv4}};

// 0 for a message of another protocol that shares the number.
uint32_t versionOf(uint32_t type, uint32_t max_response, uint32_t size) {
  if (type == kQuery) return size >= kShortestQuery3 ? 3 : max_response != 0 ? 2 : 1;
  if (type == kReport2 || type == kLeave) return 2;
  return type == kReport1 ? 1 : type == kReport3 ? 3 : 0;
}

// From 128, version 3 writes the time as a floating-point number.
uint32_t tenthsOf(uint32_t code) {
  return code < 0x80 ? code : ((code & 0x0f) | 0x10) << ((code >> 4 & 7) + 3);
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Cursor whole = in;
  const Number type = in.u8();
  const Number code = in.u8();
  if (!in.ok()) return nullptr;
  const uint32_t version = versionOf(type.value, code.value, whole.remaining());
  packet.showProtocolAs(kVersionNames[version]);
  if (version != 0) packet.addNumber(kVersion, version);
  packet.add(kType, type);
  Text* info = packet.summary();
  if (info != nullptr) appendName(*info, kTypes, type.value);
  if (version == 0) return nullptr;
  if (version > 1 && type.value != kReport3)
    packet.add(kMaxResponse, version == 3 ? code.as(tenthsOf(code.value)) : code);
  addChecksum(packet, kChecksum, kChecksumStatus, in.u16(), whole);
  if (type.value == kReport3) {
    readGroupRecords(packet, in, kRecords, info);
    return nullptr;
  }
  const Slice group = in.take(4);
  packet.add(kRecords.group, group);
  if (info != nullptr && in.ok()) {
    if (allZero(group.bytes)) {
      *info << ", general";
    } else {
      (*info << (type.value == kQuery   ? ", specific for group "
                 : type.value == kLeave ? " "
                                        : " group "))
          .address(group.bytes);
    }
  }
  if (version == 3) {
    const Number flags = in.u8();
    packet.add(kSuppress, flags.bits(0x08));
    packet.add(kRobustness, flags.bits(0x07));
    packet.add(kInterval, in.u8());
    const Number count = in.u16();
    packet.add(kRecords.source_count, count);
    readAddressList(packet, in, kRecords.source, count.value);
  }
  return nullptr;
}

}  // namespace
}  // namespace nightjar
