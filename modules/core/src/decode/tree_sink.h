#pragma once

#include <string>
#include <vector>

#include "decode/sink.h"

namespace nightjar {

// As the TreeNode message in core.proto.
struct TreeNode {
  uint32_t depth = 0;
  std::string_view field;
  std::string text;
  Range range;
};

// Collects every field of one packet as lines for people.
class TreeSink final : public Sink {
 public:
  TreeSink();

  void layer(const Protocol& protocol, uint32_t offset) override;
  void number(const Field& field, int64_t value, Range range, uint32_t level) override;
  void bytes(const Field& field, Bytes value, Range range, uint32_t level) override;

  const Selection& selection() const { return selection_; }
  const std::vector<TreeNode>& nodes() const { return nodes_; }

 private:
  void add(const Field& field, const Text& value, Range range, uint32_t level);

  Selection selection_;
  std::vector<TreeNode> nodes_;
  size_t layer_ = 0;
};

}  // namespace nightjar
