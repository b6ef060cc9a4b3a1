#include "decode/tree_sink.h"

namespace nightjar {
namespace {

constexpr size_t kMostHexBytes = 32;

}  // namespace

TreeSink::TreeSink() {
  for (const Field* field : Field::all()) {
    if (field->traits.show != Show::kHidden) selection_.add(*field);
  }
}

void TreeSink::layer(const Protocol& protocol, uint32_t offset) {
  layer_ = nodes_.size();
  nodes_.push_back({0, protocol.name, std::string(protocol.label), {offset, 0}});
}

void TreeSink::number(const Field& field, int64_t value, Range range, uint32_t level) {
  const std::string_view name = nameOf(field.traits.names, value);
  Text text;
  if (!name.empty()) text << name << " (";
  if (field.kind == Kind::kFlag) {
    text << (value != 0 ? "Set" : "Not set");
  } else if (field.kind == Kind::kDate) {
    text.utcDate(value);
  } else if (field.kind == Kind::kEpoch || field.kind == Kind::kDuration) {
    text.seconds(value) << " seconds";
  } else if (field.traits.hex_digits != 0) {
    text.hex(value, field.traits.hex_digits);
  } else {
    text << value;
  }
  if (!name.empty()) text << ")";
  add(field, text, range, level);
}

void TreeSink::bytes(const Field& field, Bytes value, Range range, uint32_t level) {
  Text text;
  if (field.kind == Kind::kHex && value.size() > kMostHexBytes) {
    text.hexBytes(value.first(kMostHexBytes)) << "… (" << value.size() << " bytes)";
  } else {
    spell(field, value, text);
  }
  add(field, text, range, level);
}

void TreeSink::add(const Field& field, const Text& value, Range range, uint32_t level) {
  std::string line = std::string(field.label).append(": ").append(value.view());
  TreeNode& heading = nodes_[layer_];
  if (field.traits.show == Show::kHeadline) heading.text.append(", ").append(line);
  // A layer reaches as far as its fields do.
  if (range.length != 0 && field.traits.show != Show::kPayload) {
    const uint32_t reach = range.offset + range.length - heading.range.offset;
    heading.range.length = std::max(heading.range.length, reach);
  }
  nodes_.push_back({level, field.name, std::move(line), range});
}

}  // namespace nightjar
