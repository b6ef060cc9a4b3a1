#pragma once

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <utility>

#include "filter/value.h"

namespace nightjar::filter {

// The occurrences of one field in the current packet.
struct Slot {
  uint32_t count = 0;
  // Kept only if the filter reads them, since a protocol's value is its whole payload.
  bool keeps_values = false;
  std::vector<Value> values;
  // If set, `layers` says for each value how often the field's protocol had appeared by then.
  const Slot* protocol = nullptr;
  std::vector<uint32_t> layers;

  // In parts, since copying a Value that was just put together would stall.
  [[gnu::always_inline]] void add(Wide number, Bytes bytes) {
    Value& value = values.emplace_back();
    value.number = number;
    value.bytes = bytes;
    if (protocol != nullptr) layers.push_back(protocol->count);
  }
};

// What a filter knows of the current packet.
class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;

  // Makes the slot if there is none. It never moves.
  Slot& slotFor(const Field& field) {
    if (by_id_[field.id] == nullptr) {
      by_id_[field.id] = slots_.emplace_back(std::make_unique<Slot>()).get();
      fields_.push_back(&field);
    }
    return *by_id_[field.id];
  }
  const std::vector<const Field*>& fields() const { return fields_; }

  void add(const Field& field, int64_t number) {
    Slot& slot = *by_id_[field.id];
    ++slot.count;
    if (!slot.keeps_values || !hasRoomFor(0)) return;
    const bool natural = field.kind == Kind::kUnsigned;
    slot.add(natural ? Wide{static_cast<uint64_t>(number)} : Wide{number}, {});
  }

  void add(const Field& field, Bytes bytes) {
    Slot& slot = *by_id_[field.id];
    ++slot.count;
    if (slot.keeps_values && hasRoomFor(bytes.size())) slot.add(0, copy(bytes));
  }

  // The bytes that these two give last until `clear`.
  std::span<uint8_t> allocate(size_t size) {
    allocated_ = true;
    return {static_cast<uint8_t*>(memory_.allocate(size, 1)), size};
  }
  std::span<uint8_t> copy(Bytes bytes) {
    const std::span<uint8_t> kept = allocate(bytes.size());
    std::ranges::copy(bytes, kept.begin());
    return kept;
  }

  // Whether values were left out since `clear`.
  bool overflowed() const { return kept_ > kMostKept; }

  void clear() {
    for (const std::unique_ptr<Slot>& slot : slots_) {
      slot->count = 0;
      slot->values.clear();
      slot->layers.clear();
    }
    kept_ = 0;
    if (std::exchange(allocated_, false)) memory_.release();
  }

 private:
  // Enough that only a reassembled message needs the heap.
  static constexpr size_t kReserved = size_t{256} * 1024;
  // A small packet can unpack to gigabytes of values.
  static constexpr size_t kMostKept = size_t{256} * 1024 * 1024;

  bool hasRoomFor(size_t bytes) { return (kept_ += sizeof(Value) + bytes) <= kMostKept; }

  std::array<Slot*, Field::kMost> by_id_{};
  std::vector<std::unique_ptr<Slot>> slots_;
  std::vector<const Field*> fields_;
  std::vector<uint8_t> reserve_ = std::vector<uint8_t>(kReserved);
  std::pmr::monotonic_buffer_resource memory_{reserve_.data(), reserve_.size()};
  bool allocated_ = false;
  size_t kept_ = 0;
};

}  // namespace nightjar::filter
