// The fields of a Redis command, reply or push.
#include "protocols/application/resp.h"

#include <optional>
#include <string>

#include "streams/stream_parts.h"

namespace nightjar::resp {
namespace {

// Deeper values are shown at this depth.
constexpr size_t kDeepestShown = 16;
// In the Info column, of each message.
constexpr size_t kMostValuesMentioned = 6;
constexpr size_t kLongestValueMentioned = 80;

const Protocol kResp{"resp", "REdis Serialization Protocol", "RESP", Depth::kApplication};

const Field kCommand{kResp, "resp.command", "Command", Kind::kString, kHeadline};
const Field kInline{kResp, "resp.inline", "Inline Command", Kind::kString};
const Field kPush{kResp, "resp.push", "Push, Which Answers Nothing", Kind::kMarker};
const Field kString{kResp, "resp.string", "String", Kind::kString};
const Field kError{kResp, "resp.error", "Error", Kind::kString, kHeadline};
const Field kInteger{kResp, "resp.integer", "Integer"};
const Field kBulkLength{kResp, "resp.bulk_string.length", "Bulk String Length"};
const Field kBulkValue{kResp, "resp.bulk_string.value", "Value", Kind::kHex};
const Field kBulkText{kResp, "resp.bulk_string.text", "Text", Kind::kString};
const Field kArrayLength{kResp, "resp.array.length", "Array Length"};
const Field kNull{kResp, "resp.null", "Null", Kind::kMarker};
const Field kBoolean{kResp, "resp.boolean", "Boolean", Kind::kFlag};
const Field kDouble{kResp, "resp.double", "Double", Kind::kString};
const Field kBigNumber{kResp, "resp.big_number", "Big Number", Kind::kString};
const Field kVerbatim{kResp, "resp.verbatim_string", "Verbatim String", Kind::kString};
const Field kMapLength{kResp, "resp.map.length", "Map Length"};
const Field kSetLength{kResp, "resp.set.length", "Set Length"};
const Field kPushLength{kResp, "resp.push.length", "Push Length"};
const Field kAttributeLength{kResp, "resp.attribute.length", "Attribute Length"};

bool isText(Bytes bytes) {
  return std::all_of(bytes.begin(), bytes.end(),
                     [](uint8_t byte) { return byte >= ' ' || (byte >= '\t' && byte <= '\r'); });
}

void addItem(Packet& packet, const Item& item, Range line, const Slice& body) {
  switch (item.type) {
    case '$': {
      packet.addNumber(kBulkLength, item.number, line);
      const Packet::Nested nested(packet);
      packet.add(kBulkValue, body);
      if (packet.wants(kBulkText) && isText(body.bytes)) packet.add(kBulkText, body);
      return;
    }
    case '*':
      return packet.addNumber(kArrayLength, item.number, line);
    case '+':
      return packet.addText(kString, item.line, line);
    case '-':
      return packet.addText(kError, item.line, line);
    case ':':
      return packet.addNumber(kInteger, item.number, line);
    case '_':
      return packet.addNumber(kNull, 1, line);
    case '#':
      return packet.addNumber(kBoolean, item.line == "t" ? 1 : 0, line);
    case ',':
      return packet.addText(kDouble, item.line, line);
    case '(':
      return packet.addText(kBigNumber, item.line, line);
    case '!':
      return packet.add(kError, body);
    case '=':
      return packet.add(kVerbatim, body);
    case '%':
      return packet.addNumber(kMapLength, item.number, line);
    case '~':
      return packet.addNumber(kSetLength, item.number, line);
    case '>':
      return packet.addNumber(kPushLength, item.number, line);
    default:
      return packet.addNumber(kAttributeLength, item.number, line);
  }
}

void mention(Text& info, const Item& item, Bytes body) {
  constexpr auto kAggregates = std::to_array<ValueName>(
      {{'*', "Array"}, {'%', "Map"}, {'~', "Set"}, {'>', "Array"}, {'|', "Attributes"}});
  info << (item.type == '-' || item.type == '!' ? " Error: " : " ");
  if (item.type == '_' || (item.type != ':' && item.number == -1)) {
    info << "(nil)";
  } else if (const std::string_view name = nameOf(kAggregates, item.type); !name.empty()) {
    info << name << "(" << item.number << ")";
  } else if (item.body_size == 0) {
    appendExcerpt(info, asBytes(item.line));
  } else if (item.type == '!' ||
             (!body.empty() && body.size() <= kLongestValueMentioned && isText(body))) {
    appendExcerpt(info, body);
  } else {
    info << "BulkString(" << item.number << ")";
  }
}

// `words` leaves the outermost array out of the Info column.
void decodeValues(Packet& packet, Cursor& in, bool words, Text* info) {
  std::array<std::optional<Packet::Nested>, kDeepestShown> nests;
  std::array<uint64_t, kDeepestShown> owed{};
  size_t depth = 0;
  const bool reports = wantsAny(packet, kString, kError, kInteger, kBulkLength, kBulkValue,
                                kBulkText, kArrayLength, kNull, kBoolean, kDouble, kBigNumber,
                                kVerbatim, kMapLength, kSetLength, kPushLength, kAttributeLength);
  for (size_t count = 0; hasMore(in); ++count) {
    if (!reports && (info == nullptr || count > kMostValuesMentioned))
      return in.skip(in.remaining());
    const Item item = itemAt(in.rest().bytes);
    if (item.state != Item::kGood) return in.abandon();
    const Range line = in.take(item.line_size).range;
    const Slice body = item.body_size == 0 ? Slice{} : takeCaptured(in, item.body_size - 2);
    if (item.body_size != 0) in.skip(2);
    addItem(packet, item, line, body);

    if (info != nullptr && count == kMostValuesMentioned) *info << " …";
    if (info != nullptr && count < kMostValuesMentioned && (count > 0 || !words))
      mention(*info, item, body.bytes);

    if (depth > 0) --owed[depth - 1];
    if (item.elements != 0 && depth < kDeepestShown) {
      nests[depth].emplace(packet);
      owed[depth++] = 0;
    }
    if (depth > 0) owed[depth - 1] += item.elements;
    while (depth > 0 && owed[depth - 1] == 0) nests[--depth].reset();
  }
}

void addCommand(Packet& packet, const Cursor& in) {
  constexpr size_t kLongestName = 64;
  const Slice all = in.rest();
  const std::string_view word = Words(all.bytes).next().substr(0, kLongestName);
  if (word.empty()) return;
  std::string name(word);
  for (char& letter : name) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  const auto offset = static_cast<uint32_t>(word.data() - asText(all.bytes).data());
  packet.addText(kCommand, name, {all.range.offset + offset, static_cast<uint32_t>(word.size())});
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kResp)) return;
  Text* info = packet.summary();
  if (context.side == Side::kServer) {
    const bool push = context.notes.get<bool>();
    if (push) packet.mark(kPush);
    if (info != nullptr) *info << (push ? "Push:" : "Response:");
    return decodeValues(packet, in, push, info);
  }
  if (packet.wants(kCommand)) addCommand(packet, in);
  if (info != nullptr) *info << "Request:";
  if (peek(in).u8().value == '*') return decodeValues(packet, in, true, info);
  const Slice line =
      in.take(static_cast<uint32_t>(asText(in.rest().bytes).find_last_not_of("\r\n") + 1));
  packet.add(kInline, line);
  if (info != nullptr) appendExcerpt(*info << " ", line.bytes);
}

const StreamProtocol kOnTcp{kResp, {6379}, {recognises, openReader, decode}};

}  // namespace
}  // namespace nightjar::resp
