#pragma once

#include <cstddef>

namespace nightjar {

// The memory that all of a capture's reassembly may hold at once.
class Budget {
 public:
  // One holder's part of it.
  class Share {
   public:
    explicit Share(Budget& budget) : budget_(budget) {}
    Share(const Share&) = delete;
    ~Share() { set(0); }

    void set(size_t bytes) {
      budget_.used_ += bytes - bytes_;
      bytes_ = bytes;
    }
    size_t bytes() const { return bytes_; }
    bool canGrow() const { return budget_.used_ < kMostBytes; }

   private:
    Budget& budget_;
    size_t bytes_ = 0;
  };

 private:
  static constexpr size_t kMostBytes = size_t{256} * 1024 * 1024;

  size_t used_ = 0;
};

}  // namespace nightjar
