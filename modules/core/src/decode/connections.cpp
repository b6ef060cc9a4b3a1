#include "decode/connections.h"

#include <algorithm>
#include <cstring>
#include <random>

namespace nightjar {
namespace {

// An address in two words, and a port.
std::array<uint64_t, 3> wordsOf(const Endpoint& endpoint) {
  std::array<uint64_t, 3> words{0, 0, endpoint.port};
  if (endpoint.address.size() == 16) {
    std::memcpy(words.data(), endpoint.address.data(), 16);
  } else {
    uint32_t address = 0;
    std::memcpy(&address, endpoint.address.data(), sizeof address);
    words[0] = address;
  }
  return words;
}

uint64_t mix(uint64_t a, uint64_t b) {
  const __uint128_t product = __uint128_t{a} * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

}  // namespace

Connections::Connections(size_t generation_size) : generation_size_(generation_size) {
  std::random_device random;
  for (uint64_t& seed : seeds_) seed = uint64_t{random()} << 32 | random();
}

Connections::Match Connections::find(Transport transport, const Endpoint& from,
                                     const Endpoint& to) {
  auto low = wordsOf(from);
  auto high = wordsOf(to);
  const size_t sender = high < low ? 1 : 0;
  if (sender == 1) std::swap(low, high);
  const uint64_t family = from.address.size() << 8 | static_cast<uint64_t>(transport);
  const Key key{low[0], low[1], high[0], high[1], family << 32 | low[2] << 16 | high[2]};
  const uint32_t hash = hashOf(key);
  if (Connection* known = young_.find(key, hash)) return {*known, sender};

  Connection connection;
  if (const Connection* aging = old_.find(key, hash)) {
    connection = *aging;
  } else {
    restart(transport, connection);
  }
  if (young_.size() == generation_size_) {
    std::swap(young_, old_);
    young_.clear();
  }
  return {young_.insert(key, hash, connection), sender};
}

void Connections::restart(Transport transport, Connection& connection) {
  connection = {.stream = stream_counts_[static_cast<size_t>(transport)]++};
}

uint32_t Connections::hashOf(const Key& key) const {
  const uint64_t addresses =
      mix(key[0] ^ seeds_[0], key[1] ^ seeds_[1]) ^ mix(key[2] ^ seeds_[2], key[3] ^ seeds_[3]);
  return static_cast<uint32_t>(mix(addresses ^ seeds_[4], key[4] ^ seeds_[5]));
}

Connection* Connections::Generation::find(const Key& key, uint32_t hash) {
  const size_t mask = slots_.size() - 1;
  for (size_t slot = hash & mask; slots_[slot] != 0; slot = (slot + 1) & mask) {
    Entry& entry = entries_[slots_[slot] - 1];
    if (entry.hash == hash && entry.key == key) return &entry.connection;
  }
  return nullptr;
}

Connection& Connections::Generation::insert(const Key& key, uint32_t hash,
                                            const Connection& connection) {
  if (2 * entries_.size() == slots_.size()) {
    slots_.assign(2 * slots_.size(), 0);
    for (size_t entry = 0; entry < entries_.size(); ++entry) link(entry);
  }
  entries_.push_back({key, hash, connection});
  link(entries_.size() - 1);
  return entries_.back().connection;
}

void Connections::Generation::clear() {
  entries_.clear();
  std::fill(slots_.begin(), slots_.end(), 0);
}

void Connections::Generation::link(size_t entry) {
  const size_t mask = slots_.size() - 1;
  size_t slot = entries_[entry].hash & mask;
  while (slots_[slot] != 0) slot = (slot + 1) & mask;
  slots_[slot] = static_cast<uint32_t>(entry + 1);
}

}  // namespace nightjar
