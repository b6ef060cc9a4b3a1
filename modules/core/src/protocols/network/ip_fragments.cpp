#include "protocols/network/ip_fragments.h"

#include "history/tracker.h"

namespace nightjar {

void AssemblyFields::add(Packet& packet, const Assembly& assembly) const {
  packet.addNumber(length, static_cast<int64_t>(assembly.bytes.size()));
  if (!packet.wants(count) && !packet.wants(frame)) return;
  packet.addNumber(count, static_cast<int64_t>(assembly.pieces.size()));
  const Packet::Nested nested(packet);
  uint32_t offset = 0;
  for (const Piece& piece : assembly.pieces) {
    packet.addNumber(frame, static_cast<int64_t>(piece.frame), {offset, piece.length});
    offset += piece.length;
  }
}

bool startsDatagram(Packet& packet, Cursor& in, const FragmentPlace& place,
                    const AssemblyFields& fields) {
  if (packet.quoted() || in.captured() < in.remaining()) return place.offset == 0;
  const uint32_t number = packet.recall(
      [&](Tracker& tracker) -> uint32_t {
        const Bytes bytes = in.rest().bytes;
        auto whole = tracker.fragments.add(
            FlowKey(packet.source(), packet.destination()).about(0, place.datagram),
            {place.offset, !place.more, bytes, packet.pieceOf(bytes)},
            packet.frame().record.time_ns);
        return whole ? packet.history().keep(std::move(*whole)) : 0;
      },
      Depth::kHeaders);
  const Assembly* datagram = packet.history().assembly(number);
  if (datagram == nullptr) return false;
  packet.continueIn("Reassembled IP", *datagram, in);
  fields.add(packet, *datagram);
  return true;
}

}  // namespace nightjar
