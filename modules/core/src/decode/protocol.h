#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace nightjar {

class Cursor;
class Packet;

// How far into a packet decoding has to go. Each depth includes those before it.
enum class Depth : uint8_t {
  kRecord,
  // Links and everything that can hold an IP header.
  kNetwork,
  kTransport,
  kApplication,
};

struct Protocol {
  // As in frame.protocols.
  std::string_view name;
  std::string_view label;
  // For the Protocol column. If empty, the column keeps the layer before.
  std::string_view abbreviation;
  Depth depth;
  // Reads one layer, narrows the cursor to its payload and returns the payload's protocol, if any.
  const Protocol* (*decode)(Packet&, Cursor&);
  // For protocols on TCP: whether a segment starts with a message and holds all of it.
  bool (*starts_whole_message)(Packet&, Cursor) = nullptr;
};

// The numbers by which one layer names the next. All have 16 bits at most.
enum class Table : uint8_t { kLinkType, kEthertype, kIpProtocol, kUdpPort, kTcpPort, kCount };

// A constant of this type, next to a decoder, enters the decoder in a table.
struct Registration {
  Registration(const Protocol& protocol, Table table, std::initializer_list<uint16_t> keys);
};

// Null if no protocol has registered for the key.
const Protocol* lookUp(Table table, uint32_t key);

// Tries the lower port first, since that is usually the server's.
const Protocol* lookUpPorts(Table table, uint32_t source, uint32_t destination);

// Bytes that no decoder claims.
extern const Protocol kData;

}  // namespace nightjar
