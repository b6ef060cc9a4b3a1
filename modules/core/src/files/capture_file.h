#pragma once

#include <memory>
#include <string>
#include <vector>

#include "files/format.h"

namespace nightjar {

struct FileSpec {
  std::string path;
  // What messages call it.
  std::string name;
  int64_t shift_ns = 0;
};

// One file of a capture, read a record at a time. It words what goes wrong with it.
class CaptureFile {
 public:
  // Throws InputError if the file cannot be read or plainly is no capture.
  CaptureFile(FileSpec spec, uint32_t number);

  // Moves `head` to the next record, if there is a whole one. Trouble adds a warning, except that
  // a file without a usable header throws InputError. Either ends the file.
  bool advance(bool growing, std::vector<std::string>& warnings);

  // Throws InputError if the bytes are no longer there.
  Bytes bytesOf(const Record& record) {
    const Bytes data = window_.view(record.offset, record.captured_length);
    if (data.size() < record.captured_length) failShortened();
    return data;
  }

  void end() { ended_ = true; }
  bool ended() const { return ended_; }
  const Record& head() const { return head_; }
  const FileSpec& spec() const { return spec_; }
  Window& window() { return window_; }
  uint64_t size() const { return window_.size(); }
  uint64_t position() const { return format_ ? format_->position() : 0; }

 private:
  bool recognise();
  void settleTime(int64_t previous_ns, std::vector<std::string>& warnings);
  std::string cutOff() const;
  [[noreturn]] void failShortened() const;

  FileSpec spec_;
  uint32_t number_;
  Window window_;
  std::unique_ptr<Format> format_;
  Record head_;
  bool ended_ = false;
  bool warned_of_time_ = false;
};

}  // namespace nightjar
