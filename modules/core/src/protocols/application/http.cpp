// HTTP/1 (RFC 9110 and 9112).
#include "decode/inflate.h"
#include "protocols/application/http_reader.h"
#include "protocols/application/http_syntax.h"

namespace nightjar::http {
namespace {

constexpr size_t kLongestSummary = 500;

void decode(Packet& packet, Cursor& in, MessageContext& context);

const Protocol kHttp{"http", "Hypertext Transfer Protocol", "HTTP", Depth::kApplication};
const StreamProtocol kOnTcp{
    kHttp, {80, 3128, 8080, 8088}, {Reader::recognises, openReader<Reader>, decode}};

const Field kRequest{kHttp, "http.request", "Request", Kind::kFlag, kHidden};
const Field kResponse{kHttp, "http.response", "Response", Kind::kFlag, kHidden};
const Field kMethod{kHttp, "http.request.method", "Method", Kind::kString, kHeadline};
const Field kUri{kHttp, "http.request.uri", "URI", Kind::kString, kHeadline};
const Field kPath{kHttp, "http.request.uri.path", "Path", Kind::kString};
const Field kQuery{kHttp, "http.request.uri.query", "Query", Kind::kString};
const Field kParameter{kHttp, "http.request.uri.query.parameter", "Parameter", Kind::kString};
const Field kRequestVersion{kHttp, "http.request.version", "Version", Kind::kString};
const Field kFullUri{kHttp, "http.request.full_uri", "Full URI", Kind::kString};
const Field kResponseVersion{kHttp, "http.response.version", "Version", Kind::kString};
const Field kCode{kHttp, "http.response.code", "Status Code", Kind::kInteger, kHeadline};
const Field kPhrase{kHttp, "http.response.phrase", "Reason Phrase", Kind::kString};
const Field kRequestLine{
    kHttp, "http.request.line", "Header", Kind::kString, {.show = Show::kBare}};
const Field kResponseLine{
    kHttp, "http.response.line", "Header", Kind::kString, {.show = Show::kBare}};
const Field kLength{kHttp, "http.content_length", "Content Length"};
const Field kCookiePair{kHttp, "http.cookie_pair", "Cookie", Kind::kString};
const Field kTime{kHttp, "http.time", "Time from Request to End of Response", Kind::kDuration};
const Field kRequestFrame{kHttp, "http.request_in", "Request in Frame", Kind::kInteger, kHidden};
const Field kResponseFrame{kHttp,
                           "http.response_in",
                           "Response in Frame",
                           Kind::kInteger,
                           {.show = Show::kHidden, .looks_ahead = true}};
const Field kAskedUri{kHttp, "http.response_for.uri", "Request URI", Kind::kString};
const Field kChunkSize{kHttp, "http.chunk_size", "Chunk Size"};
const Field kBody{kHttp, "http.file_data", "Body", Kind::kString};

struct KnownHeader {
  KnownHeader(std::string_view lower_name, std::string_view field_name, std::string_view label)
      : name(lower_name), field(kHttp, field_name, label, Kind::kString) {}

  std::string_view name;
  Field field;
};

const std::array<KnownHeader, 27> kHeaders{{
    {"host", "http.host", "Host"},
    {"accept", "http.accept", "Accept"},
    {"accept-encoding", "http.accept_encoding", "Accept-Encoding"},
    {"accept-language", "http.accept_language", "Accept-Language"},
    {"authorization", "http.authorization", "Authorization"},
    {"cache-control", "http.cache_control", "Cache-Control"},
    {"connection", "http.connection", "Connection"},
    {"content-encoding", "http.content_encoding", "Content-Encoding"},
    {"content-length", "http.content_length_header", "Content-Length"},
    {"content-type", "http.content_type", "Content-Type"},
    {"cookie", "http.cookie", "Cookie"},
    {"date", "http.date", "Date"},
    {"last-modified", "http.last_modified", "Last-Modified"},
    {"location", "http.location", "Location"},
    {"proxy-authorization", "http.proxy_authorization", "Proxy-Authorization"},
    {"referer", "http.referer", "Referer"},
    {"sec-websocket-accept", "http.sec_websocket_accept", "Sec-WebSocket-Accept"},
    {"sec-websocket-extensions", "http.sec_websocket_extensions", "Sec-WebSocket-Extensions"},
    {"sec-websocket-key", "http.sec_websocket_key", "Sec-WebSocket-Key"},
    {"sec-websocket-protocol", "http.sec_websocket_protocol", "Sec-WebSocket-Protocol"},
    {"server", "http.server", "Server"},
    {"set-cookie", "http.set_cookie", "Set-Cookie"},
    {"transfer-encoding", "http.transfer_encoding", "Transfer-Encoding"},
    {"upgrade", "http.upgrade", "Upgrade"},
    {"user-agent", "http.user_agent", "User-Agent"},
    {"www-authenticate", "http.www_authenticate", "WWW-Authenticate"},
    {"x-forwarded-for", "http.x_forwarded_for", "X-Forwarded-For"},
}};

// The headers that the rest of the message depends on.
struct Head {
  std::string_view host;
  std::string_view type;
  std::string_view encoding;
  bool chunked = false;
};

void addEach(Packet& packet, const Field& field, Slice list, std::string_view separator) {
  while (packet.wants(field) && !list.bytes.empty()) {
    const size_t end = std::min(asText(list.bytes).find(separator), list.bytes.size());
    packet.add(field, partOf(list, 0, end));
    list = partOf(list, end + separator.size());
  }
}

// Returns the URI.
Slice addRequestLine(Packet& packet, const Slice& line) {
  const std::string_view text = asText(line.bytes);
  const size_t method_end = std::min(text.find(' '), text.size());
  const size_t uri_end = isRequestLine(text) ? text.rfind(' ') : text.size();
  const Slice uri = partOf(line, method_end + 1, uri_end - method_end - 1);
  packet.add(kMethod, partOf(line, 0, method_end));
  packet.add(kUri, uri);
  if (const size_t mark = asText(uri.bytes).find('?'); mark != std::string_view::npos) {
    const Packet::Nested nested(packet);
    packet.add(kPath, partOf(uri, 0, mark));
    packet.add(kQuery, partOf(uri, mark + 1));
    addEach(packet, kParameter, partOf(uri, mark + 1), "&");
  }
  packet.add(kRequestVersion, partOf(line, uri_end + 1));
  return uri;
}

void addStatusLine(Packet& packet, const Slice& line) {
  packet.add(kResponseVersion, partOf(line, 0, 8));
  packet.addNumber(kCode, statusOf(asText(line.bytes)), partOf(line, 9, 3).range);
  packet.add(kPhrase, partOf(line, 13));
}

void addHeader(Packet& packet, const Header& header, Head& head) {
  const auto* known = std::find_if(kHeaders.begin(), kHeaders.end(), [&](const KnownHeader& each) {
    return each.name.size() == header.name.size() && equalIgnoringCase(header.name, each.name);
  });
  if (known == kHeaders.end()) return;
  const std::string_view value = asText(header.value.bytes);
  packet.addText(known->field, value, header.value.range);
  if (known->name == "host") head.host = value;
  if (known->name == "content-type") head.type = value.substr(0, value.find(';'));
  if (known->name == "content-encoding") head.encoding = value;
  if (known->name == "transfer-encoding") head.chunked = isChunked(value);
  if (known->name == "cookie") addEach(packet, kCookiePair, header.value, "; ");
  if (known->name != "content-length") return;
  if (const auto length = decimalOf(value)) {
    packet.addNumber(kLength, static_cast<int64_t>(*length), header.value.range);
  }
}

Head addHeaders(Packet& packet, Cursor& in, const Field& line_field) {
  Head head;
  while (true) {
    Cursor start = in;
    const Slice line = takeLine(in);
    if (line.bytes.empty() || !in.ok()) return head;
    packet.add(line_field, start.take(in.position() - start.position()));
    const Packet::Nested nested(packet);
    if (const auto header = headerOf(line)) addHeader(packet, *header, head);
  }
}

std::vector<uint8_t> joinChunks(Packet& packet, Cursor& in) {
  std::vector<uint8_t> body;
  while (in.captured() > 0) {
    const Slice line = takeLine(in);
    if (line.bytes.empty()) continue;
    const auto size = chunkSizeOf(asText(line.bytes));
    if (!size || !in.ok()) break;
    packet.addNumber(kChunkSize, static_cast<int64_t>(*size), line.range);
    if (*size == 0) break;
    const Bytes data =
        in.take(static_cast<uint32_t>(std::min<uint64_t>(*size, in.captured()))).bytes;
    body.insert(body.end(), data.begin(), data.end());
  }
  return body;
}

void addBody(Packet& packet, Cursor in, const Head& head) {
  if (in.captured() == 0 || !(packet.wants(kBody) || packet.wants(kChunkSize))) return;
  std::optional<std::vector<uint8_t>> plain;
  if (head.chunked) plain = joinChunks(packet, in);
  if (!packet.wants(kBody)) return;
  std::string_view label = "Joined Chunks";
  if (equalIgnoringCase(head.encoding, "gzip") || equalIgnoringCase(head.encoding, "x-gzip") ||
      equalIgnoringCase(head.encoding, "deflate")) {
    if (auto unpacked = inflated(plain ? Bytes(*plain) : in.rest().bytes)) {
      plain = std::move(unpacked);
      label = "Unpacked Body";
    }
  }
  if (!plain) return packet.add(kBody, in.rest());
  const Packet::Source source(packet, label, *plain);
  packet.add(kBody, Cursor(*plain).rest());
}

void addFullUri(Packet& packet, std::string_view uri, std::string_view host) {
  if (!packet.wants(kFullUri) || host.empty()) return;
  Text full;
  if (uri.starts_with('/') || uri == "*") full << "http://" << host;
  packet.addText(kFullUri, (full << uri).view());
}

void addLinks(Packet& packet, MessageContext& context) {
  if (context.reply.matched()) {
    packet.addNumber(kTime, context.reply.total_ns);
    packet.addNumber(kRequestFrame, static_cast<int64_t>(context.reply.request_frame));
  }
  packet.add(kAskedUri, Slice{context.notes.getBytes()});
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kHttp)) return;
  Slice line = takeLine(in);
  while (line.bytes.empty() && in.ok()) line = takeLine(in);
  const bool first_line_will_do =
      !packet.wantsMore(kHttp, kResponse, kCode, kPhrase, kRequest, kMethod, kUri);
  Head head;
  if (startsWithStatus(asText(line.bytes))) {
    packet.mark(kResponse);
    addStatusLine(packet, line);
    if (first_line_will_do) return;
    head = addHeaders(packet, in, kResponseLine);
    addLinks(packet, context);
  } else {
    packet.mark(kRequest);
    const Slice uri = addRequestLine(packet, line);
    if (first_line_will_do) return;
    head = addHeaders(packet, in, kRequestLine);
    addFullUri(packet, asText(uri.bytes), head.host);
    if (const uint64_t answer = packet.frame().answered_in; answer != 0) {
      packet.addNumber(kResponseFrame, static_cast<int64_t>(answer));
    }
  }
  if (Text* info = packet.summary()) {
    info->printable(partOf(line, 0, kLongestSummary).bytes);
    if (in.remaining() != 0 && !head.type.empty()) {
      (*info << " (").printable(asBytes(head.type.substr(0, kLongestSummary))) << ")";
    }
  }
  addBody(packet, in, head);
}

}  // namespace
}  // namespace nightjar::http
