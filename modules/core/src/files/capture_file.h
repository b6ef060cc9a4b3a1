#pragma once

#include <memory>
#include <string>
#include <vector>

#include "files/format.h"

namespace nightjar {

struct FileSpec {
  // Empty if its bytes are fed.
  std::string path{};
  // What messages call it.
  std::string name;
  int64_t shift_ns = 0;
  // More of it is to come, until `feed` says otherwise. Other files wait, to stay in order of time.
  bool arriving = false;
  // The first bytes of a fed file.
  std::string head{};
  // For a pcap file, which does not say these itself.
  std::string interface_name{};
  OwnAddresses own{};
};

// One file of a capture, read a record at a time. It words what goes wrong with it.
class CaptureFile {
 public:
  // Throws InputError if the file cannot be read or plainly is no capture.
  CaptureFile(FileSpec spec, uint32_t number);

  // Moves `head` to the next record, if there is a whole one. Trouble adds a warning, except that
  // a file without a usable header throws InputError. Either ends the file.
  bool advance(bool growing, std::vector<std::string>& warnings);

  // The record's options and far time lie around them in memory. Throws InputError if the bytes are
  // no longer there.
  Bytes bytesOf(const Record& record) {
    const size_t length = record.captured_length;
    const size_t size =
        record.options_length == 0 ? length : pcapng::padded(length) + record.options_length;
    const size_t before = record.has_far_time ? pcapng::kTicksBefore : 0;
    const Bytes bytes = window_.view(record.offset - before, before + size);
    if (bytes.size() < before + size) failShortened();
    return bytes.subspan(before, length);
  }

  // For a file that has run out while arriving. `bytes` is empty if it has a path.
  void feed(Bytes bytes, bool last);

  void addInterfacesTo(std::vector<const Interface*>& all) const;

  void end() { ended_ = true; }
  bool ended() const { return ended_; }
  bool arriving() const { return spec_.arriving && !ended_; }
  // Only after `advance` has found one.
  const Record& head() const { return head_; }
  Window& window() { return window_; }
  uint64_t size() const { return window_.size(); }
  uint64_t position() const { return format_ ? format_->position() : 0; }

 private:
  bool recognise();
  void passOnRemarks(std::vector<std::string>& warnings);
  void settleTime(std::vector<std::string>& warnings);
  std::string cutOff() const;
  [[noreturn]] void failShortened() const;

  FileSpec spec_;
  // What each record starts as.
  const Record blank_;
  Window window_;
  std::unique_ptr<Format> format_;
  Record head_;
  int64_t previous_ns_ = 0;
  bool ended_ = false;
  bool warned_of_time_ = false;
};

}  // namespace nightjar
