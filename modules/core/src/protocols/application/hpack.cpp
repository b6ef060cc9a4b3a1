#include "protocols/application/hpack.h"

#include <nghttp2/nghttp2.h>

#include <array>
#include <new>

namespace nightjar {
namespace {

constexpr size_t kLargestTable = size_t{256} * 1024;
constexpr size_t kDefaultTable = 4096;
constexpr size_t kSmallestEntry = 32;

// Adds an entry with an empty name and value to the table.
constexpr std::array<uint8_t, 3> kUnknownEntry{0x40, 0x00, 0x00};

}  // namespace

void HeaderInflater::Deleter::operator()(nghttp2_hd_inflater* inflater) const {
  nghttp2_hd_inflate_del(inflater);
}

void HeaderInflater::lose() {
  inflater_.reset();
  missed_blocks_ = true;
  in_block_ = false;
}

size_t HeaderInflater::memory() const {
  // For each entry the library takes this much more than the 32 bytes that HPACK reckons.
  constexpr size_t kOverhead = 200;
  constexpr size_t kStaticEntries = 61;
  if (!inflater_) return 0;
  const size_t entries = nghttp2_hd_inflate_get_num_table_entries(inflater_.get()) - kStaticEntries;
  return nghttp2_hd_inflate_get_dynamic_table_size(inflater_.get()) + entries * kOverhead;
}

void HeaderInflater::open() {
  nghttp2_hd_inflater* inflater = nullptr;
  if (nghttp2_hd_inflate_new(&inflater) != 0) throw std::bad_alloc();
  inflater_.reset(inflater);
  // The settings that allow a larger table may not have been captured.
  nghttp2_hd_inflate_change_table_size(inflater, kLargestTable);
  if (!missed_blocks_) return;
  // Entries are numbered from the newest, so later ones are right however many were missed.
  for (size_t size = 0; size < kDefaultTable; size += kSmallestEntry) {
    nghttp2_nv header{};
    int flags = 0;
    nghttp2_hd_inflate_hd2(inflater, &header, &flags, kUnknownEntry.data(), kUnknownEntry.size(),
                           0);
  }
  nghttp2_hd_inflate_end_headers(inflater);
}

std::optional<HeaderInflater::Header> HeaderInflater::next(Bytes& fragment, bool ends_block) {
  // The middle of a header would pass for other headers, and put them in the table.
  if (!in_block_) return std::nullopt;
  if (inflater_ == nullptr) open();
  nghttp2_nv header{};
  int flags = 0;
  const auto used = nghttp2_hd_inflate_hd2(inflater_.get(), &header, &flags, fragment.data(),
                                           fragment.size(), ends_block ? 1 : 0);
  if (used < 0) {
    lose();
    return std::nullopt;
  }
  fragment = fragment.subspan(used);
  if ((flags & NGHTTP2_HD_INFLATE_EMIT) != 0) {
    return Header{asText({header.name, header.namelen}), asText({header.value, header.valuelen})};
  }
  if (ends_block) nghttp2_hd_inflate_end_headers(inflater_.get());
  return std::nullopt;
}

}  // namespace nightjar
