#include "frame_index.h"

#include <type_traits>

#include "errors.h"

namespace nightjar {

static_assert(std::is_trivially_copyable_v<Frame>);
static_assert(sizeof(Frame) == 80, "docs/packets.md states the size of the index");

FrameIndex::FrameIndex(const std::string& path) : file_(File::create(path, "the packet index")) {}

void FrameIndex::flush() {
  file_.writeAt(written_ * sizeof(Frame), {reinterpret_cast<const uint8_t*>(unwritten_.data()),
                                           unwritten_.size() * sizeof(Frame)});
  written_ += unwritten_.size();
  unwritten_.clear();
}

Frame FrameIndex::at(uint64_t row) {
  if (row >= written_) return unwritten_[row - written_];
  Frame frame;
  const size_t size =
      file_.readAt(row * sizeof frame, {reinterpret_cast<uint8_t*>(&frame), sizeof frame});
  // A file that was emptied and then written further has a hole of zeros.
  if (size != sizeof frame || frame.number != row + 1) {
    throw InputError("The packet index was changed while in use; open the capture again.");
  }
  return frame;
}

}  // namespace nightjar
