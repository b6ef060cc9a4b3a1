#include "protocols/application/quic_frames.h"

namespace nightjar::quic {
namespace {

void skipVarints(Cursor& in, int64_t count) {
  for (int64_t i = 0; i < count && in.ok(); ++i) readVarint(in);
}

}  // namespace

InitialFrame readFrame(Cursor& in) {
  Cursor whole = in;
  InitialFrame frame{readVarint(in)};
  switch (frame.type.value) {
    case kPadding:
      while (in.captured() > 0 && in.rest().bytes[0] == 0) in.skip(1);
      frame.data = whole.take(in.position() - whole.position());
      break;
    case kPing:
      break;
    case kAck:
    case kAckWithEcn: {
      frame.number = readVarint(in);
      skipVarints(in, 1);
      const int64_t ranges = readVarint(in).size();
      skipVarints(in, 1 + 2 * ranges + (frame.type.value == kAckWithEcn ? 3 : 0));
      break;
    }
    case kCrypto:
    case kClose:
      frame.number = readVarint(in);
      if (frame.type.value == kClose) skipVarints(in, 1);
      frame.data = in.take(readVarint(in).size());
      break;
    default:
      in.reject();
  }
  return frame;
}

}  // namespace nightjar::quic
