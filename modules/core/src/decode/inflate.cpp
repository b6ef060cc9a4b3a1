#include "decode/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

namespace nightjar {
namespace {

// zlib's codes for a window of any size.
constexpr int kGzipOrZlib = MAX_WBITS + 32;
constexpr int kBare = -MAX_WBITS;

std::optional<std::vector<uint8_t>> inflatedAs(int format, Bytes packed) {
  z_stream stream{};
  if (inflateInit2(&stream, format) != Z_OK) return std::nullopt;
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  std::vector<uint8_t> out;
  int status = Z_OK;
  while (status == Z_OK && stream.avail_out == 0 && out.size() < kMostInflatedBytes) {
    out.resize(std::min(2 * out.size() + 4 * packed.size() + 256, kMostInflatedBytes));
    stream.next_out = out.data() + stream.total_out;
    stream.avail_out = static_cast<uInt>(out.size() - stream.total_out);
    status = inflate(&stream, Z_NO_FLUSH);
  }
  out.resize(stream.total_out);
  inflateEnd(&stream);
  if (status != Z_STREAM_END && (status == Z_DATA_ERROR || out.empty())) return std::nullopt;
  return out;
}

}  // namespace

std::optional<std::vector<uint8_t>> inflated(Bytes packed) {
  // Servers that say "deflate" send it both with and without zlib's header.
  auto wrapped = inflatedAs(kGzipOrZlib, packed);
  return wrapped ? wrapped : inflatedAs(kBare, packed);
}

}  // namespace nightjar
