// Bytes that no decoder claims.
#include "decode/packet.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

}  // namespace

const Protocol kData{"data", "Data", "", Depth::kApplication, decode};

namespace {

const Field kBytes{kData, "data.data", "Bytes", Kind::kHex};
const Field kLength{kData, "data.len", "Length", Kind::kInteger, kHeadline};

const Protocol* decode(Packet& packet, Cursor& in) {
  packet.add(kBytes, in.rest());
  packet.addNumber(kLength, in.captured());
  return nullptr;
}

}  // namespace

}  // namespace nightjar
