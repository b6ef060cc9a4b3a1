#pragma once

#include <string>
#include <vector>

#include "decode/sink.h"
#include "decode/text.h"
#include "schema/catalog.h"

namespace nightjar {

// Laid out as the Column message in core.proto.
struct Column {
  std::vector<uint32_t> row_ends;
  std::vector<int64_t> integers;
  Text text;
  std::vector<uint32_t> text_ends;
  // How often the request names it.
  size_t uses = 0;
};

// Collects some fields of many packets.
class ColumnSink final : public RowSink {
 public:
  // A name may repeat. Throws RequestError for an unknown one.
  explicit ColumnSink(const std::vector<std::string>& names,
                      schema::Catalog& catalog = schema::Catalog::builtIn());

  void number(const Field& field, int64_t value, Range range, uint32_t level) override;
  void bytes(const Field& field, Bytes value, Range range, uint32_t level) override;
  void endRow(const Frame& frame, Bytes data) override;
  bool full() const override { return size_ >= kFullSize; }

  uint32_t rowCount() const { return row_count_; }
  size_t columnCount() const { return order_.size(); }
  const Column& column(size_t position) const { return columns_[order_[position]]; }
  // One for each cell whose values were too many to keep.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  static constexpr size_t kFullSize = size_t{64} * 1024 * 1024;

  bool hasRoom(const Field& field, const Column& column);

  // One for each distinct field.
  std::vector<Column> columns_;
  // Places in `columns_`, by Field::id and by position in the request.
  std::vector<uint32_t> places_;
  std::vector<uint32_t> order_;
  uint32_t row_count_ = 0;
  size_t size_ = 0;
  // Of this row.
  std::vector<const Field*> overflowed_;
  std::vector<std::string> warnings_;
};

}  // namespace nightjar
