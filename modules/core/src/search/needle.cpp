#include "search/needle.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "search/lanes.h"

// MinGW does not align the stack for these vectors.
#if defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>
#define NIGHTJAR_WIDE_LANES
#endif

namespace nightjar {
namespace {

constexpr char kCaseBit = 0x20;
constexpr size_t kLongest = 32;

using Halves = std::array<uint64_t, 2>;

constexpr size_t kBlock = 4 * sizeof(Lanes);

#ifdef NIGHTJAR_WIDE_LANES
// Passes blocks in which no place has the probes' bytes, twice as many places at a time.
[[gnu::target("avx2")]] size_t skipBlocks(std::string_view text, size_t at, std::string_view folded,
                                          const std::array<size_t, 3>& probes) {
  using Wide = char __attribute__((vector_size(32), aligned(1), may_alias));
  const auto [a, b, c] = probes;
  const Wide x = Wide{} + folded[a];
  const Wide y = Wide{} + folded[b];
  const Wide z = Wide{} + folded[c];
  for (; at + 2 * kBlock + folded.size() <= text.size(); at += kBlock) {
    const auto* first = reinterpret_cast<const Wide*>(&text[at + a]);
    const auto* second = reinterpret_cast<const Wide*>(&text[at + b]);
    const auto* third = reinterpret_cast<const Wide*>(&text[at + c]);
    const auto low = (((first[0] ^ x) | (second[0] ^ y) | (third[0] ^ z)) | kCaseBit) == kCaseBit;
    const auto high = (((first[1] ^ x) | (second[1] ^ y) | (third[1] ^ z)) | kCaseBit) == kCaseBit;
    if (_mm256_movemask_epi8(reinterpret_cast<__m256i>(low | high)) != 0) break;
  }
  return at;
}
#endif

}  // namespace

Needle::Needle(std::string_view text)
    : folded_(text.substr(0, kLongest)), probes_{0, folded_.size() / 2, folded_.size() - 1} {
  for (char& each : folded_) each |= kCaseBit;
}

bool Needle::agrees(const char* place, size_t index) const {
  return (place[index] | kCaseBit) == folded_[index];
}

bool Needle::isAt(const char* place) const {
  for (size_t index = 0; index < folded_.size(); ++index) {
    if (!agrees(place, index)) return false;
  }
  return true;
}

void Needle::tuneTo(std::string_view sample) {
  std::vector<const char*> places;
  for (size_t at = 0; at + folded_.size() <= sample.size(); ++at) places.push_back(&sample[at]);
  for (size_t& probe : probes_) {
    if (places.empty()) return;
    auto fewest = std::ssize(places) + 1;
    for (size_t index = 0; index < folded_.size(); ++index) {
      const auto passed =
          std::ranges::count_if(places, [&](const char* place) { return agrees(place, index); });
      if (passed < fewest) {
        fewest = passed;
        probe = index;
      }
    }
    std::erase_if(places, [&](const char* place) { return !agrees(place, probe); });
  }
}

size_t Needle::find(std::string_view text, size_t from) const {
  const auto [first, second, third] = probes_;
  const Lanes x = lanesOf(folded_[first]);
  const Lanes y = lanesOf(folded_[second]);
  const Lanes z = lanesOf(folded_[third]);
  // All bits are set for each of sixteen places that passes the probes.
  const auto passing = [&, a = first, b = second, c = third](const char* place) {
    const Lanes differences =
        (lanesAt(place + a) ^ x) | (lanesAt(place + b) ^ y) | (lanesAt(place + c) ^ z);
    return (differences & lanesOf(~kCaseBit)) == Lanes{};
  };

  size_t at = from;
  for (; at + kBlock + folded_.size() <= text.size(); at += kBlock) {
#ifdef NIGHTJAR_WIDE_LANES
    if (__builtin_cpu_supports("avx2")) at = skipBlocks(text, at, folded_, probes_);
#endif
    const char* block = &text[at];
    const std::array passed{passing(block), passing(block + 16), passing(block + 32),
                            passing(block + 48)};
    const auto any = std::bit_cast<Halves>(passed[0] | passed[1] | passed[2] | passed[3]);
    if ((any[0] | any[1]) == 0) [[likely]] {
      continue;
    }
    size_t offset = 0;
    for (uint64_t word : std::bit_cast<std::array<uint64_t, kBlock / 8>>(passed)) {
      for (word &= 0x0101010101010101U; word != 0; word &= word - 1) {
        const size_t place = offset + std::countr_zero(word) / 8;
        if (isAt(block + place)) return at + place;
      }
      offset += sizeof word;
    }
  }
  for (; at + folded_.size() <= text.size(); ++at) {
    if (isAt(&text[at])) return at;
  }
  return text.size();
}

}  // namespace nightjar
