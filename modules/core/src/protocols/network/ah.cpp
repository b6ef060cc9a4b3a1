// The IPsec Authentication Header (RFC 4302), which leaves its payload readable.
#include "decode/packet.h"
#include "protocols/names.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kAh{"ah", "Authentication Header", "AH", Depth::kHeaders, decode};
const Registration kByNumber{kAh, Table::kIpProtocol, {51}};

const Field kNext{kAh, "ah.next_header", "Next Header", Kind::kInteger, kIpProtocolTraits};
const Field kLength{kAh, "ah.length", "Length"};
const Field kIndex{kAh, "ah.spi", "Security Parameters Index", Kind::kInteger, {.hex_digits = 8}};
const Field kSequence{kAh, "ah.sequence", "Sequence Number"};
const Field kCheckValue{kAh, "ah.icv", "Integrity Check Value", Kind::kHex};

const Protocol* decode(Packet& packet, Cursor& in) {
  const Number next = in.u8();
  const Number length = in.u8();
  packet.add(kNext, next);
  packet.add(kLength, length);
  in.skip(2);
  packet.add(kIndex, in.u32());
  packet.add(kSequence, in.u32());
  if (length.value == 0) in.reject();
  if (!in.ok()) return nullptr;
  packet.add(kCheckValue, in.take((length.value - 1) * 4));
  return packet.byIpProtocol(next);
}

}  // namespace
}  // namespace nightjar
