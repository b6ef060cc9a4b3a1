// The frames that an Initial packet may hold (RFC 9000, section 17.2.2).
#pragma once

#include "protocols/application/quic_header.h"

namespace nightjar::quic {

enum FrameType : uint32_t {
  kPadding = 0,
  kPing = 1,
  kAck = 2,
  kAckWithEcn = 3,
  kCrypto = 6,
  kClose = 0x1c
};

struct InitialFrame {
  Varint type;
  // A CRYPTO frame's offset, the largest packet acknowledged, or the code of an error.
  Varint number{};
  // A CRYPTO frame's data, a run of padding, or the reason for closing.
  Slice data{};
};

// Fails the cursor on a frame of another type.
InitialFrame readFrame(Cursor& in);

}  // namespace nightjar::quic
