// The fields of MQTT's messages.
#include "protocols/application/mqtt.h"

#include "streams/stream_parts.h"

namespace nightjar::mqtt {
namespace {

constexpr auto kTypes = std::to_array<ValueName>({{kConnect, "Connect Command"},
                                                  {kConnectAck, "Connect Ack"},
                                                  {kPublish, "Publish Message"},
                                                  {kPublishAck, "Publish Ack"},
                                                  {kPublishReceived, "Publish Received"},
                                                  {kPublishRelease, "Publish Release"},
                                                  {kPublishComplete, "Publish Complete"},
                                                  {kSubscribe, "Subscribe Request"},
                                                  {kSubscribeAck, "Subscribe Ack"},
                                                  {kUnsubscribe, "Unsubscribe Request"},
                                                  {kUnsubscribeAck, "Unsubscribe Ack"},
                                                  {kPing, "Ping Request"},
                                                  {kPingResponse, "Ping Response"},
                                                  {kDisconnect, "Disconnect Req"},
                                                  {kAuthenticate, "Authentication Exchange"}});
constexpr auto kVersions = std::to_array<ValueName>(
    {{kVersion31, "MQTT v3.1"}, {4, "MQTT v3.1.1"}, {kVersion5, "MQTT v5.0"}});
constexpr auto kReturnCodes =
    std::to_array<ValueName>({{0, "Connection Accepted"},
                              {1, "Connection Refused: unacceptable protocol version"},
                              {2, "Connection Refused: identifier rejected"},
                              {3, "Connection Refused: server unavailable"},
                              {4, "Connection Refused: bad user name or password"},
                              {5, "Connection Refused: not authorized"}});
constexpr auto kReasons = std::to_array<ValueName>({{16, "No matching subscribers"},
                                                    {17, "No subscription existed"},
                                                    {128, "Unspecified error"},
                                                    {129, "Malformed Packet"},
                                                    {130, "Protocol Error"},
                                                    {131, "Implementation specific error"},
                                                    {132, "Unsupported Protocol Version"},
                                                    {133, "Client Identifier not valid"},
                                                    {134, "Bad User Name or Password"},
                                                    {135, "Not authorized"},
                                                    {136, "Server unavailable"},
                                                    {137, "Server busy"},
                                                    {138, "Banned"},
                                                    {139, "Server shutting down"},
                                                    {141, "Keep Alive timeout"},
                                                    {142, "Session taken over"},
                                                    {143, "Topic Filter invalid"},
                                                    {144, "Topic Name invalid"},
                                                    {147, "Receive Maximum exceeded"},
                                                    {149, "Packet too large"},
                                                    {150, "Message rate too high"},
                                                    {151, "Quota exceeded"},
                                                    {159, "Connection rate exceeded"}});
constexpr auto kProperties = std::to_array<ValueName>({{0x01, "Payload Format Indicator"},
                                                       {0x02, "Publication Expiry Interval"},
                                                       {0x03, "Content Type"},
                                                       {0x08, "Response Topic"},
                                                       {0x09, "Correlation Data"},
                                                       {0x0b, "Subscription Identifier"},
                                                       {0x11, "Session Expiry Interval"},
                                                       {0x12, "Assigned Client Identifier"},
                                                       {0x13, "Server Keep Alive"},
                                                       {0x15, "Authentication Method"},
                                                       {0x16, "Authentication Data"},
                                                       {0x17, "Request Problem Information"},
                                                       {0x18, "Will Delay Interval"},
                                                       {0x19, "Request Response Information"},
                                                       {0x1a, "Response Information"},
                                                       {0x1c, "Server Reference"},
                                                       {0x1f, "Reason String"},
                                                       {0x21, "Receive Maximum"},
                                                       {0x22, "Topic Alias Maximum"},
                                                       {0x23, "Topic Alias"},
                                                       {0x24, "Maximum QoS"},
                                                       {0x25, "Retain Available"},
                                                       {0x26, "User Property"},
                                                       {0x27, "Maximum Packet Size"},
                                                       {0x28, "Wildcard Subscription Available"},
                                                       {0x29, "Subscription Identifier Available"},
                                                       {0x2a, "Shared Subscription Available"}});
constexpr Traits kReasonTraits{.names = kReasons};

const Protocol kMqtt{"mqtt", "MQ Telemetry Transport Protocol", "MQTT", Depth::kApplication};

const Field kFlags{kMqtt, "mqtt.hdrflags", "Header Flags", Kind::kInteger, kHex2};
const Field kType{kMqtt,
                  "mqtt.msgtype",
                  "Message Type",
                  Kind::kInteger,
                  {.names = kTypes, .show = Show::kHeadline}};
const Field kDuplicate{kMqtt, "mqtt.dupflag", "DUP Flag", Kind::kFlag};
const Field kQos{kMqtt, "mqtt.qos", "QoS Level"};
const Field kRetain{kMqtt, "mqtt.retain", "Retain", Kind::kFlag};
const Field kLength{kMqtt, "mqtt.len", "Message Length"};
const Field kProtocolName{kMqtt, "mqtt.protoname", "Protocol Name", Kind::kString};
const Field kVersion{kMqtt, "mqtt.ver", "Version", Kind::kInteger, {.names = kVersions}};
const Field kConnectFlags{kMqtt, "mqtt.conflags", "Connect Flags", Kind::kInteger, kHex2};
const Field kCleanSession{kMqtt, "mqtt.conflag.cleansess", "Clean Session", Kind::kFlag};
const Field kKeepAlive{kMqtt, "mqtt.kalive", "Keep Alive"};
const Field kClientId{kMqtt, "mqtt.clientid", "Client ID", Kind::kString};
const Field kWillTopic{kMqtt, "mqtt.willtopic", "Will Topic", Kind::kString};
const Field kWillMessage{kMqtt, "mqtt.willmsg", "Will Message", Kind::kHex};
const Field kUser{kMqtt, "mqtt.username", "User Name", Kind::kString};
const Field kSessionPresent{kMqtt, "mqtt.conack.flags.sp", "Session Present", Kind::kFlag};
const Field kReturnCode{
    kMqtt, "mqtt.conack.val", "Return Code", Kind::kInteger, {.names = kReturnCodes}};
const Field kMessageId{kMqtt, "mqtt.msgid", "Message Identifier"};
const Field kTopicLength{kMqtt, "mqtt.topic_len", "Topic Length"};
const Field kTopic{kMqtt, "mqtt.topic", "Topic", Kind::kString};
const Field kMessage{kMqtt, "mqtt.msg", "Message", Kind::kHex};
const Field kRequestedQos{kMqtt, "mqtt.sub.qos", "Requested QoS"};
const Field kOptions{kMqtt, "mqtt.subscription_options", "Subscription Options", Kind::kInteger,
                     kHex2};
const Field kGrantedQos{kMqtt, "mqtt.suback.qos", "Granted QoS"};
const Field kConnectReason{kMqtt, "mqtt.connack.reason_code", "Reason Code", Kind::kInteger,
                           kReasonTraits};
// In the order of their types.
const std::array<Field, 4> kPublishReasons{{
    {kMqtt, "mqtt.puback.reason_code", "Reason Code", Kind::kInteger, kReasonTraits},
    {kMqtt, "mqtt.pubrec.reason_code", "Reason Code", Kind::kInteger, kReasonTraits},
    {kMqtt, "mqtt.pubrel.reason_code", "Reason Code", Kind::kInteger, kReasonTraits},
    {kMqtt, "mqtt.pubcomp.reason_code", "Reason Code", Kind::kInteger, kReasonTraits},
}};
const Field kSubscribeReason{kMqtt, "mqtt.suback.reason_code", "Reason Code", Kind::kInteger,
                             kReasonTraits};
const Field kUnsubscribeReason{kMqtt, "mqtt.unsuback.reason_code", "Reason Code", Kind::kInteger,
                               kReasonTraits};
const Field kDisconnectReason{kMqtt, "mqtt.disconnect.reason_code", "Reason Code", Kind::kInteger,
                              kReasonTraits};
const Field kAuthenticateReason{kMqtt, "mqtt.auth.reason_code", "Reason Code", Kind::kInteger,
                                kReasonTraits};
const Field kProperty{
    kMqtt, "mqtt.property_id", "Property", Kind::kInteger, {.hex_digits = 2, .names = kProperties}};
const Field kPropertyNumber{kMqtt, "mqtt.prop_number", "Value"};
const Field kPropertyString{kMqtt, "mqtt.prop_string", "Value", Kind::kString};
const Field kPropertyKey{kMqtt, "mqtt.prop_key", "Key", Kind::kString};
const Field kPropertyValue{kMqtt, "mqtt.prop_value", "Value", Kind::kString};
const Field kContentType{kMqtt, "mqtt.property.content_type", "Content Type", Kind::kString};
const Field kTopicAlias{kMqtt, "mqtt.property.topic_alias", "Topic Alias"};
const Field kMaximumQos{kMqtt, "mqtt.property.max_qos", "Maximum QoS"};

class MessageDecoder {
 public:
  MessageDecoder(Packet& packet, Cursor& in, uint8_t version)
      : packet_(packet), in_(in), info_(packet.summary()), version_(version) {}

  void decode() {
    const Header header(in_);
    fixedHeader(header);
    switch (header.type()) {
      case kConnect:
        return connect();
      case kConnectAck:
        if (const Number flags = in_.u8(); version_ != kVersion31) {
          packet_.add(kSessionPresent, flags.bits(1));
        }
        if (version_ != kVersion5) return packet_.add(kReturnCode, in_.u8());
        return reason(kConnectReason);
      case kPublish:
        return publish(header);
      case kPublishAck:
      case kPublishReceived:
      case kPublishRelease:
      case kPublishComplete:
        messageId();
        return reason(kPublishReasons[header.type() - kPublishAck]);
      case kSubscribe:
      case kUnsubscribe:
        return subscribe(header.type() == kSubscribe);
      case kSubscribeAck:
        return results(version_ == kVersion5 ? kSubscribeReason : kGrantedQos);
      case kUnsubscribeAck:
        return results(kUnsubscribeReason);
      case kDisconnect:
        return reason(kDisconnectReason);
      case kAuthenticate:
        return reason(kAuthenticateReason);
      default:
        return;
    }
  }

 private:
  void fixedHeader(const Header& header) {
    packet_.add(kFlags, header.flags);
    {
      const Packet::Nested nested(packet_);
      packet_.add(kType, header.flags.bits(0xf0));
      const bool publishes = header.type() == kPublish;
      if (publishes || (version_ == kVersion31 && header.qos() != 0)) {
        packet_.add(kDuplicate, header.flags.bits(kDuplicateBit));
        packet_.add(kQos, header.flags.bits(kQosBits));
      }
      if (publishes) packet_.add(kRetain, header.flags.bits(1));
    }
    packet_.add(kLength, header.length);
    if (info_ != nullptr) *info_ << nameOf(kTypes, header.type());
  }

  void connect() {
    constexpr uint32_t kHasWill = 0x04, kHasUser = 0x80;
    packet_.add(kProtocolName, takeString(in_));
    packet_.add(kVersion, in_.u8());
    const Number flags = in_.u8();
    packet_.add(kConnectFlags, flags);
    {
      const Packet::Nested nested(packet_);
      packet_.add(kCleanSession, flags.bits(0x02));
    }
    packet_.add(kKeepAlive, in_.u16());
    properties();
    addString(packet_, kClientId, takeString(in_), in_);
    if (flags.has(kHasWill)) {
      properties();
      packet_.add(kWillTopic, takeString(in_));
      packet_.add(kWillMessage, takeString(in_));
    }
    if (flags.has(kHasUser) && hasMore(in_)) packet_.add(kUser, takeString(in_));
  }

  void publish(const Header& header) {
    const Bytes name = topic();
    if (header.qos() != 0) messageId();
    mention(name);
    properties();
    packet_.add(kMessage, takeRest(in_));
  }

  void subscribe(bool with_options) {
    constexpr size_t kMostMentioned = 8;
    messageId();
    properties();
    for (size_t count = 0; hasMore(in_); ++count) {
      const Bytes name = topic();
      if (count < kMostMentioned) mention(name);
      const Packet::Nested nested(packet_);
      if (with_options) packet_.add(version_ == kVersion5 ? kOptions : kRequestedQos, in_.u8());
    }
  }

  void results(const Field& field) {
    messageId();
    properties();
    while (hasMore(in_)) packet_.add(field, in_.u8());
  }

  // Both parts may be left out.
  void reason(const Field& field) {
    if (hasMore(in_)) packet_.add(field, in_.u8());
    if (hasMore(in_)) properties();
  }

  void messageId() {
    const Number id = in_.u16();
    packet_.add(kMessageId, id);
    if (info_ != nullptr && id.present()) *info_ << " (id=" << id.value << ")";
  }

  Bytes topic() {
    const Number length = in_.u16();
    packet_.add(kTopicLength, length);
    const Slice name = in_.take(length.value);
    addString(packet_, kTopic, name, in_);
    return name.bytes;
  }

  void mention(Bytes topic_name) {
    if (info_ != nullptr && in_.ok()) appendExcerpt(*info_ << " [", topic_name) << "]";
  }

  void properties() {
    if (version_ != kVersion5) return;
    Cursor list = in_.split(takeVarint(in_).value);
    while (hasMore(list)) {
      const Number id = list.u8();
      packet_.add(kProperty, id);
      const Packet::Nested nested(packet_);
      property(id.value, list);
    }
    packet_.check(list);
  }

  void property(uint32_t id, Cursor& in) {
    const auto is_one_of = [id](std::string_view ids) {
      return ids.find(static_cast<char>(id)) != std::string_view::npos;
    };
    if (is_one_of("\x01\x17\x19\x25\x28\x29\x2a")) return packet_.add(kPropertyNumber, in.u8());
    if (is_one_of("\x13\x21\x22")) return packet_.add(kPropertyNumber, in.u16());
    if (is_one_of("\x02\x11\x18\x27")) return packet_.add(kPropertyNumber, in.u32());
    if (is_one_of("\x08\x09\x12\x15\x16\x1a\x1c\x1f"))
      return packet_.add(kPropertyString, takeString(in));
    switch (id) {
      case 0x03:
        return packet_.add(kContentType, takeString(in));
      case 0x0b:
        return packet_.add(kPropertyNumber, takeVarint(in));
      case 0x23:
        return packet_.add(kTopicAlias, in.u16());
      case 0x24:
        return packet_.add(kMaximumQos, in.u8());
      case 0x26:
        packet_.add(kPropertyKey, takeString(in));
        return packet_.add(kPropertyValue, takeString(in));
      default:
        return in.reject();
    }
  }

  Packet& packet_;
  Cursor& in_;
  Text* info_;
  uint8_t version_;
};

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (packet.wants(kMqtt)) MessageDecoder(packet, in, context.notes.get<uint8_t>()).decode();
}

const StreamProtocol kOnTcp{kMqtt, {1883}, {recognises, openReader, decode}};

}  // namespace
}  // namespace nightjar::mqtt
