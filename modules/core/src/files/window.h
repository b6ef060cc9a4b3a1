#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "files/file.h"

namespace nightjar {

class ReadAhead;

// A buffered view of part of a file. It opens the file on demand, so it can be closed at any time.
// Throws InputError when the file has vanished, shrunk or been replaced.
// With an empty path there is no file, and it shows the bytes that are fed to it.
class Window {
 public:
  Window(std::string path, std::string name);
  Window(const Window&) = delete;
  ~Window();

  // Gives fewer bytes than asked only at the end of the file. They are valid until the next call.
  Bytes view(uint64_t offset, size_t length) {
    if (offset < start_ || offset + length > start_ + shown_.size()) return fill(offset, length);
    return {shown_.data() + (offset - start_), length};
  }

  // Bytes that the other core has read are slow to reach unless they are asked for early.
  // Where records start is not known so far ahead, so it asks for as much as was just passed.
  void prefetch(uint64_t offset, size_t passed) const {
    constexpr size_t kCacheLine = 64;
    constexpr size_t kAhead = 2048;
    const size_t end = std::min<size_t>(offset - start_ + kAhead, shown_.size());
    for (size_t at = offset - start_ + kAhead - std::min(passed, kAhead); at < end;
         at += kCacheLine) {
      __builtin_prefetch(&shown_[at]);
    }
  }

  // Adds to the end, and forgets what lies before `needed_from`.
  void feed(Bytes bytes, uint64_t needed_from);

  // Gives up the descriptor and the buffers.
  void close();

  bool isFed() const { return path_.empty(); }
  bool isOpen() const { return file_.has_value(); }
  // As of the last read.
  uint64_t size() const { return status_ ? status_->size : 0; }

 private:
  Bytes fill(uint64_t offset, size_t length);
  Bytes read(uint64_t offset, size_t length);
  Bytes shownFrom(uint64_t offset, size_t length) const;

  std::string path_;
  std::string name_;
  std::optional<File> file_;
  std::optional<File::Status> status_;
  std::unique_ptr<ReadAhead> ahead_;
  std::vector<uint8_t> buffer_;
  // The bytes from `start_` on, in `buffer_` or in a chunk of `ahead_`.
  Bytes shown_;
  uint64_t start_ = 0;
  // How much has been read without a jump.
  uint64_t run_ = 0;
};

}  // namespace nightjar
