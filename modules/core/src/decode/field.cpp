#include "decode/field.h"

#include <algorithm>
#include <numeric>

#include "decode/protocol.h"
#include "decode/text.h"
#include "errors.h"

namespace nightjar {
namespace {

constexpr size_t kLongestName = 100;

std::vector<const Field*>& registry() {
  static std::vector<const Field*> fields;
  return fields;
}

// Edits that turn one into the other, where swapping two neighbours is one edit.
size_t distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

Depth depthOf(const Protocol& protocol, Kind kind, const Traits& traits) {
  if (traits.whole_packet) return Depth::kApplication;
  if (traits.history) return std::max(protocol.depth, Depth::kHistory);
  // Even the frame as a field needs its bytes.
  return kind == Kind::kProtocol ? std::max(protocol.depth, Depth::kHeaders) : protocol.depth;
}

}  // namespace

std::string_view nameOf(std::span<const ValueName> names, int64_t value) {
  for (const ValueName& entry : names) {
    if (entry.value == value) return entry.name;
  }
  return {};
}

Field::Field(const Protocol& owner, std::string_view dotted_name, std::string_view short_label,
             Kind value_kind, const Traits& options)
    : id(static_cast<uint32_t>(registry().size())),
      protocol(owner),
      name(dotted_name),
      label(short_label),
      kind(value_kind),
      depth(depthOf(owner, value_kind, options)),
      traits(options) {
  registry().push_back(this);
}

const std::vector<const Field*>& Field::all() { return registry(); }

std::vector<const Field*> Field::byName() {
  std::vector<const Field*> fields = all();
  std::sort(fields.begin(), fields.end(), [](auto* a, auto* b) { return a->name < b->name; });
  return fields;
}

const Field* Field::find(std::string_view name) {
  for (const Field* field : all()) {
    if (field->name == name) return field;
  }
  return nullptr;
}

const Field& Field::nearest(std::string_view name) {
  const Field* best = all().front();
  size_t least = SIZE_MAX;
  for (const Field* field : byName()) {
    if (const size_t edits = distance(name.substr(0, kLongestName), field->name); edits < least) {
      least = edits;
      best = field;
    }
  }
  return *best;
}

const Field& Field::named(std::string_view name) {
  if (const Field* field = find(name)) return *field;
  Text message;
  (message << "There is no packet field \"").printable(asBytes(name.substr(0, kLongestName)));
  message << "\"; the nearest is " << nearest(name).name << ".";
  throw RequestError(std::string(message.view()));
}

void Selection::add(const Field& field) {
  if (has(field)) return;
  wanted_.at(field.id) = true;
  if (field.kind != Kind::kProtocol) ++counts_.at(field.protocol.field.id);
  depth_ = std::max(depth_, field.depth);
  whole_packet_ = whole_packet_ || field.traits.whole_packet;
}

}  // namespace nightjar
