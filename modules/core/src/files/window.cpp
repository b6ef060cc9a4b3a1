#include "files/window.h"

#include <algorithm>

#include "errors.h"

namespace nightjar {
namespace {

constexpr size_t kSmallestRead = 4096;
// Small enough to stay in the processor's cache between the read and the decoding.
constexpr size_t kLargestReadAhead = size_t{128} * 1024;

}  // namespace

void Window::close() {
  file_.reset();
  buffer_ = std::vector<uint8_t>();
  filled_ = 0;
}

Bytes Window::fill(uint64_t offset, size_t length) {
  if (!file_) file_.emplace(File::open(path_, name_));
  const File::Status now = file_->status();
  if (status_ && (now.identity != status_->identity || now.size < status_->size)) {
    throw InputError(name_ + " was shortened or replaced while in use; open it again.");
  }
  status_ = now;

  // Reading ahead doubles while reads follow each other, so a jump or a peek stays cheap.
  const bool sequential = offset >= start_ && offset <= start_ + filled_;
  const size_t ahead = sequential ? std::min(2 * filled_, kLargestReadAhead) : 0;
  const uint64_t left = now.size - std::min(offset, now.size);
  const size_t wanted = std::min<uint64_t>(std::max({length, ahead, kSmallestRead}), left);
  if (buffer_.size() < wanted) buffer_.resize(wanted);
  start_ = offset;
  filled_ = 0;  // In case the read throws.
  filled_ = file_->readAt(offset, {buffer_.data(), wanted});
  return {buffer_.data(), std::min(length, filled_)};
}

}  // namespace nightjar
