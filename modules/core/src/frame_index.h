#pragma once

#include <functional>
#include <string>
#include <vector>

#include "decode/frame.h"
#include "files/file.h"
#include "history/history.h"

namespace nightjar {

// A file of each frame's record and history, as they lie in memory. It lives no longer than the
// process that wrote it. Each block of fixed-size entries is followed by their histories.
class FrameIndex {
 public:
  // Gives a record's bytes, valid until the next call.
  using ByteReader = std::function<Bytes(const Record&)>;

  explicit FrameIndex(const std::string& path);

  // Also links the requests that `replies` answer to this frame.
  void append(const Frame& frame, const History& history, const std::vector<Reply>& replies);

  // `row` must have been appended.
  Frame frameAt(uint64_t row) const { return entryAt(row).frame; }
  void readHistory(uint64_t row, History& history, const ByteReader& bytes_of) const;

 private:
  struct Entry {
    Frame frame;
    uint64_t history_offset = 0;
    uint64_t history_size = 0;
  };

  static constexpr size_t kEntriesPerBlock = 4096;

  void startBlock();
  void writeHistories();
  void link(uint64_t request_row, uint64_t reply_frame);
  uint64_t rowsWritten() const { return (block_offsets_.size() - 1) * kEntriesPerBlock; }
  uint64_t offsetOf(uint64_t row) const;
  Entry entryAt(uint64_t row) const;

  File file_;
  std::vector<uint64_t> block_offsets_;
  // Neither is written yet: the last block, and the latest histories.
  std::vector<Entry> entries_;
  Notes histories_;
  uint64_t histories_offset_ = 0;
};

}  // namespace nightjar
