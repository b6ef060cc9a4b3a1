#include "protocols/application/dns_name.h"

#include <cstring>

namespace nightjar {
namespace {

constexpr uint32_t kLongestLabel = 63;
constexpr uint32_t kPointerMark = 0xc0;
// No name has more labels, so none needs more pointers.
constexpr int kMostPointers = 127;

}  // namespace

DnsName::DnsName(Cursor& in, const Cursor& message) {
  const uint32_t start = in.position();
  Cursor elsewhere = message;
  Cursor* from = &in;
  int pointers = 0;
  // A failed read gives 0, as does the end of the name.
  while (const uint32_t length = from->u8().value) {
    if (length >= kPointerMark && ++pointers <= kMostPointers) {
      const uint32_t target = (length - kPointerMark) << 8 | from->u8().value;
      if (!from->ok()) break;
      from = &(elsewhere = message);
      from->skip(target);
    } else if (length > kLongestLabel || !append(from->take(length).bytes)) {
      from->reject();
    }
  }
  range_ = in.since(start);
  if (elsewhere.malformed()) {
    in.reject();
  } else if (!elsewhere.ok()) {
    in.abandon();
  }
}

bool DnsName::append(Bytes label) {
  if (label.empty() || size_ + 1 + label.size() > text_.size()) return false;
  if (labels_++ > 0) text_[size_++] = '.';
  std::memcpy(&text_[size_], label.data(), label.size());
  size_ += static_cast<uint32_t>(label.size());
  return true;
}

}  // namespace nightjar
