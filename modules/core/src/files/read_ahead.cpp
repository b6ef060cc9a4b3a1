#include "files/read_ahead.h"

#include "errors.h"

namespace nightjar {

ReadAhead::ReadAhead(const File& file, uint64_t start, uint64_t end)
    : file_(file),
      start_(start),
      chunks_((end - start + kChunkSize - 1) / kChunkSize),
      memory_(new uint8_t[kSlots * kChunkSize]),
      thread_([this] { work(); }) {}

ReadAhead::~ReadAhead() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  room_.notify_one();
  thread_.join();
}

bool ReadAhead::covers(uint64_t offset) const {
  if (offset < start_) return false;
  const uint64_t chunk = (offset - start_) / kChunkSize;
  return chunk >= current_ && chunk < std::min(chunks_, current_ + kSlots);
}

ReadAhead::Chunk ReadAhead::chunkAt(uint64_t offset) {
  const uint64_t wanted = (offset - start_) / kChunkSize;
  std::unique_lock lock(mutex_);
  for (;;) {
    Slot& slot = slots_[current_ % kSlots];
    if (!slot.ready) {
      hasUnclaimed() ? readNext(lock) : arrival_.wait(lock);
    } else if (current_ == wanted) {
      return {start_ + wanted * kChunkSize, {bufferOf(wanted), slot.size}};
    } else {
      slot.ready = false;
      // Waking the thread for several chunks at once saves system calls.
      if (claimed_ - ++current_ <= kSlots / 2) room_.notify_one();
    }
  }
}

void ReadAhead::work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) hasUnclaimed() ? readNext(lock) : room_.wait(lock);
}

void ReadAhead::readNext(std::unique_lock<std::mutex>& lock) {
  const uint64_t chunk = claimed_++;
  lock.unlock();
  size_t size = 0;
  try {
    size = file_.readAt(start_ + chunk * kChunkSize, {bufferOf(chunk), kChunkSize});
  } catch (const InputError&) {
    // The caller reads what is missing by itself, and so meets the failure in its place.
    size = 0;
  }
  lock.lock();
  slots_[chunk % kSlots] = {size, true};
  arrival_.notify_one();
}

}  // namespace nightjar
