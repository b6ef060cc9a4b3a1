#pragma once

#include <string>
#include <vector>

#include "decode/frame.h"
#include "files/file.h"

namespace nightjar {

// A file of Frames as they lie in memory. It lives no longer than the process that wrote it.
class FrameIndex {
 public:
  explicit FrameIndex(const std::string& path);

  void append(const Frame& frame) {
    unwritten_.push_back(frame);
    if (unwritten_.size() >= kFramesPerWrite) flush();
  }

  void flush();

  // `row` must have been appended.
  Frame at(uint64_t row);

 private:
  static constexpr size_t kFramesPerWrite = 4096;

  File file_;
  uint64_t written_ = 0;
  std::vector<Frame> unwritten_;
};

}  // namespace nightjar
