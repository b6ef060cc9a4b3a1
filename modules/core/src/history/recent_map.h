#pragma once

#include <list>
#include <vector>

#include "history/flow_key.h"

namespace nightjar {

// A hash table that forgets what was used longest ago. Entries that are retired have a bound of
// their own, so that many short connections do not push out a long and quiet one.
template <typename Value>
class RecentMap {
 public:
  class Entry : public Value {
    friend RecentMap;

    FlowKey key_;
    typename std::list<Entry>::iterator place_;
    bool retired_ = false;
  };

  explicit RecentMap(size_t most_active, size_t most_retired = 0)
      : most_active_(most_active), most_retired_(most_retired) {}

  // Null if there is none. An entry stays in place until it is erased or forgotten.
  Entry* find(const FlowKey& key) {
    const uint64_t hash = key.hash();
    size_t at = hash & mask();
    while (slots_[at].entry != nullptr &&
           (slots_[at].hash != hash || slots_[at].entry->key_ != key)) {
      at = (at + 1) & mask();
    }
    Entry* entry = slots_[at].entry;
    // Keeping the order costs more than the look-up, and matters only near the bound.
    if (entry != nullptr && !entry->retired_ && 2 * active_.size() > most_active_) {
      active_.splice(active_.end(), active_, entry->place_);
    }
    return entry;
  }

  // The key must be new.
  Entry& insert(const FlowKey& key) {
    if (active_.size() == most_active_) erase(active_.front());
    if (2 * (active_.size() + retired_.size()) == slots_.size()) grow();
    Entry& entry = active_.emplace_back();
    entry.key_ = key;
    entry.place_ = std::prev(active_.end());
    link({key.hash(), &entry});
    return entry;
  }

  void retire(Entry& entry) {
    if (entry.retired_) return;
    if (retired_.size() == most_retired_) erase(retired_.front());
    entry.retired_ = true;
    retired_.splice(retired_.end(), active_, entry.place_);
  }

  void erase(Entry& entry) {
    size_t hole = entry.key_.hash() & mask();
    while (slots_[hole].entry != &entry) hole = (hole + 1) & mask();
    // Those that had to pass it move up, so that no search ends early.
    for (size_t at = (hole + 1) & mask(); slots_[at].entry != nullptr; at = (at + 1) & mask()) {
      if (((at - slots_[at].hash) & mask()) >= ((at - hole) & mask())) {
        slots_[std::exchange(hole, at)] = slots_[at];
      }
    }
    slots_[hole] = {};
    (entry.retired_ ? retired_ : active_).erase(entry.place_);
  }

  // The retired ones come first.
  template <typename Visitor>
  void forEach(const Visitor& visitor) {
    for (Entry& entry : retired_) visitor(entry);
    for (Entry& entry : active_) visitor(entry);
  }

 private:
  // With the hash here, a search passes other entries without fetching them from memory.
  struct Slot {
    uint64_t hash = 0;
    Entry* entry = nullptr;
  };

  size_t mask() const { return slots_.size() - 1; }

  void link(const Slot& slot) {
    size_t at = slot.hash & mask();
    while (slots_[at].entry != nullptr) at = (at + 1) & mask();
    slots_[at] = slot;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (const Slot& slot : old) {
      if (slot.entry != nullptr) link(slot);
    }
  }

  size_t most_active_;
  size_t most_retired_;
  // Each has its oldest entry first.
  std::list<Entry> active_;
  std::list<Entry> retired_;
  // At most half are taken. The size is a power of two.
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

}  // namespace nightjar
