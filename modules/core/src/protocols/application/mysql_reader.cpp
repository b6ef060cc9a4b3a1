// Follows a MySQL connection, to tell what each packet is and which command it answers.
#include <utility>

#include "decode/inflate.h"
#include "protocols/application/mysql.h"
#include "protocols/application/prepared_statements.h"
#include "protocols/application/requests.h"
#include "streams/stream_parts.h"

namespace nightjar::mysql {
namespace {

// A payload of this length goes on in the next packet.
constexpr uint32_t kFullPacket = 0xffffff;
constexpr uint32_t kEofSize = 5;
constexpr uint32_t kSslRequestSize = 32;
constexpr uint32_t kGreetingVersion = 10;
constexpr uint32_t kMoreResults = 0x8;
constexpr uint32_t kCursorExists = 0x40;
// MariaDB reports progress as an error with this code.
constexpr uint32_t kProgress = 0xffff;

struct Header {
  explicit Header(Cursor& in)
      : length(in.le24().value), sequence(in.u8().value), first(peek(in).u8().value) {}

  uint32_t length;
  uint32_t sequence;
  // Of the payload, which is not consumed.
  uint32_t first;
};

bool isGreeting(Cursor in) {
  const Header header(in);
  in.skip(1);
  const uint32_t digit = in.u8().value;
  return header.sequence == 0 && header.first == kGreetingVersion && header.length < 256 &&
         digit >= '1' && digit <= '9';
}

bool isLogin(const Header& header, Cursor payload) {
  payload.skip(9);
  return header.sequence == 1 && header.length >= kSslRequestSize && payload.u64() == 0 &&
         payload.ok();
}

// The status in an OK or EOF packet.
uint32_t statusOf(const Header& header, Cursor payload) {
  payload.skip(1);
  if (header.length == kEofSize) {
    payload.skip(2);
  } else {
    takeEncoded(payload);
    takeEncoded(payload);
  }
  return payload.le16().value;
}

class Conversation {
 public:
  void read(Message& message, Cursor in) {
    const Header header(in);
    const Role role = roleOf(message, header, in);
    message.notes().put(role);
    if (role != Role::kCommand && role != Role::kPrepared) return;
    in.skip(1);
    const Number statement = in.le32();
    if (role == Role::kPrepared) {
      if (statement.present()) statements_.add(statement.value, message.answered().request_frame);
      return;
    }
    const bool executes =
        header.first == kExecute || header.first == kExecuteBulk || header.first == kFetch;
    message.notes().put(executes && statement.present() ? statements_.frameOf(statement.value) : 0);
    if (header.first == kCloseStatement) statements_.remove(statement.value);
  }

  void lose(Side side) {
    continued_[side] = false;
    sending_file_ = false;
    if (side == Side::kClient) return;
    requests_.clear();
    phase_ = Phase::kIdle;
  }

  size_t memory() const { return requests_.memory() + statements_.memory(); }
  bool awaitsLogin() const { return greeted_; }
  bool compressed() const { return wants_compression_ && logged_in_; }

 private:
  enum class Phase : uint8_t { kIdle, kResult, kColumns, kAfterColumns, kRows, kDefinitions, kLog };

  struct Request {
    Moment asked;
    uint32_t command;
  };

  Role roleOf(Message& message, const Header& header, const Cursor& in) {
    const bool continued = std::exchange(continued_[message.side], header.length == kFullPacket);
    if (message.side == Side::kServer) {
      const bool wrapped =
          std::exchange(last_sequence_, header.sequence) == 0 && phase_ != Phase::kIdle;
      return continued ? Role::kOther : fromServer(message, header, in, wrapped);
    }
    if (!continued) return fromClient(message, header, in);
    if (Request* request = requests_.newest()) request->asked = message.last;
    return Role::kOther;
  }

  Role fromClient(Message& message, const Header& header, Cursor in) {
    if (sending_file_) {
      sending_file_ = header.length != 0;
      if (!sending_file_) requests_.push({message.last, kQuery});
      return Role::kOther;
    }
    if (header.sequence == 0) {
      greeted_ = false;
      if (header.length == 0) return Role::kOther;
      const bool silent =
          header.first == kQuit || header.first == kCloseStatement || header.first == kSendBlob;
      if (!silent && !requests_.answeredAlready(message))
        requests_.push({message.last, header.first});
      return Role::kCommand;
    }
    if (!std::exchange(greeted_, false) && (authenticating_ || !isLogin(header, in))) {
      if (!authenticating_) return Role::kOther;
      requests_.push({message.last, kChangeUser});
      return Role::kAuthData;
    }
    const uint32_t capabilities = in.le32().value;
    if ((capabilities & kSsl) != 0 && header.length <= kSslRequestSize) {
      message.switchTo("tls");
    } else {
      const uint32_t asked =
          (capabilities & kProtocol41) != 0 ? capabilities : capabilities & 0xffff;
      wants_compression_ = (asked & offered_ & (kCompress | kCompressZstd)) != 0;
      requests_.push({message.last, kChangeUser});
    }
    return Role::kLogin;
  }

  Role fromServer(Message& message, const Header& header, Cursor in, bool wrapped) {
    if (header.first == kErrorMark && peek(in).le24().value >> 8 == kProgress) return Role::kOther;
    const Request* request = requests_.oldest();
    const bool idle = phase_ == Phase::kIdle;
    if (idle && header.sequence == 0 && header.first == kGreetingVersion) return greeting(in);
    const bool eof = header.first == kEofMark && header.length == kEofSize;
    if ((header.sequence == 1 && !wrapped) || (idle && request != nullptr && !eof)) {
      phase_ = Phase::kResult;
      command_ = request != nullptr ? request->command : uint32_t{kQuery};
      authenticating_ = command_ == kChangeUser;
      if (request != nullptr) {
        message.replyTo(request->asked);
        requests_.pop();
      } else {
        requests_.noteStrayReply(message);
      }
    }
    if (header.first == kErrorMark) {
      phase_ = Phase::kIdle;
      return Role::kError;
    }
    return authenticating_ ? authentication(header) : result(header, in, eof);
  }

  Role greeting(Cursor& in) {
    in.skip(1);
    in.takeUntil(0);
    in.skip(4 + 8 + 1);
    const uint32_t low = in.le16().value;
    in.skip(3);
    const uint32_t high = in.le16().value;
    offered_ = in.ok() ? high << 16 | low : UINT32_MAX;
    greeted_ = true;
    return Role::kGreeting;
  }

  Role authentication(const Header& header) {
    phase_ = Phase::kIdle;
    if (header.first != kOkMark)
      return header.first == kEofMark ? Role::kAuthSwitch : Role::kAuthData;
    authenticating_ = false;
    logged_in_ = true;
    return Role::kOk;
  }

  Role result(const Header& header, Cursor& in, bool eof) {
    switch (phase_) {
      case Phase::kResult:
        return startResult(header, in);
      case Phase::kColumns:
        if (--columns_left_ == 0) phase_ = Phase::kAfterColumns;
        return Role::kColumn;
      case Phase::kAfterColumns:
        phase_ = Phase::kRows;
        // Newer clients ask to do without this packet.
        if (!eof) return row(header, in);
        if ((statusOf(header, in) & kCursorExists) != 0) phase_ = Phase::kIdle;
        return Role::kEof;
      case Phase::kRows:
        return row(header, in);
      case Phase::kDefinitions:
        if (!eof && --columns_left_ == 0) phase_ = Phase::kIdle;
        return eof ? Role::kEof : Role::kColumn;
      default:
        return eof ? Role::kEof : Role::kOther;
    }
  }

  Role startResult(const Header& header, Cursor& in) {
    phase_ = Phase::kIdle;
    switch (command_) {
      case kShowStatistics:
        return Role::kStatistics;
      case kSendBinlog:
      case kSendBinlogGtid:
        phase_ = Phase::kLog;
        return Role::kOther;
      case kFieldList:
      case kFetch:
        phase_ = Phase::kRows;
        return row(header, in);
      case kPrepare:
        in.skip(5);
        columns_left_ = uint64_t{in.le16().value} + in.le16().value;
        if (columns_left_ != 0) phase_ = Phase::kDefinitions;
        return Role::kPrepared;
      default:
        break;
    }
    if (header.first == kOkMark || header.first == kEofMark) return endResult(header, in);
    if (header.first == kFileMark) {
      sending_file_ = true;
      return Role::kFileRequest;
    }
    columns_left_ = takeEncoded(in).value;
    if (columns_left_ == 0 || in.remaining() > 1) return Role::kOther;
    // One more byte says whether the client already has the definitions.
    const bool cached = in.remaining() == 1 && in.u8().value == 0;
    phase_ = cached ? Phase::kAfterColumns : Phase::kColumns;
    return Role::kColumnCount;
  }

  Role row(const Header& header, const Cursor& in) {
    if (header.first == kEofMark && header.length != kFullPacket) return endResult(header, in);
    if (command_ == kFieldList) return Role::kColumn;
    return command_ == kExecute || command_ == kFetch || command_ == kExecuteBulk ? Role::kBinaryRow
                                                                                  : Role::kTextRow;
  }

  Role endResult(const Header& header, const Cursor& in) {
    phase_ = (statusOf(header, in) & kMoreResults) != 0 ? Phase::kResult : Phase::kIdle;
    return header.first == kEofMark && header.length <= kEofSize ? Role::kEof : Role::kOk;
  }

  Backlog<Request> requests_;
  PreparedStatements statements_;
  PerSide<bool> continued_;
  Phase phase_ = Phase::kIdle;
  // The one being answered.
  uint32_t command_ = kQuery;
  uint32_t last_sequence_ = 0;
  uint64_t columns_left_ = 0;
  uint32_t offered_ = UINT32_MAX;
  bool greeted_ = false;
  bool authenticating_ = false;
  bool logged_in_ = false;
  bool wants_compression_ = false;
  bool sending_file_ = false;
};

// Whether a packet starts here, for when nothing before says so.
bool isPlausible(Side side, Bytes ahead) {
  constexpr uint32_t kLongest = 1U << 20;
  Cursor in(ahead);
  const Header header(in);
  const bool tls_record = ahead[0] >= 20 && ahead[0] <= 23 && ahead[1] == 3 && ahead[2] != 0;
  if (header.length == 0 || header.length > kLongest || tls_record) return false;
  if (side == Side::kClient) {
    const bool command =
        header.first != 0 && (header.first <= kResetConnection || header.first == kExecuteBulk);
    return header.sequence == 0 ? command : isLogin(header, in);
  }
  if (header.length == in.remaining() || isGreeting(Cursor(ahead))) return true;
  if (header.sequence != 1) return false;
  if (header.length <= 2 || header.first == kOkMark || header.first == kErrorMark)
    return header.length < 1024;
  in.skip(header.length);
  return Header(in).sequence == 2;
}

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    const Number length = Cursor(ahead).le24();
    if (!length.present()) return Cut::undecided();
    if (conversation_.compressed()) {
      // After a loss only a packet that ends with its segment is believed.
      const uint64_t size = kCompressedHeaderSize + length.value;
      return in_step_[side] || size == ahead.size() ? Cut::end(size) : Cut::foreign();
    }
    const uint32_t size = kHeaderSize + length.value;
    if (in_step_[side] || (side == Side::kClient && conversation_.awaitsLogin()))
      return Cut::end(size);
    if (ahead.size() < std::min(size, kHeaderSize + 2)) return Cut::undecided();
    return isPlausible(side, ahead) ? Cut::end(size) : Cut::foreign();
  }

  void read(Message& message) override {
    in_step_[message.side] = true;
    if (conversation_.compressed()) return readCompressed(message);
    conversation_.read(message, message.cursor());
  }

  void lose(Side side) override {
    in_step_[side] = false;
    overhang_[side].reset();
    conversation_.lose(side);
  }

  size_t memory() const override { return conversation_.memory(); }

 private:
  void readCompressed(Message& message) {
    message.notes().put(Role::kCompressed);
    Cursor in = message.cursor();
    in.skip(kHeaderSize);
    const bool starts_anew =
        message.bytes.size() > 3 && message.bytes[3] == (message.side == Side::kClient ? 0 : 1);
    std::vector<uint8_t> buffer;
    const std::optional<Bytes> packets = uncompressed(in, buffer);
    std::optional<size_t>& overhang = overhang_[message.side];
    if (!packets) message.takeTurn();
    if (!packets || (!overhang && !starts_anew)) return overhang.reset();
    size_t offset = overhang.value_or(0);
    while (offset < packets->size()) {
      // With its header cut in two, a packet's end is unknown.
      if (packets->size() - offset < kHeaderSize) {
        conversation_.lose(message.side);
        return overhang.reset();
      }
      const Bytes rest = packets->subspan(offset);
      const size_t size = kHeaderSize + Cursor(rest).le24().value;
      message.notes().put(static_cast<uint32_t>(offset));
      conversation_.read(message, Cursor(rest.first(std::min(size, rest.size())), size));
      offset += size;
    }
    overhang = offset - packets->size();
  }

  Conversation conversation_;
  PerSide<bool> in_step_;
  // How far a packet reaches into the next compressed one, if that is known.
  PerSide<std::optional<size_t>> overhang_;
};

}  // namespace

Encoded takeEncoded(Cursor& in) {
  const uint32_t start = in.position();
  uint64_t value = in.u8().value;
  if (value == 0xfb) return {0, in.since(start), true};
  if (value == 0xfc || value == 0xfd) {
    value = (value == 0xfc ? in.le16() : in.le24()).value;
  } else if (value == 0xfe) {
    value = in.le32().value;
    value |= uint64_t{in.le32().value} << 32;
  }
  return in.ok() ? Encoded{value, in.since(start)} : Encoded{};
}

std::optional<Bytes> uncompressed(Cursor in, std::vector<uint8_t>& buffer) {
  const uint32_t length = in.le24().value;
  const Bytes packed = in.take(in.remaining()).bytes;
  if (!in.ok()) return std::nullopt;
  if (length == 0) return packed;
  buffer = inflated(packed).value_or(std::vector<uint8_t>());
  return buffer.size() == length ? std::optional<Bytes>(buffer) : std::nullopt;
}

Sender recognises(Bytes start) {
  Cursor in(start);
  const Header header(in);
  if (header.sequence != 0 || header.length != in.remaining() || header.length < 7)
    return Sender::kNobody;
  in.skip(1);
  if (isGreeting(Cursor(start)))
    return allPrintable(in.takeUntil(0).bytes) && in.ok() ? Sender::kServer : Sender::kNobody;
  if (header.first == kExecute) {
    in.skip(5);
    // The number of iterations is always 1.
    return in.le32().value == 1 ? Sender::kClient : Sender::kNobody;
  }
  // A query may start by saying that it has no attributes.
  if (peek(in).u16().value == 1) in.skip(2);
  const bool query = (header.first == kQuery || header.first == kPrepare) &&
                     allPrintable(in.take(6).bytes) && in.ok();
  return query ? Sender::kClient : Sender::kNobody;
}

std::unique_ptr<StreamReader> openReader() { return std::make_unique<Reader>(); }

}  // namespace nightjar::mysql
