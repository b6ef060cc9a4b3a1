// The protection of QUIC's Initial packets (RFC 9001), whose keys anyone can work out.
#pragma once

#include <optional>
#include <vector>

#include "bytes.h"

namespace nightjar::quic {

struct Opened {
  uint32_t packet_number = 0;
  std::vector<uint8_t> payload;
};

struct InitialKeys {
  uint32_t version;
  // The destination ID of the client's first packet.
  Bytes id;
  bool of_client;
};

// `packet` starts with its header, which takes `header_size` bytes up to the packet number.
// None if these are not its keys.
std::optional<Opened> openInitial(const InitialKeys& keys, Bytes packet, size_t header_size);

}  // namespace nightjar::quic
