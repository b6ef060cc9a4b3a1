// Follows an HTTP/2 connection: its header tables, and each stream's request and gRPC messages.
#include "protocols/application/grpc.h"
#include "protocols/application/hpack.h"
#include "protocols/application/http2.h"
#include "streams/stream_parts.h"

namespace nightjar::http2 {
namespace {

constexpr size_t kMostStreams = 4096;
constexpr size_t kLongestPath = 512;
// A byte can stand for a whole header, so a frame may unpack to twice its size and this much.
constexpr size_t kHeaderAllowance = size_t{64} * 1024;

// Whether a sender that follows the RFC would write this.
bool isUsual(const FrameHeader& frame) {
  constexpr uint32_t kLongest = 4 * 1024 * 1024;
  const uint32_t length = frame.length.value;
  const bool on_stream = frame.stream.value != 0;
  const auto only = [&](uint32_t flags) { return !frame.flags.has(~flags); };
  if (!frame.stream.present() || frame.stream.has(~kStreamIdBits) || length > kLongest)
    return false;
  switch (frame.type.value) {
    case kData:
      return on_stream && only(kEndStream | kPadded);
    case kHeaders:
      return on_stream && only(kEndStream | kEndHeaders | kPadded | kPrioritised);
    case kPriority:
      return on_stream && only(0) && length == 5;
    case kResetStream:
      return on_stream && only(0) && length == 4;
    case kSettings:
      return !on_stream && only(kAck) && length % 6 == 0;
    case kPushPromise:
      return on_stream && only(kEndHeaders | kPadded);
    case kPing:
      return !on_stream && only(kAck) && length == 8;
    case kGoAway:
      return !on_stream && only(0) && length >= 8;
    case kWindowUpdate:
      return only(0) && length == 4;
    case kContinuation:
      return on_stream && only(kEndHeaders);
    default:
      return false;
  }
}

// Consumes what comes before the header block in a payload.
void skipToBlock(const FrameHeader& frame, Cursor& payload) {
  frame.stripPadding(payload);
  if (frame.type.value == kHeaders && frame.flags.has(kPrioritised)) payload.skip(5);
  if (frame.type.value == kPushPromise) payload.skip(4);
}

enum class Content : uint8_t { kUnknown, kGrpc, kOther };

// What the headers in one frame say.
struct Findings {
  bool method = false;
  bool status = false;
  bool interim = false;
  bool incomplete = false;
  Content content = Content::kUnknown;
  grpc::Call call;

  void learn(const HeaderInflater::Header& header) {
    incomplete = incomplete || header.name.empty();
    method = method || header.name == ":method";
    if (header.name == ":path") {
      call.path = header.value.substr(0, kLongestPath);
    } else if (header.name == ":status") {
      status = true;
      interim = header.value.starts_with('1');
    } else if (header.name == "content-type") {
      const bool framed = header.value.starts_with("application/grpc") &&
                          !header.value.starts_with("application/grpc-web-text");
      content = framed ? Content::kGrpc : Content::kOther;
      const size_t plus = header.value.find('+');
      call.protobuf =
          plus == std::string_view::npos || header.value.substr(plus).starts_with("+proto");
    }
  }
};

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    if (mayStartWith(ahead, kPreface)) {
      return ahead.size() < kPreface.size() ? Cut::undecided() : Cut::end(kPreface.size());
    }
    Cursor in(ahead);
    const FrameHeader frame(in);
    if (!in.ok()) return Cut::undecided();
    return directions_[side].in_step || isUsual(frame) ? Cut::end(kHeaderSize + frame.length.value)
                                                       : Cut::foreign();
  }

  void read(Message& message) override {
    directions_[message.side].in_step = true;
    if (asText(message.bytes) == kPreface) {
      for (const Side side : {Side::kClient, Side::kServer})
        directions_[side].headers.startAfresh();
      return;
    }
    Cursor in = message.cursor();
    const FrameHeader frame(in);
    if (frame.carriesHeaders()) {
      readHeaders(message, frame, in);
    } else if (frame.type.value == kData) {
      readData(message, frame, in);
    } else if (frame.type.value == kResetStream) {
      const auto place = placeOf(frame.streamId());
      if (place != streams_.end() && place->id == frame.streamId()) streams_.erase(place);
    }
  }

  void lose(Side side) override {
    directions_[side].in_step = false;
    directions_[side].headers.lose();
    for (Stream& stream : streams_) stream.messages[side].lose();
  }

  size_t memory() const override {
    return streams_.capacity() * (sizeof(Stream) + longest_path_) +
           directions_[Side::kClient].headers.memory() +
           directions_[Side::kServer].headers.memory();
  }

 private:
  struct Direction {
    bool in_step = false;
    HeaderInflater headers;
  };

  struct Stream {
    uint32_t id = 0;
    Side asker = Side::kClient;
    bool awaits_reply = false;
    Content content = Content::kUnknown;
    // The request's last byte so far.
    Moment asked{};
    grpc::Call call{};
    PerSide<grpc::Splitter> messages{};
  };

  std::vector<Stream>::iterator placeOf(uint32_t id) {
    return std::partition_point(streams_.begin(), streams_.end(),
                                [&](const Stream& stream) { return stream.id < id; });
  }

  Stream& streamOf(uint32_t id) {
    auto place = placeOf(id);
    if (place != streams_.end() && place->id == id) return *place;
    if (streams_.size() == kMostStreams) {
      streams_.erase(streams_.begin(), streams_.begin() + kMostStreams / 4);
      place = placeOf(id);
    }
    return *streams_.insert(place, Stream{id});
  }

  // The stream is gone afterwards if the frame ends its reply.
  void advance(Stream& stream, const Message& message, const FrameHeader& frame) {
    if (message.side == stream.asker) {
      stream.asked = message.last;
    } else if (frame.flags.has(kEndStream)) {
      streams_.erase(placeOf(stream.id));
    }
  }

  Findings noteHeaders(Message& message, const FrameHeader& frame, Cursor& payload) {
    HeaderInflater& inflater = directions_[message.side].headers;
    if (frame.type.value != kContinuation) inflater.startBlock();
    skipToBlock(frame, payload);
    Bytes fragment = takeRest(payload).bytes;
    const size_t most = kHeaderAllowance + 2 * fragment.size();
    size_t size = 0;
    Findings findings;
    while (const auto header =
               inflater.next(fragment, payload.ok() && frame.flags.has(kEndHeaders))) {
      findings.learn(*header);
      size += header->name.size() + header->value.size() + 2 * sizeof(uint32_t);
      if (size > most) continue;
      message.notes().putBytes(asBytes(header->name));
      message.notes().putBytes(asBytes(header->value));
    }
    if (!payload.ok()) inflater.lose();
    findings.incomplete = findings.incomplete || !payload.ok() || !fragment.empty();
    return findings;
  }

  void readHeaders(Message& message, const FrameHeader& frame, Cursor& payload) {
    const Findings findings = noteHeaders(message, frame, payload);
    if (frame.type.value == kPushPromise) return;
    Stream& stream = streamOf(frame.streamId());
    if (stream.content != Content::kGrpc && findings.content != Content::kUnknown)
      stream.content = findings.content;
    if (!findings.call.path.empty()) stream.call.path = findings.call.path;
    longest_path_ = std::max(longest_path_, stream.call.path.size());
    stream.call.protobuf = stream.call.protobuf && findings.call.protobuf;
    if (frame.type.value == kHeaders) {
      // Where the headers cannot be read, a client's first ones are still a request.
      const bool request = findings.method || (!findings.status && message.side == Side::kClient &&
                                               stream.asked.frame == 0);
      if (request) {
        stream.asker = message.side;
        stream.awaits_reply = true;
        if (stream.content == Content::kUnknown && !findings.incomplete)
          stream.content = Content::kOther;
      } else if (stream.awaits_reply && message.side != stream.asker && !findings.interim &&
                 (findings.status || findings.incomplete)) {
        stream.awaits_reply = false;
        message.replyTo(stream.asked);
      }
      stream.messages[message.side].start();
    }
    speaks_grpc_ = speaks_grpc_ || stream.content == Content::kGrpc;
    advance(stream, message, frame);
  }

  void readData(Message& message, const FrameHeader& frame, Cursor& payload) {
    Stream& stream = streamOf(frame.streamId());
    frame.stripPadding(payload);
    if (stream.content == Content::kUnknown && hasMore(payload)) {
      if (speaks_grpc_ || grpc::looksLikeMessages(payload)) {
        stream.content = Content::kGrpc;
        speaks_grpc_ = true;
      } else {
        stream.messages[message.side].lose();
      }
    }
    if (stream.content == Content::kGrpc)
      stream.messages[message.side].read(message, payload, stream.call,
                                         message.side == stream.asker);
    advance(stream, message, frame);
  }

  PerSide<Direction> directions_;
  // Those that are open, by rising id.
  std::vector<Stream> streams_;
  size_t longest_path_ = 0;
  bool speaks_grpc_ = false;
};

// By the entry of HPACK's static table that a block starts with.
Sender senderOf(const FrameHeader& frame, Cursor payload) {
  constexpr uint32_t kGet = 0x82, kPost = 0x83, kStatus200 = 0x88, kStatus500 = 0x8e;
  skipToBlock(frame, payload);
  const uint32_t first = payload.u8().value;
  if (first == kGet || first == kPost) return Sender::kClient;
  return first >= kStatus200 && first <= kStatus500 ? Sender::kServer : Sender::kEither;
}

}  // namespace

Sender recognises(Bytes start) {
  if (asText(start).starts_with(kPreface)) return Sender::kClient;
  // Without the preface, the bytes must be usual frames. The last may be cut short if a request or
  // a reply has started.
  Sender sender = Sender::kEither;
  bool telling = false;
  Cursor in(start);
  do {
    const FrameHeader frame(in);
    if (!in.ok()) break;
    if (!isUsual(frame)) return Sender::kNobody;
    const Cursor payload = in.split(frame.length.value);
    if (frame.type.value == kHeaders && sender == Sender::kEither)
      sender = senderOf(frame, payload);
    // A length and some zeros, which would pass for DATA, start the messages of many protocols.
    telling = telling || (frame.type.value == kData ? grpc::looksLikeMessages(payload)
                                                    : !frame.carriesHeaders());
  } while (hasMore(in));
  return (in.ok() && telling) || sender != Sender::kEither ? sender : Sender::kNobody;
}

std::unique_ptr<StreamReader> openReader() { return std::make_unique<Reader>(); }

}  // namespace nightjar::http2
