// What pings share in ICMP and ICMPv6.
#pragma once

#include "decode/packet.h"

namespace nightjar {

struct EchoFields {
  Field request_frame;
  // In milliseconds.
  Field time;
};

// Notes a request, or reports how long its reply took.
inline void matchEcho(Packet& packet, const EchoFields& fields, bool is_request, uint32_t id,
                      uint32_t sequence, Text* info) {
  const Protocol& protocol = fields.time.protocol;
  const uint64_t key = id << 16 | sequence;
  if (is_request) return packet.request(protocol, key);
  const Reply reply = packet.reply(protocol, key);
  if (!reply.matched()) return;
  packet.addNumber(fields.request_frame, static_cast<int64_t>(reply.request_frame));
  // A millionth of a millisecond is a nanosecond.
  packet.addNumber(fields.time, reply.wait_ns);
  if (info != nullptr) *info << " (request in " << reply.request_frame << ")";
}

}  // namespace nightjar
