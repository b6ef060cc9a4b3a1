#pragma once

#include <cstdint>
#include <map>

namespace nightjar {

// The frames in which a database connection's statements were prepared.
class PreparedStatements {
 public:
  // Gives up the one with the lowest key if it is full.
  void add(uint64_t key, uint64_t frame) {
    frames_[key] = frame;
    if (frames_.size() > kMost) frames_.erase(frames_.begin());
  }
  void remove(uint64_t key) { frames_.erase(key); }

  // 0 if that was not captured.
  uint64_t frameOf(uint64_t key) const {
    const auto found = frames_.find(key);
    return found == frames_.end() ? 0 : found->second;
  }

  size_t memory() const { return frames_.size() * kNodeBytes; }

 private:
  static constexpr size_t kNodeBytes = 64;
  static constexpr size_t kMost = 1024;

  std::map<uint64_t, uint64_t> frames_;
};

}  // namespace nightjar
