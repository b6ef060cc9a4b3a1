#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "files/capture_file.h"

namespace nightjar {

struct Progress {
  bool exhausted = false;
  uint64_t bytes_read = 0;
  uint64_t bytes_total = 0;
};

// Reads files as one sequence: always the earliest of their next records, ties by file order.
class Merger {
 public:
  // At most this many files have a descriptor and a buffer at a time.
  static constexpr size_t kMostOpenFiles = 16;

  // Adds all of them, or throws InputError and adds none.
  void add(const std::vector<FileSpec>& specs);

  // Looks for records in the files that are new or had run out while growing.
  void resume(bool growing);

  // Null if there is none for now. The record and `data` are valid until the next call.
  const Record* next(Bytes& data);

  Progress progress();

  // The bytes of a record that `next` gave earlier, valid until the next call.
  Bytes bytesOf(const Record& record) { return use(record.file).bytesOf(record); }

  // An arriving file without whose next bytes `next` cannot go on.
  std::optional<uint32_t> starved() const { return starved_; }
  // Gives that file more, or tells that it has grown. Throws RequestError for any other.
  void feed(uint32_t file, Bytes bytes, bool last);

  // Those described so far, by file.
  std::vector<const Interface*> interfaces() const;

  std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

 private:
  struct Entry {
    std::unique_ptr<CaptureFile> file;
    bool queued = false;
  };
  // A file's next time and its number.
  using Head = std::pair<int64_t, uint32_t>;

  CaptureFile& use(uint32_t number) {
    CaptureFile& file = *entries_[number].file;
    if (!file.window().isOpen() && !file.window().isFed()) [[unlikely]]
      makeRoomFor(number);
    return file;
  }
  void makeRoomFor(uint32_t number);
  bool advance(uint32_t number);
  void enqueue(uint32_t number);
  void requeueCurrent();

  std::vector<Entry> entries_;
  // A heap, earliest first.
  std::vector<Head> queue_;
  // The file that gave the last record. It moves on only when that record's bytes are done with.
  std::optional<uint32_t> current_;
  std::optional<uint32_t> starved_;
  // Oldest first.
  std::vector<uint32_t> open_;
  std::vector<std::string> warnings_;
  bool growing_ = false;
};

}  // namespace nightjar
