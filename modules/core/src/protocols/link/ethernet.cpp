// Ethernet II and IEEE 802.3.
#include "protocols/link/ethernet.h"

#include "protocols/datagram_parts.h"
#include "protocols/link/llc.h"

namespace nightjar {
namespace {

const Protocol* decode(Packet& packet, Cursor& in);

}  // namespace

const Protocol kEthernet{"eth", "Ethernet", "Ethernet", Depth::kHeaders, decode};

namespace {

constexpr uint32_t kLargestLength = 1500;
// Without the checksum.
constexpr uint32_t kShortestFrame = 60;
constexpr uint32_t kChecksumSize = 4;

const Registration kByLink{kEthernet, Table::kLinkType, {1}};
const Registration kBridged{kEthernet, Table::kEthertype, {kEthertypeBridged}};
const Registration kByNumber{kEthernet, Table::kIpProtocol, {143}};

struct AddressFields {
  Field address;
  Field local;
  Field group;
};

const AddressFields kDestination{{kEthernet, "eth.dst", "Destination", Kind::kMac, kHeadline},
                                 {kEthernet, "eth.dst.lg", "Locally Administered", Kind::kFlag},
                                 {kEthernet, "eth.dst.ig", "Group Address", Kind::kFlag}};
const AddressFields kSource{{kEthernet, "eth.src", "Source", Kind::kMac, kHeadline},
                            {kEthernet, "eth.src.lg", "Locally Administered", Kind::kFlag},
                            {kEthernet, "eth.src.ig", "Group Address", Kind::kFlag}};
const AddressFields kEither{{kEthernet, "eth.addr", "Source or Destination", Kind::kMac, kHidden},
                            {kEthernet, "eth.lg", "Locally Administered", Kind::kFlag, kHidden},
                            {kEthernet, "eth.ig", "Group Address", Kind::kFlag, kHidden}};
const Field kType{kEthernet, "eth.type", "Type", Kind::kInteger, kEthertypeTraits};
const Field kLength{kEthernet, "eth.len", "Length"};
const Field kPadding{kEthernet, "eth.padding", "Padding", Kind::kHex, kOutsideLayer};
const Field kTrailer{kEthernet, "eth.trailer", "Trailer", Kind::kHex, kOutsideLayer};

const Field kChecksum{kEthernet,
                      "eth.fcs",
                      "Frame Check Sequence",
                      Kind::kInteger,
                      {.hex_digits = 8, .show = Show::kPayload}};

void addAddress(Packet& packet, const AddressFields& fields, const Slice& address) {
  if (address.bytes.empty()) return;
  packet.add(fields.address, address);
  const Packet::Nested nested(packet);
  const Number first{address.bytes[0], {address.range.offset, 1}};
  packet.add(fields.local, first.bits(0x02));
  packet.add(fields.group, first.bits(0x01));
}

// What the payload says of its own size, or 0.
uint32_t sizeOfPayload(uint32_t type, Cursor in) {
  switch (type) {
    case kEthertypeIpv4:
      in.skip(2);
      return in.u16().value;
    case kEthertypeIpv6: {
      in.skip(4);
      const uint32_t length = in.u16().value;
      return length == 0 ? 0 : length + 40;
    }
    case kEthertypeArp: {
      in.skip(4);
      const uint32_t hardware_size = in.u8().value;
      return 8 + 2 * (hardware_size + in.u8().value);
    }
    default:
      return type <= kLargestLength ? type : 0;
  }
}

// Reports what follows the payload. `in` is after the addresses of a frame that began at `start`.
void addTrailer(Packet& packet, Cursor in, uint32_t start) {
  bool tagged = false;
  uint32_t type = in.u16().value;
  for (; type == kEthertypeVlan || type == kEthertypeServiceVlan; type = in.u16().value) {
    tagged = true;
    in.skip(2);
  }
  const uint32_t size = sizeOfPayload(type, in);
  if (size == 0) return;
  in.skip(size);
  if (const uint32_t used = in.position() - start; used < kShortestFrame) {
    const Slice padding = Cursor(in).take(kShortestFrame - used);
    if (allZero(padding.bytes)) packet.add(kPadding, in.take(padding.range.length));
  }
  // Few files state the length of the checksum, so that goes unread: room for one is taken as one.
  const bool checksummed = !tagged && in.remaining() >= kChecksumSize &&
                           in.captured() == in.remaining() &&
                           in.position() + in.remaining() - start >= kShortestFrame + kChecksumSize;
  packet.add(tagged ? kVlanTrailer : kTrailer,
             in.take(in.captured() - (checksummed ? kChecksumSize : 0)));
  if (checksummed) packet.add(kChecksum, in.u32());
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const uint32_t start = in.position();
  const Slice destination = in.take(6);
  const Slice source = in.take(6);
  if (packet.wants(kEthernet)) {
    addAddress(packet, kDestination, destination);
    addAddress(packet, kEither, destination);
    addAddress(packet, kSource, source);
    addAddress(packet, kEither, source);
  }
  packet.setAddresses(source.bytes, destination.bytes);
  const Cursor after_addresses = in;
  const Protocol* next = readTypeOrLength(packet, in, kType, kLength);
  if (packet.wants(kPadding) || packet.wants(kTrailer) || packet.wants(kChecksum) ||
      packet.wants(kVlanTrailer)) {
    addTrailer(packet, after_addresses, start);
  }
  return next;
}

}  // namespace

const Protocol* readTypeOrLength(Packet& packet, Cursor& in, const Field& type_field,
                                 const Field& length_field) {
  const Number type = in.u16();
  const bool is_length = type.value <= kLargestLength && type.value != 0;
  packet.add(is_length ? length_field : type_field, type);
  if (!is_length) return packet.byEthertype(type);
  in.limit(type.value);
  // Novell put IPX, which starts so, straight after the length.
  return Cursor(in).u16().value == 0xffff ? &kData : &kLlc;
}

}  // namespace nightjar
