#include "protocols/application/quic_tracking.h"

#include "history/tracker.h"
#include "protocols/application/quic_frames.h"
#include "protocols/application/quic_protection.h"
#include "protocols/application/tls.h"

namespace nightjar::quic {
namespace {

struct Flow {
  Flow(const Packet& packet, Tracker& tracker)
      : all(tracker.quic),
        key(packet.source(), packet.destination()),
        sender(key.ignoreDirection()),
        connection(all.by_flow.find(key)) {}

  FlowKey helloKey() const { return key.about(static_cast<uint32_t>(sender), connection->number); }

  QuicConnections& all;
  FlowKey key;
  size_t sender;
  QuicConnection* connection;
};

uint32_t keep(Packet& packet, Bytes bytes) {
  Assembly assembly;
  assembly.append(bytes,
                  {packet.frame().number, Piece::kElsewhere, static_cast<uint32_t>(bytes.size())});
  return packet.history().keep(std::move(assembly));
}

// Starts a connection if the packet turns out to be a client's first.
std::optional<Opened> open(Flow& flow, const LongHeader& header, Bytes bytes) {
  const uint32_t version = header.version.value;
  const size_t header_size = bytes.size() - header.length.size();
  const bool of_client = flow.connection != nullptr && flow.connection->client == flow.sender;
  if (flow.connection != nullptr) {
    std::optional<Opened> opened =
        openInitial({version, flow.connection->key_id, of_client}, bytes, header_size);
    if (opened) return opened;
  }
  const Bytes id = header.destination.bytes;
  std::optional<Opened> opened = openInitial({version, id, true}, bytes, header_size);
  if (!opened) return opened;
  if (!of_client || !flow.connection->retried) {
    if (flow.connection == nullptr) flow.connection = &flow.all.by_flow.insert(flow.key);
    *flow.connection = {.number = ++flow.all.count, .client = flow.sender, .key_id = {}};
  }
  flow.connection->retried = false;
  flow.connection->key_id.assign(id.begin(), id.end());
  return opened;
}

// Returns the assembly of the messages that the frames complete, or 0.
uint32_t joinHello(Packet& packet, const Flow& flow, Bytes frames) {
  uint32_t& reported = flow.connection->sides[flow.sender].hello_end;
  auto* hello = flow.all.hellos.find(flow.helloKey());
  for (Cursor in(frames); in.ok() && in.remaining() > 0;) {
    const InitialFrame frame = readFrame(in);
    const size_t start = frame.number.size();
    const size_t end = start + frame.data.bytes.size();
    if (frame.type.value != kCrypto || end <= reported || end > QuicHello::kLongest) continue;
    if (hello == nullptr) hello = &flow.all.hellos.insert(flow.helloKey());
    hello->bytes.resize(std::max(hello->bytes.size(), end));
    std::ranges::copy(frame.data.bytes, hello->bytes.data() + start);
    for (size_t i = start; i < end; ++i) hello->received.set(i);
  }
  if (hello == nullptr || hello->bytes.size() <= reported) return 0;

  size_t end = reported;
  while (end < hello->bytes.size() && hello->received[end]) ++end;
  const Bytes ready = Bytes(hello->bytes).first(end).subspan(reported);
  Cursor messages(ready);
  while (tls::handshakeSize(messages) <= messages.remaining())
    messages.skip(tls::handshakeSize(messages));
  if (messages.position() == 0) return 0;
  const uint32_t assembly = keep(packet, ready.first(messages.position()));
  reported += messages.position();
  if (reported == hello->bytes.size()) flow.all.hellos.erase(*hello);
  return assembly;
}

}  // namespace

Context recallContext(Packet& packet) {
  return packet.recall([&](Tracker& tracker) {
    const Flow flow(packet, tracker);
    if (flow.connection == nullptr) return Context{};
    return Context{flow.connection->number, flow.connection->sides[1 - flow.sender].id_size};
  });
}

Initial recallInitial(Packet& packet, const LongHeader& header, Bytes bytes) {
  return packet.recall([&](Tracker& tracker) {
    Flow flow(packet, tracker);
    const std::optional<Opened> opened = open(flow, header, bytes);
    if (!opened) return Initial{};
    return Initial{opened->packet_number, keep(packet, opened->payload),
                   joinHello(packet, flow, opened->payload)};
  });
}

void noteHeader(Packet& packet, const LongHeader& header) {
  if (packet.tracker() == nullptr) return;
  const Flow flow(packet, *packet.tracker());
  if (flow.connection == nullptr) return;
  if (header.type == kRetry) flow.connection->retried = true;
  if (header.type <= kHandshake) {
    flow.connection->sides[flow.sender].id_size = static_cast<uint8_t>(header.source_size.value);
  }
}

}  // namespace nightjar::quic
