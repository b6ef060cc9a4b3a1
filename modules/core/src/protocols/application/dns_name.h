#pragma once

#include <array>

#include "decode/cursor.h"

namespace nightjar {

// A domain name, read with its compression undone (RFC 1035, 4.1.4).
class DnsName {
 public:
  // `message` is a cursor at the start of the message. If the name is bad or cut, so is `in`.
  DnsName(Cursor& in, const Cursor& message);

  std::string_view text() const {
    return size_ == 0 ? "<Root>" : std::string_view(text_.data(), size_);
  }
  // Of the dotted name, which is empty for the root.
  uint32_t size() const { return size_; }
  uint32_t labels() const { return labels_; }
  // The bytes at `in`, without those they point to.
  Range range() const { return range_; }

 private:
  bool append(Bytes label);

  std::array<char, 255> text_{};
  uint32_t size_ = 0;
  uint32_t labels_ = 0;
  Range range_;
};

}  // namespace nightjar
