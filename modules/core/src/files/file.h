#pragma once

#include <string>
#include <utility>

#include "bytes.h"

namespace nightjar {

// An open file. All of the core's system calls are here. Failures throw InputError.
class File {
 public:
  struct Status {
    uint64_t size = 0;
    // Differs when another file has taken over the path.
    uint64_t identity = 0;
  };

  // `name` is what messages call the file.
  static File open(const std::string& path, const std::string& name);
  // Creates or empties a file that only this user may read.
  static File create(const std::string& path, const std::string& name);

  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}
  ~File();

  Status status() const;
  // Returns how many bytes were read, which is fewer than asked only at the end of the file.
  size_t readAt(uint64_t offset, std::span<uint8_t> into) const;
  void writeAt(uint64_t offset, Bytes data);

 private:
  File(const std::string& path, std::string name, int flags);
  [[noreturn]] void fail(const char* action) const;

  int descriptor_ = -1;
  std::string name_;
};

}  // namespace nightjar
