// Kafka: the headers of all requests and responses, and what Produce and Fetch requests ask for.
#include "protocols/application/requests.h"
#include "streams/stream_parts.h"

namespace nightjar {
namespace {

constexpr uint32_t kProduce = 0;
constexpr uint32_t kFetch = 1;
// With room for what later releases add.
constexpr uint32_t kHighestKey = 127;
constexpr uint32_t kHighestVersion = 31;
constexpr uint32_t kLongestMessage = 1U << 30;
// Of a request, up to its client id.
constexpr uint32_t kHeaderSize = 14;
constexpr uint32_t kNull = 0xffff;
constexpr size_t kMostRequests = 1024;

constexpr auto kApis = std::to_array<ValueName>({
    {0, "Produce"},
    {1, "Fetch"},
    {2, "Offsets"},
    {3, "Metadata"},
    {4, "LeaderAndIsr"},
    {5, "StopReplica"},
    {6, "UpdateMetadata"},
    {7, "ControlledShutdown"},
    {8, "OffsetCommit"},
    {9, "OffsetFetch"},
    {10, "FindCoordinator"},
    {11, "JoinGroup"},
    {12, "Heartbeat"},
    {13, "LeaveGroup"},
    {14, "SyncGroup"},
    {15, "DescribeGroups"},
    {16, "ListGroups"},
    {17, "SaslHandshake"},
    {18, "ApiVersions"},
    {19, "CreateTopics"},
    {20, "DeleteTopics"},
    {21, "DeleteRecords"},
    {22, "InitProducerId"},
    {23, "OffsetForLeaderEpoch"},
    {24, "AddPartitionsToTxn"},
    {25, "AddOffsetsToTxn"},
    {26, "EndTxn"},
    {27, "WriteTxnMarkers"},
    {28, "TxnOffsetCommit"},
    {29, "DescribeAcls"},
    {30, "CreateAcls"},
    {31, "DeleteAcls"},
    {32, "DescribeConfigs"},
    {33, "AlterConfigs"},
    {34, "AlterReplicaLogDirs"},
    {35, "DescribeLogDirs"},
    {36, "SaslAuthenticate"},
    {37, "CreatePartitions"},
    {38, "CreateDelegationToken"},
    {39, "RenewDelegationToken"},
    {40, "ExpireDelegationToken"},
    {41, "DescribeDelegationToken"},
    {42, "DeleteGroups"},
    {43, "ElectLeaders"},
    {44, "IncrementalAlterConfigs"},
    {45, "AlterPartitionReassignments"},
    {46, "ListPartitionReassignments"},
    {47, "OffsetDelete"},
    {48, "DescribeClientQuotas"},
    {49, "AlterClientQuotas"},
    {60, "DescribeCluster"},
    {61, "DescribeProducers"},
    {68, "ConsumerGroupHeartbeat"},
    {69, "ConsumerGroupDescribe"},
    {71, "GetTelemetrySubscriptions"},
    {72, "PushTelemetry"},
});

const Protocol kKafka{"kafka", "Kafka", "Kafka", Depth::kApplication};

const Field kLength{kKafka, "kafka.len", "Length"};
const Field kKey{
    kKafka, "kafka.api_key", "API Key", Kind::kInteger, {.names = kApis, .show = Show::kHeadline}};
const Field kVersion{kKafka, "kafka.api_version", "API Version"};
const Field kRequestKey{kKafka,
                        "kafka.request_key",
                        "Request API Key",
                        Kind::kInteger,
                        {.names = kApis, .show = Show::kHidden}};
const Field kRequestVersion{kKafka, "kafka.request.version", "Request API Version", Kind::kInteger,
                            kHidden};
const Field kResponseKey{kKafka,
                         "kafka.response_key",
                         "Response API Key",
                         Kind::kInteger,
                         {.names = kApis, .show = Show::kHidden}};
const Field kResponseVersion{kKafka, "kafka.response.version", "Response API Version"};
const Field kCorrelation{kKafka, "kafka.correlation_id", "Correlation ID"};
const Field kClient{kKafka, "kafka.client_id", "Client ID", Kind::kString};
const Field kRequestFrame{kKafka, "kafka.request_frame", "Request Frame"};
const Field kAcks{kKafka, "kafka.required_acks", "Required Acks"};
const Field kMaxWait{kKafka, "kafka.max_wait_time", "Max Wait Time"};
const Field kMinBytes{kKafka, "kafka.min_bytes", "Min Bytes"};
const Field kTopic{kKafka, "kafka.topic_name", "Topic Name", Kind::kString};
const Field kPartition{kKafka, "kafka.partition_id", "Partition ID"};

struct RequestHeader {
  explicit RequestHeader(Cursor& in)
      : length(in.u32()),
        key(in.u16()),
        version(in.u16()),
        correlation(in.u32()),
        client_length(in.u16()) {
    if (client_length.value != kNull) client = takeCaptured(in, client_length.value);
  }

  bool plausible() const {
    const uint32_t least =
        kHeaderSize - 4 + (client_length.value == kNull ? 0 : client_length.value);
    return client_length.present() && length.value >= least && length.value < kLongestMessage &&
           key.value <= kHighestKey && version.value <= kHighestVersion;
  }

  Number length;
  Number key;
  Number version;
  Number correlation;
  Number client_length;
  Slice client;
};

// The body of a Produce or Fetch request. From some version on it is "flexible": lengths are
// varints, and each structure ends in tagged fields.
class Body {
 public:
  Body(Cursor& in, const RequestHeader& header)
      : in_(in), flexible_(header.version.value >= (header.key.value == kProduce ? 9U : 12U)) {
    skipTags();
  }

  // Of an array or of bytes. A null has none.
  uint32_t count() {
    return flexible_ ? compactLength()
                     : static_cast<uint32_t>(std::max(static_cast<int32_t>(in_.u32().value), 0));
  }

  Slice string() {
    const uint32_t length = flexible_ ? compactLength() : in_.u16().value;
    return in_.take(!flexible_ && length == kNull ? 0 : length);
  }

  void skipTags() {
    for (uint32_t left = flexible_ ? varint() : 0; left > 0 && in_.ok(); --left) {
      varint();
      in_.skip(varint());
    }
  }

 private:
  uint32_t compactLength() { return std::max(varint(), 1U) - 1; }

  uint32_t varint() {
    uint32_t value = 0;
    for (uint32_t shift = 0; shift < 32; shift += 7) {
      const Number byte = in_.u8();
      value |= (byte.value & 0x7f) << shift;
      if (!byte.has(0x80)) break;
    }
    return value;
  }

  Cursor& in_;
  bool flexible_;
};

Number takeAcks(const RequestHeader& header, Body& body, Cursor& in) {
  if (header.version.value >= 3) body.string();
  return in.u16();
}

// The note of a response that has a request.
struct Api {
  uint8_t key;
  uint8_t version;
};

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    Cursor in(ahead);
    if (side == Side::kClient) {
      const RequestHeader header(in);
      if (header.plausible()) return Cut::end(4 + header.length.value);
      return ahead.size() < kHeaderSize ? Cut::undecided() : Cut::foreign();
    }
    const uint32_t length = in.u32().value;
    const uint32_t correlation = in.u32().value;
    if (!in.ok()) return Cut::undecided();
    if (length < 4 || length >= kLongestMessage) return Cut::foreign();
    const bool plausible = in_step_ || 4 + length == ahead.size() || requests_.owesGivenUp() ||
                           placeOf(correlation) < requests_.all().size();
    return plausible ? Cut::end(4 + length) : Cut::foreign();
  }

  void read(Message& message) override {
    Cursor in = message.cursor();
    if (message.side == Side::kClient) return readRequest(message, in);
    in_step_ = true;
    in.skip(4);
    const size_t place = placeOf(in.u32().value);
    if (place == requests_.all().size()) {
      if (requests_.owesGivenUp()) requests_.popGivenUp();
      return;
    }
    requests_.forgetGivenUp();
    const Request& request = requests_.all()[place];
    message.notes().put(request.api);
    message.replyTo(request.asked);
    // Responses keep the order of their requests, so the ones before will get none.
    requests_.pop(place + 1);
  }

  void lose(Side side) override { in_step_ = in_step_ && side != Side::kServer; }
  size_t memory() const override { return requests_.memory(); }

 private:
  struct Request {
    Moment asked;
    uint32_t correlation;
    Api api;
  };

  void readRequest(const Message& message, Cursor& in) {
    const RequestHeader header(in);
    if (header.key.value == kProduce) {
      Body body(in, header);
      if (const Number acks = takeAcks(header, body, in); acks.present() && acks.value == 0) return;
    }
    requests_.push(
        {message.last,
         header.correlation.value,
         {static_cast<uint8_t>(header.key.value), static_cast<uint8_t>(header.version.value)}});
  }

  size_t placeOf(uint32_t correlation) {
    const std::span<Request> all = requests_.all();
    return std::find_if(
               all.begin(), all.end(),
               [&](const Request& request) { return request.correlation == correlation; }) -
           all.begin();
  }

  Backlog<Request, kMostRequests> requests_;
  // Of the server's side. A request's header is check enough.
  bool in_step_ = false;
};

void decodeTopics(Packet& packet, const RequestHeader& header, Body& body, Cursor& in, Text* info) {
  constexpr uint32_t kFirstWithIds = 13;
  const uint32_t version = header.version.value;
  if (version >= kFirstWithIds) return;
  // Offsets, epochs and a limit.
  const uint32_t fetch_size =
      12 + (version >= 5 ? 8 : 0) + (version >= 9 ? 4 : 0) + (version >= 12 ? 4 : 0);
  const uint32_t count = body.count();
  for (uint32_t topic = 0; topic < count && in.ok(); ++topic) {
    const Slice name = body.string();
    packet.add(kTopic, name);
    if (info != nullptr && topic == 0 && in.ok())
      appendExcerpt(*info << " (Topic=", name.bytes) << (count > 1 ? ", …)" : ")");
    const Packet::Nested nested(packet);
    for (uint32_t left = body.count(); left > 0 && in.ok(); --left) {
      addSigned(packet, kPartition, in.u32());
      in.skip(header.key.value == kProduce ? body.count() : fetch_size);
      body.skipTags();
    }
    body.skipTags();
  }
}

void describe(Text* info, uint32_t key, uint32_t version, std::string_view kind) {
  if (info != nullptr) appendName(*info << "Kafka ", kApis, key) << " v" << version << " " << kind;
}

void decodeRequest(Packet& packet, Cursor& in, Text* info) {
  const RequestHeader header(in);
  const uint32_t version = header.version.value;
  packet.add(kLength, header.length);
  packet.add(kRequestKey, header.key);
  packet.add(kKey, header.key);
  packet.add(kRequestVersion, header.version);
  packet.add(kVersion, header.version);
  addSigned(packet, kCorrelation, header.correlation);
  packet.add(kClient, header.client);
  describe(info, header.key.value, version, "Request");
  if (header.key.value != kProduce && header.key.value != kFetch) return;
  Body body(in, header);
  if (header.key.value == kProduce) {
    addSigned(packet, kAcks, takeAcks(header, body, in));
    in.skip(4);
  } else {
    in.skip(version < 15 ? 4 : 0);
    addSigned(packet, kMaxWait, in.u32());
    addSigned(packet, kMinBytes, in.u32());
    in.skip((version >= 3 ? 4 : 0) + (version >= 4 ? 1 : 0) + (version >= 7 ? 8 : 0));
  }
  decodeTopics(packet, header, body, in, info);
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kKafka)) return;
  Text* info = packet.summary();
  if (context.side == Side::kClient) return decodeRequest(packet, in, info);
  packet.add(kLength, in.u32());
  addSigned(packet, kCorrelation, in.u32());
  if (!context.notes.more()) {
    if (info != nullptr) *info << "Kafka Response (Request Missing)";
    return;
  }
  const auto api = context.notes.get<Api>();
  packet.addNumber(kRequestFrame, static_cast<int64_t>(context.reply.request_frame));
  packet.addNumber(kResponseKey, api.key);
  packet.addNumber(kKey, api.key);
  packet.addNumber(kResponseVersion, api.version);
  describe(info, api.key, api.version, "Response");
}

Sender recognises(Bytes start) {
  Cursor in(start);
  const RequestHeader header(in);
  const bool named = header.client.bytes.size() >= 2 && allPrintable(header.client.bytes);
  if (!in.ok() || !header.plausible() || !named) return Sender::kNobody;
  const size_t size = size_t{4} + header.length.value;
  if (size + kHeaderSize > start.size()) return Sender::kClient;
  Cursor next(start.subspan(size));
  return RequestHeader(next).plausible() ? Sender::kClient : Sender::kNobody;
}

const StreamProtocol kOnTcp{kKafka, {9092}, {recognises, openReader<Reader>, decode}};

}  // namespace
}  // namespace nightjar
