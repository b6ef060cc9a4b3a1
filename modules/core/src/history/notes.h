#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <vector>

#include "bytes.h"

namespace nightjar {

// Plain values end to end, as they lie in memory.
class Notes {
 public:
  template <typename Value>
  void put(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    std::memcpy(extend(sizeof value), &value, sizeof value);
  }
  void putBytes(Bytes bytes) {
    put(static_cast<uint32_t>(bytes.size()));
    append(bytes);
  }
  void append(Bytes bytes) { std::copy(bytes.begin(), bytes.end(), extend(bytes.size())); }

  Bytes bytes() const { return {storage_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  uint8_t* extend(size_t count) {
    if (size_ + count > storage_.size()) [[unlikely]]
      storage_.resize(2 * (size_ + count));
    size_ += count;
    return storage_.data() + size_ - count;
  }

  std::vector<uint8_t> storage_;
  size_t size_ = 0;
};

// Reads notes in the order they were put. Past their end it gives default values and no bytes.
class NoteReader {
 public:
  NoteReader() = default;
  // Sees notes that are put later too.
  explicit NoteReader(const Notes& notes) : notes_(&notes) {}

  template <typename Value>
  Value get() {
    Value value{};
    const Bytes bytes = take(sizeof value);
    if (!bytes.empty()) std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    return value;
  }
  // Valid until more notes are put.
  Bytes getBytes() { return take(get<uint32_t>()); }

  // Consumes what one `putBytes` wrote, as notes of their own.
  NoteReader getNotes() {
    const size_t size = getBytes().size();
    NoteReader part = *this;
    part.position_ = position_ - size;
    part.end_ = position_;
    return part;
  }

  void skipAll() { position_ += left(); }
  bool more() const { return left() > 0; }

 private:
  size_t left() const {
    return notes_ == nullptr ? 0 : std::min(end_, notes_->bytes().size()) - position_;
  }
  Bytes take(size_t count) {
    if (count == 0 || count > left()) return {};
    position_ += count;
    return notes_->bytes().subspan(position_ - count, count);
  }

  const Notes* notes_ = nullptr;
  size_t position_ = 0;
  size_t end_ = SIZE_MAX;
};

}  // namespace nightjar
