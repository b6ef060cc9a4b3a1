// UDP (RFC 768).
#include "decode/checksum.h"
#include "history/tracker.h"

namespace nightjar {
namespace {

constexpr uint32_t kHeaderSize = 8;
constexpr uint16_t kIpNumber = 17;

const Protocol* decode(Packet& packet, Cursor& in);

const Protocol kUdp{"udp", "User Datagram Protocol", "UDP", Depth::kHeaders, decode};
const Registration kByNumber{kUdp, Table::kIpProtocol, {kIpNumber}};

const Field kSourcePort{kUdp, "udp.srcport", "Source Port", Kind::kInteger, kHeadline};
const Field kDestinationPort{kUdp, "udp.dstport", "Destination Port", Kind::kInteger, kHeadline};
const Field kPort{kUdp, "udp.port", "Source or Destination Port", Kind::kInteger, kHidden};
const Field kLength{kUdp, "udp.length", "Length"};
const Field kChecksum{kUdp, "udp.checksum", "Checksum", Kind::kInteger, kHex4};
const Field kChecksumStatus{kUdp, "udp.checksum.status", "Checksum Status", Kind::kInteger,
                            kChecksumStatusTraits};
const Field kStream{kUdp, "udp.stream", "Stream", Kind::kInteger, kFromHistory};
const Field kPayload{kUdp, "udp.payload", "Payload", Kind::kHex, {.show = Show::kPayload}};

struct Flow {
  uint64_t number = 0;
  const Protocol* recognised = nullptr;
};

ChecksumStatus statusOf(const Packet& packet, Number checksum, Bytes captured, uint32_t size) {
  if (checksum.value == 0) return kNoChecksum;
  if (!packet.options().validate_checksums || captured.size() < size) return kUnverified;
  return Checksum()
      .addSegment(packet.source().address, packet.destination().address, kIpNumber,
                  captured.first(size))
      .status();
}

const Protocol* decode(Packet& packet, Cursor& in) {
  const Cursor datagram = in;
  const Number source = in.u16();
  const Number destination = in.u16();
  const Number length = in.u16();
  packet.add(kSourcePort, source);
  packet.add(kDestinationPort, destination);
  packet.add(kPort, source);
  packet.add(kPort, destination);
  packet.add(kLength, length);
  // An IPv6 jumbogram has length 0 (RFC 2675).
  const bool jumbo = length.value == 0 && packet.source().address.size() == 16;
  const uint32_t size = jumbo ? datagram.remaining() : length.value;
  if (size < kHeaderSize) in.reject();
  const Number checksum = in.u16();
  packet.add(kChecksum, checksum);
  if (!in.ok()) return nullptr;
  if (packet.wants(kChecksumStatus)) {
    packet.addNumber(kChecksumStatus, statusOf(packet, checksum, datagram.rest().bytes, size));
  }
  // A first fragment that was cut at the snap length is decoded alone.
  if (size > datagram.remaining() && in.captured() == in.remaining()) packet.flagMalformed();
  in.limit(size - kHeaderSize);
  packet.setPorts(source.value, destination.value);

  const Protocol* by_port = packet.options().onUdp(source.value, destination.value);
  const Flow flow = packet.recall([&](Tracker& tracker) {
    UdpFlow& known = tracker.udpFlowOf(packet).flow;
    if (by_port == nullptr && known.protocol == nullptr && packet.reaches(Depth::kApplication)) {
      known.protocol = Heuristic::guess(in.rest().bytes);
    }
    return Flow{known.number, known.protocol};
  });
  packet.addNumber(kStream, static_cast<int64_t>(flow.number));
  packet.add(kPayload, in.rest());
  if (Text* info = packet.summary()) {
    *info << source.value << " → " << destination.value << " Len=" << size - kHeaderSize;
  }
  if (in.captured() == 0) return nullptr;
  return by_port != nullptr ? by_port : flow.recognised != nullptr ? flow.recognised : &kData;
}

}  // namespace
}  // namespace nightjar
