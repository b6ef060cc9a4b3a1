// Follows a Redis connection. Replies come in the order of the commands, with pushes in between.
#include <charconv>
#include <utility>

#include "protocols/application/requests.h"
#include "protocols/application/resp.h"
#include "streams/stream_parts.h"

namespace nightjar::resp {
namespace {

// Redis's own limit for a command that is a line of text.
constexpr size_t kLongestLine = size_t{64} * 1024;

bool isLetter(uint8_t byte) { return static_cast<uint8_t>((byte | 0x20) - 'a') < 26; }

// SUBSCRIBE, UNSUBSCRIBE, and their forms for patterns and shards.
bool isSubscription(std::string_view word) {
  constexpr std::string_view kEnd = "subscribe";
  return word.size() >= kEnd.size() && word.size() <= kEnd.size() + 3 &&
         equalIgnoringCase(word.substr(word.size() - kEnd.size()), kEnd);
}

Cut cutInline(Bytes ahead) {
  const size_t end = asText(ahead).substr(0, kLongestLine).find('\n');
  const Bytes line = ahead.first(std::min({end, ahead.size(), kLongestLine}));
  const auto is_text = [](uint8_t byte) { return byte >= ' ' || byte == '\r' || byte == '\t'; };
  if (line.size() == kLongestLine || !std::all_of(line.begin(), line.end(), is_text))
    return Cut::foreign();
  return end == std::string_view::npos ? Cut::undecided() : Cut::end(end + 1);
}

class Reader : public StreamReader {
 public:
  Cut cut(Side side, Bytes ahead) override {
    uint64_t& owed = owed_[side];
    if (owed == 0 && side == Side::kClient && ahead[0] != '*') {
      const bool blank = ahead[0] == '\r' || ahead[0] == '\n';
      return !lost_place_ && (isLetter(ahead[0]) || blank) ? cutInline(ahead) : Cut::foreign();
    }
    uint64_t length = 0;
    do {
      const Item item = itemAt(ahead.subspan(length));
      if (item.state != Item::kGood) {
        if (length != 0) break;
        return item.state == Item::kIncomplete ? Cut::undecided() : Cut::foreign();
      }
      length += uint64_t{item.line_size} + item.body_size;
      owed = std::max<uint64_t>(owed, 1) - 1 + item.elements;
    } while (owed != 0 && length < ahead.size());
    return owed == 0 ? Cut::end(length) : Cut::part(length);
  }

  void read(Message& message) override {
    if (message.side == Side::kServer) return message.notes().put(readServer(message));
    lost_place_ = false;
    readCommand(message);
  }

  void lose(Side side) override {
    owed_[side] = 0;
    // How many commands or replies went missing is unknown, so none that waits can be trusted.
    if (side == Side::kClient) {
      lost_place_ = true;
    } else {
      commands_.clear();
      confirmations_due_ = 0;
    }
  }

  size_t memory() const override { return commands_.memory(); }

 private:
  struct Command {
    Moment asked;
    // For a subscription, how many channels it names, and at least 1. Each is confirmed.
    uint32_t channels = 0;
  };

  void readCommand(Message& message) {
    Words words(message.bytes);
    const std::string_view name = words.next();
    if (name.empty() && message.whole()) return;
    bool answered = !std::exchange(skips_reply_, false);
    uint32_t channels = 0;
    if (isSubscription(name)) {
      while (!words.next().empty()) ++channels;
      channels = std::max(channels, 1U);
    } else if (equalIgnoringCase(name, "client") && equalIgnoringCase(words.next(), "reply")) {
      const std::string_view mode = words.next();
      silenced_ = equalIgnoringCase(mode, "off") || (silenced_ && !equalIgnoringCase(mode, "on"));
      skips_reply_ = equalIgnoringCase(mode, "skip");
      answered = !skips_reply_;
    } else if (equalIgnoringCase(name, "replconf")) {
      answered = !equalIgnoringCase(words.next(), "ack");
    } else if (equalIgnoringCase(name, "reset")) {
      silenced_ = false;
    }
    if (!answered || silenced_ || commands_.answeredAlready(message)) return;
    commands_.push({message.last, channels});
  }

  // Returns whether it is a push.
  bool readServer(Message& message) {
    const std::string_view text = asText(message.bytes);
    const Command* command = commands_.oldest();
    const bool push = text.starts_with('>');
    if (push || text.starts_with("*3\r") || text.starts_with("*4\r")) {
      // In RESP 2 a push is an array like any other.
      const bool expected = push || subscribed_ || command == nullptr;
      const bool subscribing = command != nullptr && command->channels != 0;
      const std::string_view kind = expected || subscribing ? Words(message.bytes).next() : "";
      if (isSubscription(kind)) {
        subscribed_ = !text.ends_with(":0\r\n");
        if (confirmations_due_ != 0) {
          --confirmations_due_;
          return false;
        }
        if (!subscribing) return false;
        confirmations_due_ = command->channels - 1;
      } else if (push || kind == "message" || kind == "pmessage" || kind == "smessage") {
        subscribed_ = subscribed_ || !push;
        return true;
      }
    } else if (text.starts_with("+RESET\r")) {
      subscribed_ = false;
    }
    if (commands_.owesGivenUp()) {
      commands_.popGivenUp();
    } else if (command == nullptr) {
      commands_.noteStrayReply(message);
    } else {
      message.replyTo(command->asked);
      commands_.pop();
    }
    return false;
  }

  Backlog<Command> commands_;
  // The values that the current message still lacks.
  PerSide<uint64_t> owed_;
  uint32_t confirmations_due_ = 0;
  // The client's next bytes may be inside a value, where any text would pass for a command.
  bool lost_place_ = false;
  bool subscribed_ = false;
  bool silenced_ = false;
  bool skips_reply_ = false;
};

}  // namespace

Item itemAt(Bytes bytes) {
  constexpr size_t kLongestNumber = 24;
  if (bytes.empty()) return {Item::kIncomplete};
  const char type = static_cast<char>(bytes[0]);
  const bool blob = type == '$' || type == '=' || type == '!';
  const bool counted =
      blob || type == '*' || type == '%' || type == '~' || type == '>' || type == '|';
  if (!counted && std::string_view("+-:_#,(").find(type) == std::string_view::npos) return {};

  const std::string_view text =
      asText(bytes).substr(0, counted || type == ':' ? kLongestNumber : kLongestLine);
  const size_t end = text.find('\n');
  if (end == std::string_view::npos)
    return {text.size() == bytes.size() ? Item::kIncomplete : Item::kInvalid};
  if (text[end - 1] != '\r') return {};
  Item item{Item::kGood, type, text.substr(1, end - 2), static_cast<uint32_t>(end + 1)};
  if (!counted && type != ':') return item;

  const std::string_view digits = item.line.substr(item.line.starts_with('+') ? 1 : 0);
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), item.number);
  if (error != std::errc{} || stop != digits.end()) return {};
  if (!counted || item.number == -1) return item;
  if (item.number < 0 || item.number > INT32_MAX) return {};
  if (blob) {
    item.body_size = static_cast<uint32_t>(item.number) + 2;
  } else {
    // Attributes are pairs too, and the value that they describe follows them.
    item.elements = type == '%' ? 2 * item.number : type == '|' ? 2 * item.number + 1 : item.number;
  }
  return item;
}

Words::Words(Bytes message) : rest_(message) {
  const Item item = itemAt(message);
  inline_ = item.state != Item::kGood;
  rest_ = rest_.subspan(item.line_size);
}

std::string_view Words::next() {
  const std::string_view text = asText(rest_);
  if (inline_) {
    const size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    const size_t end = std::min(text.find_first_of(" \t\r\n", start), text.size());
    rest_ = rest_.subspan(end);
    return text.substr(start, end - start);
  }
  const Item item = itemAt(rest_);
  if (item.state != Item::kGood || item.body_size == 0) return {};
  rest_ = rest_.subspan(std::min(size_t{item.line_size} + item.body_size, rest_.size()));
  return text.substr(item.line_size, item.number);
}

Sender recognises(Bytes start) {
  constexpr size_t kLongestName = 32;
  if (start.empty() || start[0] != '*' || itemAt(start).elements == 0) return Sender::kNobody;
  const std::string_view name = Words(start).next();
  const bool named = name.size() >= 3 && name.size() <= kLongestName && isLetter(name[0]) &&
                     allPrintable(asBytes(name));
  // An array of strings may be a reply as well as a command.
  return named ? Sender::kEither : Sender::kNobody;
}

std::unique_ptr<StreamReader> openReader() { return std::make_unique<Reader>(); }

}  // namespace nightjar::resp
