#include "protocols/application/http_reader.h"

#include "protocols/application/http_syntax.h"

namespace nightjar::http {
namespace {

constexpr size_t kLongestRememberedUri = 2048;
constexpr size_t kLongestChunkLine = 1024;
// Enough to tell any start of a message from other bytes.
constexpr size_t kTellingLength = 12;

constexpr uint32_t kSwitchingProtocols = 101;
constexpr uint32_t kFirstFinalStatus = 200;

// What a head says about the end of its message and of the connection.
struct Framing {
  std::optional<uint64_t> content_length;
  bool chunked = false;
  std::string_view host;
  std::string_view upgrade;
};

Framing framingOf(std::string_view head) {
  Framing framing;
  Cursor in(asBytes(head));
  takeLine(in);
  while (in.captured() > 0) {
    const auto header = headerOf(takeLine(in));
    if (!header) continue;
    const std::string_view value = asText(header->value.bytes);
    if (equalIgnoringCase(header->name, "content-length")) {
      framing.content_length = decimalOf(value);
    } else if (equalIgnoringCase(header->name, "transfer-encoding")) {
      framing.chunked = isChunked(value);
    } else if (equalIgnoringCase(header->name, "host")) {
      framing.host = value;
    } else if (equalIgnoringCase(header->name, "upgrade")) {
      framing.upgrade = equalIgnoringCase(value, "websocket") ? "websocket"
                        : value.starts_with("h2")             ? "http2"
                                                              : "";
    }
  }
  return framing;
}

std::string_view firstLine(std::string_view text) {
  Cursor in(asBytes(text));
  return asText(takeLine(in).bytes);
}

bool mayStartMessage(std::string_view text) {
  return text.size() < kTellingLength && text[0] >= 'A' && text[0] <= 'Z' &&
         text.find('\n') == std::string_view::npos;
}

}  // namespace

Sender Reader::recognises(Bytes start) {
  const std::string_view text = asText(start);
  if (startsWithStatus(text)) return Sender::kServer;
  if (text.empty() || text[0] < 'A' || text[0] > 'Z') return Sender::kNobody;
  if (isRequestLine(firstLine(text))) return Sender::kClient;
  // Redis, memcached and RTSP have commands of the same names, so a whole line must say HTTP.
  const bool unfinished = text.find('\n') == std::string_view::npos;
  return unfinished && startsWithMethod(text) && text.find(" /") != std::string_view::npos
             ? Sender::kClient
             : Sender::kNobody;
}

Cut Reader::cut(Side side, Bytes ahead) {
  const std::string_view text = asText(ahead);
  return expecting(side) == Expecting::kHead ? cutHead(side, text) : cutChunk(side, text);
}

Cut Reader::cutHead(Side side, std::string_view text) {
  // Some clients follow a body with a line end.
  if (text[0] == '\r' || text[0] == '\n') {
    const size_t blank = text.find_first_not_of("\r\n");
    if (blank == std::string_view::npos)
      return side == Side::kClient && text.size() <= 4 ? Cut::undecided() : Cut::foreign();
    return recognises(asBytes(text.substr(blank))) != Sender::kNobody ? Cut::part(blank)
                                                                      : Cut::foreign();
  }
  const bool response = startsWithStatus(text);
  if (!response && !startsWithMethod(text) && recognises(asBytes(text)) == Sender::kNobody) {
    return mayStartMessage(text) ? Cut::undecided() : Cut::foreign();
  }
  const size_t head = headLength(text);
  if (head == 0) return Cut::undecided();

  const Framing framing = framingOf(text.substr(0, head));
  if (response) {
    upgrade_ = framing.upgrade;
    if (!hasBody(statusOf(text))) return Cut::end(head);
  } else {
    remember(firstLine(text), framing.host);
    head_was_whole_ = true;
  }
  if (framing.chunked) {
    expecting(side) = Expecting::kChunk;
    return Cut::part(head);
  }
  if (response && !framing.content_length) return Cut::untilClose();
  return Cut::end(head + framing.content_length.value_or(0));
}

Cut Reader::cutChunk(Side side, std::string_view text) {
  // The line end after a chunk's data counts as the start of the next, as it may be CRLF or LF.
  const bool trailer = expecting(side) == Expecting::kTrailer;
  const size_t end = text.find('\n');
  if (end == std::string_view::npos) {
    return trailer || text.size() < kLongestChunkLine ? Cut::undecided() : Cut::foreign();
  }
  const std::string_view line = firstLine(text);
  if (trailer && line.empty()) {
    expecting(side) = Expecting::kHead;
    return Cut::end(end + 1);
  }
  if (trailer || line.empty()) return Cut::part(end + 1);
  const auto size = chunkSizeOf(line);
  if (!size) return Cut::foreign();
  if (*size == 0) expecting(side) = Expecting::kTrailer;
  return Cut::part(end + 1 + *size);
}

void Reader::remember(std::string_view line, std::string_view host) {
  if (std::exchange(in_doubt_, false)) unanswered_.clear();
  Request request;
  if (line.starts_with("HEAD ")) request.method = Method::kHead;
  if (line.starts_with("CONNECT ")) request.method = Method::kConnect;
  std::string_view target = line.substr(line.find(' ') + 1);
  target = target.substr(0, std::min(target.rfind(' '), kLongestRememberedUri));
  if (target.starts_with('/') && !host.empty()) {
    host = host.substr(0, kLongestRememberedUri);
    request.uri.reserve(7 + host.size() + target.size());
    request.uri.append("http://").append(host);
  }
  request.uri.append(target);
  longest_uri_ = std::max(longest_uri_, request.uri.size());
  unanswered_.push(std::move(request));
}

Reader::Method Reader::askedWith() {
  const Request* request = unanswered_.oldest();
  return request == nullptr || unanswered_.owesGivenUp() ? Method::kOther : request->method;
}

bool Reader::hasBody(uint32_t status) {
  const bool tunnel = askedWith() == Method::kConnect && status / 100 == 2;
  return status >= kFirstFinalStatus && status != 204 && status != 304 && !tunnel &&
         askedWith() != Method::kHead;
}

void Reader::read(Message& message) {
  std::string_view text = asText(message.bytes);
  text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
  if (!startsWithStatus(text)) return readRequest(message, text);
  const uint32_t status = statusOf(text);
  if (status < kFirstFinalStatus && status != kSwitchingProtocols) return;
  if (status == kSwitchingProtocols) message.switchTo(upgrade_);
  if (askedWith() == Method::kConnect && status / 100 == 2) message.switchTo("");
  pair(message);
}

void Reader::readRequest(const Message& request, std::string_view text) {
  // Only the method can be trusted of a head that the capture cut short.
  if (!std::exchange(head_was_whole_, false)) remember(text.substr(0, text.find(' ') + 1), "");
  Request* remembered = unanswered_.newest();
  // It was answered while still being sent, as a refused upload is.
  if (remembered == nullptr || remembered->asked) return;
  if (unanswered_.answeredAlready(request)) return unanswered_.popNewest();
  remembered->asked = request.last;
  in_doubt_ = false;
}

void Reader::pair(Message& response) {
  if (unanswered_.owesGivenUp()) return unanswered_.popGivenUp();
  const Request* request = unanswered_.oldest();
  if (request == nullptr) return unanswered_.noteStrayReply(response);
  if (request->asked) response.replyTo(*request->asked);
  response.notes().putBytes(asBytes(request->uri));
  unanswered_.pop();
}

void Reader::lose(Side side) {
  expecting(side) = Expecting::kHead;
  if (side == Side::kClient) head_was_whole_ = false;
}

void Reader::loseRepliesBefore(uint64_t frame) {
  const auto may_be_answered = [&](const Request& request) {
    return !request.asked || request.asked->frame < frame;
  };
  unanswered_.forgetGivenUp();
  while (unanswered_.all().size() > 1 && may_be_answered(*unanswered_.oldest())) unanswered_.pop();
  Request* left = unanswered_.oldest();
  in_doubt_ = left != nullptr && may_be_answered(*left);
  if (in_doubt_) left->asked.reset();
}

}  // namespace nightjar::http
