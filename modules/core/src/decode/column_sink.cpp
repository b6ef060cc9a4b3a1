#include "decode/column_sink.h"

#include "decode/spelling.h"

namespace nightjar {

ColumnSink::ColumnSink(const std::vector<std::string>& names, schema::Catalog& catalog) {
  for (const std::string& name : names) {
    const Field& field = catalog.named(name);
    if (!selection().has(field)) {
      select(field);
      places_.resize(std::max<size_t>(places_.size(), field.id + 1));
      places_[field.id] = static_cast<uint32_t>(columns_.size());
      columns_.emplace_back();
    }
    order_.push_back(places_[field.id]);
    ++columns_[order_.back()].uses;
  }
}

void ColumnSink::number(const Field& field, int64_t value, Range, uint32_t) {
  Column& column = columns_[places_[field.id]];
  if (column.integers.size() >= kFullSize / sizeof value && !hasRoom(field, column)) return;
  column.integers.push_back(value);
  size_ += column.uses * sizeof value;
}

void ColumnSink::bytes(const Field& field, Bytes value, Range, uint32_t) {
  Column& column = columns_[places_[field.id]];
  const size_t size = column.text.size() + sizeof(uint32_t) * column.text_ends.size();
  if (size >= kFullSize && !hasRoom(field, column)) return;
  const size_t before = column.text.size();
  spellBytes(field, value, column.text);
  size_ += column.uses * (column.text.size() - before + sizeof(uint32_t));
  column.text_ends.push_back(static_cast<uint32_t>(column.text.size()));
}

// A small packet can unpack to gigabytes of values, so one cell gets no more than a whole batch.
bool ColumnSink::hasRoom(const Field& field, const Column& column) {
  const size_t first = column.row_ends.empty() ? 0 : column.row_ends.back();
  const size_t size = isNumber(field.kind)
                          ? sizeof(int64_t) * (column.integers.size() - first)
                          : sizeof(uint32_t) * (column.text_ends.size() - first) +
                                column.text.size() - (first == 0 ? 0 : column.text_ends[first - 1]);
  if (size < kFullSize) return true;
  if (std::ranges::count(overflowed_, &field) == 0) overflowed_.push_back(&field);
  return false;
}

void ColumnSink::endRow(const Frame& frame, Bytes) {
  for (const Field* field : overflowed_) {
    warnings_.emplace_back((Text() << "Frame " << frame.number << " has more than "
                                   << (kFullSize >> 20) << " MiB of " << field->name
                                   << ", so the rest of its values are left out.")
                               .view());
  }
  overflowed_.clear();
  ++row_count_;
  for (Column& column : columns_) {
    column.row_ends.push_back(
        static_cast<uint32_t>(column.integers.size() + column.text_ends.size()));
  }
  size_ += order_.size() * sizeof(uint32_t);
}

}  // namespace nightjar
