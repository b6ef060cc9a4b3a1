#pragma once

#include <array>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "files/file.h"

namespace nightjar {

// Reads a file's coming chunks on a thread of its own. A caller that catches up with that thread
// reads chunks too, so that neither core idles.
class ReadAhead {
 public:
  static constexpr size_t kChunkSize = size_t{256} * 1024;

  struct Chunk {
    uint64_t offset;
    // Short or empty where reading ended or failed.
    Bytes bytes;
  };

  // `file` must outlive it.
  ReadAhead(const File& file, uint64_t start, uint64_t end);
  ReadAhead(const ReadAhead&) = delete;
  ~ReadAhead();

  // Whether `offset` is in the chunk given last or one of the next few.
  bool covers(uint64_t offset) const;

  // The chunk that holds a covered offset. Those before it are given up.
  Chunk chunkAt(uint64_t offset);

 private:
  static constexpr size_t kSlots = 8;

  struct Slot {
    size_t size = 0;
    bool ready = false;
  };

  void work();
  bool hasUnclaimed() const { return claimed_ < std::min(chunks_, current_ + kSlots); }
  void readNext(std::unique_lock<std::mutex>& lock);
  uint8_t* bufferOf(uint64_t chunk) const { return &memory_[chunk % kSlots * kChunkSize]; }

  const File& file_;
  const uint64_t start_;
  const uint64_t chunks_;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would fill it with zeros first.
  const std::unique_ptr<uint8_t[]> memory_;

  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable arrival_;
  std::array<Slot, kSlots> slots_;
  // Chunks are counted from `start_`. Only the caller changes `current_`.
  uint64_t current_ = 0;
  uint64_t claimed_ = 0;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace nightjar
