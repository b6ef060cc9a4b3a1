#include "files/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "errors.h"

namespace nightjar {

File File::open(const std::string& path, const std::string& name) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  return {path, name, O_RDONLY | O_NONBLOCK};
}

File File::create(const std::string& path, const std::string& name) {
  return {path, name, O_RDWR | O_CREAT | O_TRUNC};
}

File::File(const std::string& path, std::string name, int flags) : name_(std::move(name)) {
  descriptor_ = ::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor_ < 0) fail("open");
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File::Status File::status() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) fail("read");
  if (!S_ISREG(status.st_mode)) throw InputError(name_ + " is not a regular file.");
  return {static_cast<uint64_t>(status.st_size), status.st_ino};
}

size_t File::readAt(uint64_t offset, std::span<uint8_t> into) const {
  size_t done = 0;
  while (done < into.size()) {
    const ssize_t count =
        ::pread(descriptor_, &into[done], into.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count > 0) {
      done += count;
    } else if (errno != EINTR) {
      fail("read");
    }
  }
  return done;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file.
void File::writeAt(uint64_t offset, Bytes data) {
  size_t done = 0;
  while (done < data.size()) {
    const ssize_t count =
        ::pwrite(descriptor_, &data[done], data.size() - done, static_cast<off_t>(offset + done));
    if (count >= 0) {
      done += count;
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

void File::fail(const char* action) const {
  const std::string reason = std::generic_category().message(errno);
  throw InputError(std::string("Cannot ") + action + " " + name_ + ": " + reason + ".");
}

}  // namespace nightjar
