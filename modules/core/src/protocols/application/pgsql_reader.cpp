// Follows a PostgreSQL connection. A request is a query, or all messages up to a Sync or a Flush.
#include "protocols/application/pgsql.h"
#include "protocols/application/prepared_statements.h"
#include "protocols/application/requests.h"
#include "streams/stream_parts.h"

namespace nightjar::pgsql {
namespace {

constexpr uint32_t kHeaderSize = 5;
constexpr uint32_t kLongestStartup = 10000;
constexpr uint32_t kLongestMessage = 1U << 30;
// Text would pass for a header if any length did.
constexpr uint32_t kLongestFirstMessage = 1U << 24;

// The length of the message without a type that starts here, or 0.
uint32_t startupLength(Cursor in) {
  const uint32_t length = in.u32().value;
  const uint32_t code = in.u32().value;
  const bool known = code >> 8 == 0x000300 || (code >= kCancelRequest && code <= kGssRequest);
  return known && length >= 8 && length <= kLongestStartup ? length : 0;
}

uint64_t keyOf(std::string_view statement) { return std::hash<std::string_view>()(statement); }

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    Cursor in(ahead);
    if (side == Side::kServer && encryption_asked_ && ahead[0] != 'E') return Cut::end(1);
    if (side == Side::kClient && ahead[0] == 0) {
      if (const uint32_t length = startupLength(in)) return Cut::end(length);
      return ahead.size() < 8 ? Cut::undecided() : Cut::foreign();
    }
    if (nameOfType(side, in.u8().value).empty()) return Cut::foreign();
    const uint32_t length = in.u32().value;
    if (!in.ok()) return Cut::undecided();
    const bool plausible =
        length >= 4 && length < (in_step_[side] ? kLongestMessage : kLongestFirstMessage);
    return plausible ? Cut::end(1 + length) : Cut::foreign();
  }

  void read(Message& message) override {
    in_step_[message.side] = true;
    Cursor in = message.cursor();
    const uint32_t type = in.u8().value;
    message.side == Side::kClient ? readClient(message, type, in) : readServer(message, type, in);
  }

  void lose(Side side) override {
    in_step_[side] = false;
    encryption_asked_ = false;
    if (side == Side::kServer) {
      batches_.clear();
      return;
    }
    // The statement without a name is the one that is replaced all the time.
    statements_.remove(keyOf(""));
    if (Batch* batch = batches_.newest()) batch->open = false;
  }

  size_t memory() const override { return batches_.memory() + statements_.memory(); }

 private:
  // What the client sends for one Ready For Query.
  struct Batch {
    Moment asked;
    bool open = true;
    bool answered = false;
    // The client waits for the server before it goes on.
    bool paused = false;
  };

  void readClient(Message& message, uint32_t type, Cursor& in) {
    in.skip(type == 0 ? 3 : 4);
    if (type == 0) {
      const uint32_t code = in.u32().value;
      encryption_asked_ = code == kSslRequest || code == kGssRequest;
      if (encryption_asked_ || code == kCancelRequest) return;
    }
    if (type == 'p') message.notes().put(authentication_);
    if (type == 'P' || type == 'B' || type == 'C') followStatement(message, type, in);
    if (type == 'X' || type == 'd' || batches_.answeredAlready(message)) return;
    // The server ignores a Sync during a copy, so counting starts anew at its end.
    if (type == 'c' || type == 'f') batches_.clear();
    if (batches_.newest() == nullptr || !batches_.newest()->open) batches_.push({});
    Batch& batch = *batches_.newest();
    batch.asked = message.last;
    batch.answered = batch.answered && !batch.paused;
    batch.paused = type == 0 || type == 'p' || type == 'H';
    batch.open = type != 'Q' && type != 'S' && type != 'F';
  }

  void followStatement(Message& message, uint32_t type, Cursor& in) {
    if (type == 'C' && in.u8().value != 'S') return;
    if (type == 'B') in.takeUntil(0);
    const std::string_view name = asText(in.takeUntil(0).bytes);
    if (!in.ok()) return;
    const uint64_t key = keyOf(name);
    if (type == 'B') return message.notes().put(statements_.frameOf(key));
    type == 'P' ? statements_.add(key, message.last.frame) : statements_.remove(key);
  }

  void readServer(Message& message, uint32_t type, Cursor& in) {
    encryption_asked_ = false;
    if (message.length == 1) {
      if (type != 'N') message.switchTo(type == 'S' ? "tls" : "");
      return;
    }
    in.skip(4);
    if (type == 'R') authentication_ = static_cast<uint8_t>(in.u32().value);
    Batch* batch = batches_.oldest();
    // Notices, notifications and changed parameters can come at any time.
    if (type == 'N' || type == 'A' || type == 'S') return;
    if (batch == nullptr) return batches_.noteStrayReply(message);
    if (!batch->answered) message.replyTo(batch->asked);
    batch->answered = true;
    if (type == 'Z') batches_.pop();
  }

  Backlog<Batch> batches_;
  PreparedStatements statements_;
  PerSide<bool> in_step_;
  bool encryption_asked_ = false;
  uint8_t authentication_ = 0;
};

// The type of the last message if the bytes are whole messages of that side, or else 0.
uint32_t lastType(Side side, Cursor in) {
  uint32_t type = 0;
  while (hasMore(in)) {
    type = in.u8().value;
    const uint32_t length = in.u32().value;
    if (length < 4 || length - 4 > in.remaining() || nameOfType(side, type).empty()) return 0;
    in.skip(length - 4);
  }
  return type;
}

}  // namespace

Sender recognises(Bytes start) {
  const Cursor in(start);
  if (start.size() <= kHeaderSize) return Sender::kNobody;
  if (const uint32_t length = startupLength(in); length == start.size()) {
    constexpr std::string_view kUser{"user\0", 5};
    // Version 3 has the digits of a Kafka Metadata request.
    return start[4] != 0 || asText(start).find(kUser) != std::string_view::npos ? Sender::kClient
                                                                                : Sender::kNobody;
  }
  const uint32_t last = lastType(Side::kClient, in);
  if ((last == 'Q' && start.back() == 0) || (last == 'S' && start.back() == 4))
    return Sender::kClient;
  const bool ready = lastType(Side::kServer, in) == 'Z' && start[start.size() - 2] == 5;
  return ready ? Sender::kServer : Sender::kNobody;
}

std::unique_ptr<StreamReader> openReader() { return std::make_unique<Reader>(); }

}  // namespace nightjar::pgsql
