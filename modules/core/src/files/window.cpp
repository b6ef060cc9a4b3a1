#include "files/window.h"

#include <algorithm>

#include "errors.h"
#include "files/read_ahead.h"

namespace nightjar {
namespace {

constexpr size_t kSmallestRead = 4096;
// Small enough to stay in the processor's cache between the read and the decoding.
constexpr size_t kLargestRead = size_t{128} * 1024;
// A second thread pays once this much has been read in order, and as much again is left.
constexpr uint64_t kLongRun = uint64_t{1024} * 1024;

}  // namespace

Window::Window(std::string path, std::string name)
    : path_(std::move(path)), name_(std::move(name)) {}

Window::~Window() = default;

void Window::feed(Bytes bytes, uint64_t needed_from) {
  buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<ptrdiff_t>(needed_from - start_));
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
  start_ = needed_from;
  shown_ = buffer_;
  status_ = {.size = start_ + buffer_.size()};
}

void Window::close() {
  ahead_.reset();
  file_.reset();
  buffer_ = std::vector<uint8_t>();
  shown_ = {};
  run_ = 0;
}

Bytes Window::fill(uint64_t offset, size_t length) {
  if (isFed()) return shownFrom(offset, length);
  if (ahead_ && ahead_->covers(offset)) {
    const ReadAhead::Chunk chunk = ahead_->chunkAt(offset);
    start_ = chunk.offset;
    shown_ = chunk.bytes;
    run_ = 0;
    // What lies across two chunks is read again, which is rare enough.
    if (const Bytes found = shownFrom(offset, length); found.size() == length) return found;
  }
  return read(offset, length);
}

Bytes Window::read(uint64_t offset, size_t length) {
  if (!file_) file_.emplace(File::open(path_, name_));
  const File::Status now = file_->status();
  if (status_ && (now.identity != status_->identity || now.size < status_->size)) {
    throw InputError(name_ + " was shortened or replaced while in use; open it again.");
  }
  status_ = now;

  // Reads grow while they follow each other, so a jump or a peek stays cheap.
  if (offset < start_ || offset > start_ + shown_.size()) run_ = 0;
  const uint64_t left = now.size - std::min(offset, now.size);
  const size_t usual = std::clamp<uint64_t>(run_, kSmallestRead, kLargestRead);
  const size_t wanted = std::min<uint64_t>(std::max(length, usual), left);
  shown_ = {};  // In case the read throws.
  if (buffer_.size() < wanted) buffer_.resize(wanted);
  start_ = offset;
  shown_ = {buffer_.data(), file_->readAt(offset, {buffer_.data(), wanted})};
  run_ += shown_.size();
  if (run_ >= kLongRun && left - wanted >= kLongRun) {
    ahead_ = std::make_unique<ReadAhead>(*file_, offset + wanted, now.size);
    run_ = 0;
  }
  return shownFrom(offset, length);
}

Bytes Window::shownFrom(uint64_t offset, size_t length) const {
  if (offset < start_ || offset - start_ > shown_.size()) return {};
  const Bytes rest = shown_.subspan(offset - start_);
  return rest.first(std::min(length, rest.size()));
}

}  // namespace nightjar
