#pragma once

#include <array>
#include <cstring>
#include <tuple>

#include "decode/packet.h"

namespace nightjar {

// Two endpoints in order, and a number that tells apart things between the same two.
class FlowKey {
 public:
  FlowKey() = default;
  FlowKey(const Endpoint& from, const Endpoint& to) {
    pack(from.address, words_.data());
    pack(to.address, &words_[2]);
    words_[4] = from.address.size() << 32 | from.port << 16 | to.port;
  }

  // The same key for both directions. Returns 1 if the endpoints were swapped for that, else 0.
  size_t ignoreDirection() {
    const uint64_t from_port = words_[4] >> 16 & 0xffff;
    const uint64_t to_port = words_[4] & 0xffff;
    if (std::tie(words_[0], words_[1], from_port) <= std::tie(words_[2], words_[3], to_port)) {
      return 0;
    }
    std::swap(words_[0], words_[2]);
    std::swap(words_[1], words_[3]);
    words_[4] = words_[4] >> 32 << 32 | to_port << 16 | from_port;
    return 1;
  }

  FlowKey about(uint32_t kind, uint64_t number) const {
    FlowKey key = *this;
    key.words_[4] |= uint64_t{kind} << 40;
    key.words_[5] = number;
    return key;
  }

  uint64_t hash() const {
    const uint64_t addresses = mix(words_[0] ^ kSeeds[0], words_[1] ^ kSeeds[1]) ^
                               mix(words_[2] ^ kSeeds[2], words_[3] ^ kSeeds[3]);
    return mix(addresses ^ kSeeds[6], mix(words_[4] ^ kSeeds[4], words_[5] ^ kSeeds[5]));
  }

  bool operator==(const FlowKey& other) const {
    uint64_t difference = 0;
    for (size_t i = 0; i < words_.size(); ++i) difference |= words_[i] ^ other.words_[i];
    return difference == 0;
  }

 private:
  // Random, so that no file can be made to collide.
  static const std::array<uint64_t, 7> kSeeds;

  static void pack(Bytes address, uint64_t* two_words) {
    if (address.size() == 16) {
      std::memcpy(two_words, address.data(), 16);
    } else if (address.size() >= 4) {
      uint32_t word = 0;
      std::memcpy(&word, address.data(), sizeof word);
      *two_words = word;
    }
  }
  static uint64_t mix(uint64_t a, uint64_t b) {
    const __uint128_t product = __uint128_t{a} * b;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }

  std::array<uint64_t, 6> words_{};
};

}  // namespace nightjar
