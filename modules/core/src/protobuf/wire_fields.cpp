#include "protobuf/wire_fields.h"

#include "schema/binding.h"
#include "streams/stream_parts.h"

namespace nightjar::protobuf {

const Protocol kProtobuf{"protobuf", "Protocol Buffers", "PROTOBUF", Depth::kApplication,
                         schema::decodeDatagram};

namespace {

constexpr auto kWireTypes = std::to_array<ValueName>(
    {{0, "varint"}, {1, "64-bit"}, {2, "Length-delimited"}, {3, "Start group"}, {5, "32-bit"}});
constexpr auto kValueTypes = std::to_array<ValueName>({{1, "double"},
                                                       {2, "float"},
                                                       {3, "int64"},
                                                       {4, "uint64"},
                                                       {5, "int32"},
                                                       {6, "fixed64"},
                                                       {7, "fixed32"},
                                                       {8, "bool"},
                                                       {9, "string"},
                                                       {10, "group"},
                                                       {11, "message"},
                                                       {12, "bytes"},
                                                       {13, "uint32"},
                                                       {14, "enum"},
                                                       {15, "sfixed32"},
                                                       {16, "sfixed64"},
                                                       {17, "sint32"},
                                                       {18, "sint64"}});

const Field kMessageName{kProtobuf, "protobuf.message.name", "Message Name", Kind::kString,
                         kHidden};
const Field kName{kProtobuf, "protobuf.field.name", "Field Name", Kind::kString, kHidden};
const Field kType{
    kProtobuf, "protobuf.field.type", "Field Type", Kind::kInteger, {.names = kValueTypes}};
const Field kNumber{kProtobuf, "protobuf.field.number", "Field Number"};
const Field kWireType{
    kProtobuf, "protobuf.field.wiretype", "Wire Type", Kind::kInteger, {.names = kWireTypes}};
const Field kLength{kProtobuf, "protobuf.field.value.length", "Value Length"};
const Field kValue{kProtobuf, "protobuf.field.value", "Value", Kind::kHex};
const Field kDouble{kProtobuf, "protobuf.field.value.double", "Double", Kind::kReal};
const Field kFloat{kProtobuf, "protobuf.field.value.float", "Float", Kind::kReal};
const Field kInt64{kProtobuf, "protobuf.field.value.int64", "Int64"};
const Field kUint64{kProtobuf, "protobuf.field.value.uint64", "Uint64", Kind::kUnsigned};
const Field kInt32{kProtobuf, "protobuf.field.value.int32", "Int32"};
const Field kUint32{kProtobuf, "protobuf.field.value.uint32", "Uint32"};
const Field kBool{kProtobuf, "protobuf.field.value.bool", "Bool", Kind::kFlag};
const Field kString{kProtobuf, "protobuf.field.value.string", "String", Kind::kString};
const Field kReplaced{kProtobuf, "protobuf.field.replaced", "Replaced by a Later Field",
                      Kind::kString};

// Of an unnamed value that reads as a message, which it may only seem to be.
const Field kInnerNumber{kProtobuf, "protobuf.nested.number", "Nested Field Number"};
const Field kInnerInteger{kProtobuf, "protobuf.nested.uint64", "Nested Number", Kind::kUnsigned};
const Field kInnerString{kProtobuf, "protobuf.nested.string", "Nested String", Kind::kString};
const Field kInnerValue{kProtobuf, "protobuf.nested.value", "Nested Value", Kind::kHex};

const Field& fieldFor(ValueType type) {
  switch (type) {
    case ValueType::kDouble:
      return kDouble;
    case ValueType::kFloat:
      return kFloat;
    case ValueType::kInt64:
    case ValueType::kSint64:
    case ValueType::kSfixed64:
      return kInt64;
    case ValueType::kUint64:
    case ValueType::kFixed64:
      return kUint64;
    case ValueType::kUint32:
    case ValueType::kFixed32:
      return kUint32;
    case ValueType::kBool:
      return kBool;
    default:
      return kInt32;
  }
}

// Without control characters, which nearly every message has among its tags and lengths.
bool isText(Bytes bytes) { return Text().printable(bytes).view() == asText(bytes); }

bool hasBytes(const Record& record) {
  return record.type == WireType::kCounted || record.type == WireType::kGroup;
}

}  // namespace

WireFields::WireFields(schema::Reporter& out)
    : out_(out),
      packet_(out.packet()),
      guesses_wanted_(wantsAny(packet_, kInnerNumber, kInnerInteger, kInnerString, kInnerValue)),
      any_wanted_(guesses_wanted_ ||
                  wantsAny(packet_, kMessageName, kName, kType, kNumber, kWireType, kLength, kValue,
                           kDouble, kFloat, kInt64, kUint64, kInt32, kUint32, kBool, kString)),
      named_wanted_(any_wanted_ && !packet_.wantsTree()) {}

bool WireFields::wanted() const { return named_wanted_ || packet_.wants(kReplaced); }

void WireFields::add(const Field& field, uint64_t value, Range range) {
  packet_.addNumber(field, static_cast<int64_t>(value), out_.placed(range));
}

void WireFields::add(const Field& field, Bytes value, Range range) {
  packet_.addText(field, asText(value), out_.placed(range));
}

void WireFields::addMessage(const MessageType& type, Range range) {
  if (named_wanted_ && type.shape().name != kProtobuf.field.name) {
    add(kMessageName, asBytes(type.shape().name), range);
  }
}

void WireFields::addTag(const Record& record) {
  add(kWireType, static_cast<uint64_t>(record.type), record.tag);
  if (record.type == WireType::kCounted) add(kLength, record.body.bytes.size(), record.body.range);
  add(kValue, record.body.bytes, record.body.range);
}

void WireFields::addKnown(const FieldType& field, const Record& record) {
  if (!named_wanted_) return;
  add(kName, asBytes(field.member->id), record.tag);
  add(kType, static_cast<uint64_t>(field.type), record.tag);
  add(kNumber, record.number, record.whole);
  addTag(record);
}

void WireFields::addValue(ValueType type, int64_t number, Range range) {
  if (named_wanted_) add(fieldFor(type), number, range);
}

void WireFields::addValue(ValueType type, const Slice& bytes) {
  if (named_wanted_ && type == ValueType::kString) add(kString, bytes.bytes, bytes.range);
}

void WireFields::addReplaced(const FieldType& field, const Record& record) {
  add(kReplaced, asBytes(field.member->id), record.whole);
}

void WireFields::addUnknown(const Record& record, int depth) {
  if (!any_wanted_ && !out_.summarising()) return;
  const Slice& body = record.body;
  const bool text = record.type == WireType::kCounted && isText(body.bytes);
  schema::Member unnamed{std::to_string(record.number), schema::Type::kUnsigned64};
  if (hasBytes(record)) {
    unnamed.type = text ? schema::Type::kText : schema::Type::kBytes;
    out_.summarise(unnamed, body.bytes);
  } else {
    out_.summarise(unnamed, static_cast<int64_t>(record.value));
  }
  add(kName, asBytes("<UNKNOWN>"), record.tag);
  add(kNumber, record.number, record.whole);
  const Packet::Nested nested(packet_);
  addTag(record);
  if (text) {
    add(kString, body.bytes, body.range);
  } else if (!hasBytes(record)) {
    add(record.value <= UINT32_MAX ? kUint32 : kUint64, record.value, body.range);
  } else if (guesses_wanted_) {
    guessInside(body, depth + 1);
  }
}

// NOLINTNEXTLINE(misc-no-recursion): at most kDeepest messages deep.
void WireFields::guessInside(const Slice& bytes, int depth) {
  if (depth > kDeepest || !isMessage(bytes.bytes)) return;
  WireReader in(bytes);
  for (Record record; in.next(record);) {
    const Slice& body = record.body;
    add(kInnerNumber, record.number, record.whole);
    const Packet::Nested nested(packet_);
    if (!hasBytes(record)) {
      add(kInnerInteger, record.value, body.range);
    } else if (record.type == WireType::kCounted && isText(body.bytes)) {
      add(kInnerString, body.bytes, body.range);
    } else if (isMessage(body.bytes)) {
      guessInside(body, depth + 1);
    } else {
      add(kInnerValue, body.bytes, body.range);
    }
  }
}

}  // namespace nightjar::protobuf
