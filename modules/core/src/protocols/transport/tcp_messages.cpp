// The layers above TCP: one for each message that a segment completed.
#include "protocols/network/ip_fragments.h"
#include "protocols/transport/tcp.h"
#include "schema/stream_reader.h"
#include "streams/delivery.h"

namespace nightjar::tcp {
namespace {

const Protocol kReassembly{"tcp.segments", "Reassembled TCP Segments", "", Depth::kApplication};

const Field kCount{kReassembly, "tcp.segment.count", "Segments", Kind::kInteger, kHeadline};
const Field kFrame{kReassembly, "tcp.segment", "Frame"};
const Field kLength{kReassembly, "tcp.reassembled.length", "Length", Kind::kInteger, kHeadline};

void decodeMessage(Packet& packet, const MessagePlace& place, Cursor message) {
  MessageContext context{place.side, place.answers ? packet.notes().get<Reply>() : Reply{},
                         packet.notes().getNotes()};
  if (place.protocol == MessagePlace::kDefined) {
    schema::decodeFromStream(packet, message, context);
  } else {
    const StreamProtocol& protocol = *StreamProtocol::all()[place.protocol];
    packet.enter(protocol.protocol, message);
    packet.addReply(context.reply);
    protocol.parts.decode(packet, message, context);
  }
  packet.check(message);
  packet.keepSummary(", ");
}

void decodeMessage(Packet& packet, const Cursor& payload) {
  const auto place = packet.notes().get<MessagePlace>();
  const Assembly* assembly = packet.history().assembly(place.assembly);
  if (assembly == nullptr) {
    return decodeMessage(packet, place, payload.part(place.offset, place.captured, place.length));
  }
  const Packet::Source source(packet, "Reassembled TCP", assembly->bytes);
  packet.addLayer(kReassembly, Cursor(assembly->bytes));
  AssemblyFields{kCount, kFrame, kLength}.add(packet, *assembly);
  decodeMessage(packet, place, Cursor(assembly->bytes, place.length));
}

}  // namespace

const Protocol* decodeMessages(Packet& packet, const Cursor& payload) {
  bool any_message = false;
  const Protocol* next = packet.quoted() ? &kData : nullptr;
  while (packet.notes().more()) {
    switch (packet.notes().get<Delivery>()) {
      case Delivery::kMessage:
        decodeMessage(packet, payload);
        any_message = true;
        break;
      case Delivery::kTurn:
        packet.addReply(packet.notes().get<Reply>());
        break;
      case Delivery::kPart:
        if (any_message) break;
        packet.keepSummary(" ");
        if (Text* info = packet.summary()) *info << "[TCP segment of a reassembled PDU]";
        break;
      case Delivery::kOpaque:
        if (!any_message) next = &kData;
        break;
      case Delivery::kOmitted:
        packet.flagMalformed();
        break;
    }
  }
  return next;
}

}  // namespace nightjar::tcp
