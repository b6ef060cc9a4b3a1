// SCTP (RFC 9260): the common header and the chunks, whose user data is not joined or decoded.
#include "history/tracker.h"
#include "protocols/datagram_parts.h"

namespace nightjar {
namespace {

enum Chunk : uint32_t {
  kDataChunk = 0,
  kInit = 1,
  kInitAck = 2,
  kSack = 3,
  kHeartbeat = 4,
  kHeartbeatAck = 5,
  kAbort = 6,
  kShutdown = 7,
  kError = 9,
  kInterleavedData = 64,
};

enum Parameter : uint32_t { kIpv4Parameter = 5, kIpv6Parameter = 6 };

constexpr uint32_t kItemHeaderSize = 4;
constexpr uint32_t kMostSummarised = 16;

constexpr auto kChunks = std::to_array<ValueName>({{kDataChunk, "DATA"},
                                                   {kInit, "INIT"},
                                                   {kInitAck, "INIT_ACK"},
                                                   {kSack, "SACK"},
                                                   {kHeartbeat, "HEARTBEAT"},
                                                   {kHeartbeatAck, "HEARTBEAT_ACK"},
                                                   {kAbort, "ABORT"},
                                                   {kShutdown, "SHUTDOWN"},
                                                   {8, "SHUTDOWN_ACK"},
                                                   {kError, "ERROR"},
                                                   {10, "COOKIE_ECHO"},
                                                   {11, "COOKIE_ACK"},
                                                   {12, "ECNE"},
                                                   {13, "CWR"},
                                                   {14, "SHUTDOWN_COMPLETE"},
                                                   {15, "AUTH"},
                                                   {16, "NR_SACK"},
                                                   {kInterleavedData, "I_DATA"},
                                                   {128, "ASCONF_ACK"},
                                                   {130, "RE_CONFIG"},
                                                   {132, "PAD"},
                                                   {192, "FORWARD_TSN"},
                                                   {193, "ASCONF"},
                                                   {194, "I_FORWARD_TSN"}});
constexpr auto kParameters = std::to_array<ValueName>({{1, "Heartbeat info"},
                                                       {kIpv4Parameter, "IPv4 address"},
                                                       {kIpv6Parameter, "IPv6 address"},
                                                       {7, "State cookie"},
                                                       {12, "Supported address types"},
                                                       {0x8000, "ECN"},
                                                       {0x8008, "Supported Extensions"},
                                                       {0xc000, "Forward TSN supported"}});
constexpr auto kCauses = std::to_array<ValueName>({{1, "Invalid stream identifier"},
                                                   {2, "Missing mandatory parameter"},
                                                   {3, "Stale cookie error"},
                                                   {4, "Out of resource"},
                                                   {5, "Unresolvable address"},
                                                   {6, "Unrecognized chunk type"},
                                                   {7, "Invalid mandatory parameter"},
                                                   {8, "Unrecognized parameters"},
                                                   {9, "No user data"},
                                                   {12, "User initiated ABORT"},
                                                   {13, "Protocol violation"}});

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kSctp{"sctp", "Stream Control Transmission Protocol", "SCTP", Depth::kHeaders,
                     decode};
const Registration kByNumber{kSctp, Table::kIpProtocol, {132}};
const Registration kByPort{kSctp, Table::kUdpPort, {9899}};
const Registration kByLink{kSctp, Table::kLinkType, {248}};

const Field kSourcePort{kSctp, "sctp.srcport", "Source Port", Kind::kInteger, kHeadline};
const Field kDestinationPort{kSctp, "sctp.dstport", "Destination Port", Kind::kInteger, kHeadline};
const Field kPort{kSctp, "sctp.port", "Source or Destination Port", Kind::kInteger, kHidden};
const Field kTag{kSctp, "sctp.verification_tag", "Verification Tag", Kind::kInteger, kHex8};
const Field kChecksum{kSctp, "sctp.checksum", "Checksum", Kind::kInteger, kHex8};
const Field kChunkType{kSctp, "sctp.chunk_type", "Chunk", Kind::kInteger, {.names = kChunks}};
const Field kChunkFlags{kSctp, "sctp.chunk_flags", "Flags", Kind::kInteger, kHex2};
const Field kChunkLength{kSctp, "sctp.chunk_length", "Length"};

const Field kUnordered{kSctp, "sctp.data_u_bit", "Unordered", Kind::kFlag};
const Field kBeginning{kSctp, "sctp.data_b_bit", "First Segment", Kind::kFlag};
const Field kEnding{kSctp, "sctp.data_e_bit", "Last Segment", Kind::kFlag};
const Field kTsn{kSctp, "sctp.data_tsn", "TSN (Relative)", Kind::kInteger, kFromHistory};
const Field kRawTsn{kSctp, "sctp.data_tsn_raw", "TSN"};
const Field kStream{kSctp, "sctp.data_sid", "Stream Identifier", Kind::kInteger, kHex4};
const Field kStreamSequence{kSctp, "sctp.data_ssn", "Stream Sequence Number"};
const Field kMessageId{kSctp, "sctp.data_mid", "Message Identifier"};
const Field kFragment{kSctp, "sctp.data_fsn", "Fragment Sequence Number"};
const Field kPayloadProtocol{kSctp, "sctp.data_payload_proto_id", "Payload Protocol"};

const Field kAck{kSctp, "sctp.sack_cumulative_tsn_ack", "Cumulative TSN Ack (Relative)",
                 Kind::kInteger, kFromHistory};
const Field kRawAck{kSctp, "sctp.sack_cumulative_tsn_ack_raw", "Cumulative TSN Ack"};
const Field kWindow{kSctp, "sctp.sack_a_rwnd", "Receiver Window"};
const Field kGapCount{kSctp, "sctp.sack_number_of_gap_blocks", "Gap Blocks"};
const Field kDuplicateCount{kSctp, "sctp.sack_number_of_duplicated_tsns", "Duplicate TSNs"};
const Field kGapStart{kSctp, "sctp.sack_gap_block_start", "Gap Block Start"};
const Field kGapEnd{kSctp, "sctp.sack_gap_block_end", "Gap Block End"};
const Field kDuplicate{kSctp, "sctp.sack_duplicate_tsn", "Duplicate TSN"};
const Field kShutdownAck{kSctp, "sctp.shutdown_cumulative_tsn_ack", "Cumulative TSN Ack"};

struct InitFields {
  Field tag;
  Field window;
  Field outbound;
  Field inbound;
  Field tsn;
};

const InitFields kInitFields{
    {kSctp, "sctp.init_initiate_tag", "Initiate Tag", Kind::kInteger, kHex8},
    {kSctp, "sctp.init_credit", "Receiver Window"},
    {kSctp, "sctp.init_nr_out_streams", "Outbound Streams"},
    {kSctp, "sctp.init_nr_in_streams", "Inbound Streams"},
    {kSctp, "sctp.init_initial_tsn", "Initial TSN"}};
const InitFields kInitAckFields{
    {kSctp, "sctp.initack_initiate_tag", "Initiate Tag", Kind::kInteger, kHex8},
    {kSctp, "sctp.initack_credit", "Receiver Window"},
    {kSctp, "sctp.initack_nr_out_streams", "Outbound Streams"},
    {kSctp, "sctp.initack_nr_in_streams", "Inbound Streams"},
    {kSctp, "sctp.initack_initial_tsn", "Initial TSN"}};
const Field kParameterType{kSctp,
                           "sctp.parameter_type",
                           "Parameter",
                           Kind::kInteger,
                           {.hex_digits = 4, .names = kParameters}};
const Field kIpv4{kSctp, "sctp.parameter_ipv4_address", "Address", Kind::kIpv4};
const Field kIpv6{kSctp, "sctp.parameter_ipv6_address", "Address", Kind::kIpv6};
const Field kCause{
    kSctp, "sctp.cause_code", "Cause", Kind::kInteger, {.hex_digits = 4, .names = kCauses}};

// Consumes the rest of a chunk, parameter or cause of this length, and its padding if it has any.
Cursor splitItem(Cursor& in, Number length) {
  if (length.value < kItemHeaderSize) in.reject();
  const Cursor value = in.split(length.value - kItemHeaderSize);
  in.skip(std::min((0 - length.value) % 4, in.remaining()));
  return value;
}

// Counts from an association's initial TSN, or else from the first data seen going that way.
// Absent for an acknowledgement of data that was not seen.
Number relative(Packet& packet, Number tsn, Chunk chunk) {
  if (!tsn.present() || packet.quoted()) return {};
  const std::optional<uint32_t> first =
      packet.recall([&](Tracker& tracker) -> std::optional<uint32_t> {
        const FlowKey key = chunk == kSack ? FlowKey(packet.destination(), packet.source())
                                           : FlowKey(packet.source(), packet.destination());
        SctpDirection* direction = tracker.sctp.find(key);
        if (direction == nullptr && chunk == kSack) return std::nullopt;
        if (direction == nullptr) (direction = &tracker.sctp.insert(key))->first_tsn = tsn.value;
        if (chunk == kInit) direction->first_tsn = tsn.value;
        return direction->first_tsn;
      });
  return first ? tsn.as(tsn.value - *first) : Number{};
}

void readItems(Packet& packet, Cursor& in, const Field& type_field) {
  while (in.ok() && in.remaining() >= kItemHeaderSize) {
    const Number type = in.u16();
    Cursor value = splitItem(in, in.u16());
    packet.add(type_field, type);
    if (&type_field != &kParameterType) continue;
    const Packet::Nested nested(packet);
    if (type.value == kIpv4Parameter) packet.add(kIpv4, value.take(4));
    if (type.value == kIpv6Parameter) packet.add(kIpv6, value.take(16));
  }
}

void readInit(Packet& packet, Cursor& in, const InitFields& fields) {
  packet.add(fields.tag, in.u32());
  packet.add(fields.window, in.u32());
  packet.add(fields.outbound, in.u16());
  packet.add(fields.inbound, in.u16());
  const Number tsn = in.u32();
  packet.add(fields.tsn, tsn);
  relative(packet, tsn, kInit);
  readItems(packet, in, kParameterType);
}

void readData(Packet& packet, Cursor& in, uint32_t type, Number flags, Text* info) {
  packet.add(kUnordered, flags.bits(0x04));
  packet.add(kBeginning, flags.bits(0x02));
  packet.add(kEnding, flags.bits(0x01));
  const Number raw = in.u32();
  const Number tsn = relative(packet, raw, kDataChunk);
  packet.add(kTsn, tsn);
  packet.add(kRawTsn, raw);
  packet.add(kStream, in.u16());
  if (type == kInterleavedData) {
    in.skip(2);
    packet.add(kMessageId, in.u32());
  } else {
    packet.add(kStreamSequence, in.u16());
  }
  packet.add(type == kInterleavedData && !flags.has(0x02) ? kFragment : kPayloadProtocol, in.u32());
  if (info != nullptr && in.ok()) *info << " (TSN=" << tsn.value << ")";
}

void readSack(Packet& packet, Cursor& in, Text* info) {
  const Number raw = in.u32();
  const Number ack = relative(packet, raw, kSack);
  const Number window = in.u32();
  const Number gaps = in.u16();
  const Number duplicates = in.u16();
  packet.add(kAck, ack);
  packet.add(kRawAck, raw);
  packet.add(kWindow, window);
  packet.add(kGapCount, gaps);
  packet.add(kDuplicateCount, duplicates);
  if (info != nullptr && in.ok())
    *info << " (Ack=" << (ack.present() ? ack : raw).value << ", Arwnd=" << window.value << ")";
  for (uint32_t i = 0; i < gaps.value && in.ok(); ++i) {
    packet.add(kGapStart, in.u16());
    packet.add(kGapEnd, in.u16());
  }
  for (uint32_t i = 0; i < duplicates.value && in.ok(); ++i) packet.add(kDuplicate, in.u32());
}

void readChunk(Packet& packet, Cursor& in, uint32_t type, Number flags, Text* info) {
  switch (type) {
    case kDataChunk:
    case kInterleavedData:
      return readData(packet, in, type, flags, info);
    case kInit:
    case kInitAck:
      return readInit(packet, in, type == kInit ? kInitFields : kInitAckFields);
    case kSack:
      return readSack(packet, in, info);
    case kHeartbeat:
    case kHeartbeatAck:
      return readItems(packet, in, kParameterType);
    case kAbort:
    case kError:
      return readItems(packet, in, kCause);
    case kShutdown:
      return packet.add(kShutdownAck, in.u32());
    default:
      return;
  }
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number source = in.u16();
  const Number destination = in.u16();
  packet.add(kSourcePort, source);
  packet.add(kDestinationPort, destination);
  packet.add(kPort, source);
  packet.add(kPort, destination);
  packet.add(kTag, in.u32());
  packet.add(kChecksum, in.u32());
  packet.setPorts(source.value, destination.value);
  Text* info = packet.summary();
  std::vector<Cursor> payloads;
  for (uint32_t count = 0; in.ok() && in.remaining() > 0; ++count) {
    const Number type = in.u8();
    const Number flags = in.u8();
    const Number length = in.u16();
    Cursor chunk = splitItem(in, length);
    if (type.present()) packet.addNumber(kChunkType, type.value, in.since(type.range.offset));
    const Packet::Nested nested(packet);
    packet.add(kChunkFlags, flags);
    packet.add(kChunkLength, length);
    if (!chunk.ok()) break;
    if (count == kMostSummarised && info != nullptr) *std::exchange(info, nullptr) << " …";
    if (info != nullptr) appendName(*info << (count > 0 ? " " : ""), kChunks, type.value);
    readChunk(packet, chunk, type.value, flags, info);
    const bool has_data = type.value == kDataChunk || type.value == kInterleavedData;
    if (packet.check(chunk) && has_data && chunk.captured() > 0 && packet.reaches(kData.depth))
      payloads.push_back(chunk);
  }
  for (Cursor& payload : payloads) {
    packet.enter(kData, payload);
    kData.decode(packet, payload);
  }
  return nullptr;
}

}  // namespace
}  // namespace nightjar
