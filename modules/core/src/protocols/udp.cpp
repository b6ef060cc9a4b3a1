// UDP (RFC 768).
#include "decode/connections.h"
#include "decode/packet.h"

namespace nightjar {
namespace {

constexpr uint32_t kHeaderSize = 8;

const Protocol* decode(Packet& packet, Cursor& in);

constexpr Protocol kUdp{"udp", "User Datagram Protocol", "UDP", Depth::kTransport, decode};
const Registration kByNumber{kUdp, Table::kIpProtocol, {17}};

const Field kSourcePort{kUdp, "udp.srcport", "Source Port", Kind::kInteger, kHeadline};
const Field kDestinationPort{kUdp, "udp.dstport", "Destination Port", Kind::kInteger, kHeadline};
const Field kPort{kUdp, "udp.port", "Source or Destination Port", Kind::kInteger, kHidden};
const Field kLength{kUdp, "udp.length", "Length"};
const Field kChecksum{kUdp, "udp.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kStream{kUdp, "udp.stream", "Stream", Kind::kInteger, {.history = true}};
const Field kPayload{kUdp, "udp.payload", "Payload", Kind::kHex, {.show = Show::kPayload}};

const Protocol* decode(Packet& packet, Cursor& in) {
  const uint32_t available = in.remaining();
  const Number source = in.u16();
  const Number destination = in.u16();
  const Number length = in.u16();
  packet.add(kSourcePort, source);
  packet.add(kDestinationPort, destination);
  packet.add(kPort, source);
  packet.add(kPort, destination);
  packet.add(kLength, length);
  // An IPv6 jumbogram has length 0 (RFC 2675).
  const bool jumbo = length.value == 0 && packet.source().size() == 16;
  const uint32_t size = jumbo ? available : length.value;
  if (size < kHeaderSize) in.reject();
  packet.add(kChecksum, in.u16());
  if (!in.ok()) return nullptr;
  if (size > available) packet.flagMalformed();
  in.limit(size - kHeaderSize);

  if (Connections* connections = packet.connections()) {
    const auto match = connections->find(Transport::kUdp, {packet.source(), source.value},
                                         {packet.destination(), destination.value});
    packet.history().stream = match.connection.stream;
  }
  packet.addNumber(kStream, packet.history().stream);
  packet.add(kPayload, in.rest());
  if (Text* info = packet.summary()) {
    *info << source.value << " → " << destination.value << " Len=" << size - kHeaderSize;
  }
  if (in.captured() == 0 || !packet.wants(Depth::kApplication)) return nullptr;
  const Protocol* next = lookUpPorts(Table::kUdpPort, source.value, destination.value);
  return next != nullptr ? next : &kData;
}

}  // namespace
}  // namespace nightjar
