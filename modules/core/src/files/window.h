#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/file.h"

namespace nightjar {

// A buffered view of part of a file. It opens the file on demand, so it can be closed at any time.
// Throws InputError when the file has vanished, shrunk or been replaced.
class Window {
 public:
  Window(std::string path, std::string name) : path_(std::move(path)), name_(std::move(name)) {}

  // Gives fewer bytes than asked only at the end of the file. They are valid until the next call.
  Bytes view(uint64_t offset, size_t length) {
    if (offset < start_ || offset + length > start_ + filled_) return fill(offset, length);
    return {buffer_.data() + (offset - start_), length};
  }

  // Gives up the descriptor and the buffer.
  void close();

  bool isOpen() const { return file_.has_value(); }
  // As of the last read.
  uint64_t size() const { return status_ ? status_->size : 0; }

 private:
  Bytes fill(uint64_t offset, size_t length);

  std::string path_;
  std::string name_;
  std::optional<File> file_;
  std::optional<File::Status> status_;
  std::vector<uint8_t> buffer_;
  uint64_t start_ = 0;
  size_t filled_ = 0;
};

}  // namespace nightjar
