// Cuts an MQTT connection into messages, and pairs the client's requests with their replies.
#include "protocols/application/mqtt.h"
#include "protocols/application/requests.h"
#include "streams/stream_parts.h"

namespace nightjar::mqtt {
namespace {

// Whether a message starts here, as far as `body` goes, for when nothing before says so.
bool isPlausible(const Header& header, Cursor body) {
  const uint32_t length = header.length.value;
  const uint32_t low_bits = header.flags.value & 0x0f;
  switch (header.type()) {
    case kPublish: {
      const uint32_t topic_length = body.u16().value;
      const Bytes topic = takeCaptured(body, topic_length).bytes;
      return header.qos() < 3 && topic_length + 2 <= length && topic_length < 1024 &&
             std::all_of(topic.begin(), topic.end(), [](uint8_t byte) { return byte >= ' '; });
    }
    case kSubscribe:
    case kUnsubscribe:
    case kPublishRelease:
      return header.qos() == 1 && length >= 2;
    case kPing:
    case kPingResponse:
      return low_bits == 0 && length == 0;
    case kConnect:
      return low_bits == 0 && length >= 10;
    default:
      return header.type() != 0 && low_bits == 0 && length < 256;
  }
}

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    // A header may yet go on, so the bytes must not seem to end here.
    Cursor in(ahead, UINT32_MAX);
    const Header header(in);
    if (!in.ok()) return in.malformed() ? Cut::foreign() : Cut::undecided();
    const bool plausible = in_step_[side] ? header.type() != 0 : isPlausible(header, in);
    return plausible ? Cut::end(in.position() + header.length.value) : Cut::foreign();
  }

  // Only what the client asks counts, so that reply times are the broker's.
  void read(Message& message) override {
    in_step_[message.side] = true;
    Cursor in = message.cursor();
    const Header header(in);
    const uint32_t type = header.type();
    if (type == kConnect || type == kPublish) takeString(in);
    if (type == kConnect) version_ = static_cast<uint8_t>(in.u8().value & kVersionBits);
    message.notes().put(version_);

    const bool numbered = type >= kPublish && type <= kUnsubscribeAck;
    const uint32_t id = numbered ? in.u16().value : 0;
    if (!in.ok() && numbered) return;
    if (message.side == Side::kServer) return requests_.answer(message, keyOf(type, id));
    if (type == kPublish) {
      if (header.qos() != 0 && !header.flags.has(kDuplicateBit))
        requests_.await(message, keyOf(kPublish + header.qos(), id));
    } else if (type == kConnect || type == kPublishRelease || type == kSubscribe ||
               type == kUnsubscribe || type == kPing) {
      requests_.await(message, keyOf(type + 1, id));
    }
  }

  void lose(Side side) override { in_step_[side] = false; }
  size_t memory() const override { return requests_.memory(); }

 private:
  static uint32_t keyOf(uint32_t reply_type, uint32_t id) { return reply_type << 16 | id; }

  KeyedRequests requests_;
  PerSide<bool> in_step_;
  uint8_t version_ = 0;
};

}  // namespace

Sender recognises(Bytes start) {
  Cursor in(start);
  const Header header(in);
  const bool fills = header.length.value == in.remaining();
  const std::string_view name = asText(takeString(in).bytes);
  if (header.flags.value == kConnect << 4 && (name == "MQTT" || name == "MQIsdp"))
    return Sender::kClient;
  const bool publishes = header.type() == kPublish && header.qos() < 3 && fills &&
                         name.size() >= 3 && allPrintable(asBytes(name));
  return publishes ? Sender::kEither : Sender::kNobody;
}

std::unique_ptr<StreamReader> openReader() { return std::make_unique<Reader>(); }

}  // namespace nightjar::mqtt
