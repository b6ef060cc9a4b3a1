// What the reader of Redis's protocol, RESP 2 and 3, and its decoder share. A message is a whole
// command, reply or push, and its note says whether it is a push.
#pragma once

#include "streams/stream_protocol.h"

namespace nightjar::resp {

// A value without its elements, if it has any.
struct Item {
  enum State : uint8_t { kGood, kIncomplete, kInvalid };

  State state = kInvalid;
  char type = 0;
  // The first line, without the type and the line's end.
  std::string_view line{};
  // Of that line with both.
  uint32_t line_size = 0;
  // The line's value, if it is a length or a count. It is -1 for a null.
  int64_t number = 0;
  // How many bytes follow the line, and then how many values.
  uint32_t body_size = 0;
  uint64_t elements = 0;
};

Item itemAt(Bytes bytes);

// Reads a command's words, whether it is an array or a line of text. It also reads the strings that
// start a reply.
class Words {
 public:
  explicit Words(Bytes message);

  // Empty at the end, and at anything but a bulk string.
  std::string_view next();

 private:
  Bytes rest_;
  bool inline_ = false;
};

Sender recognises(Bytes start);
std::unique_ptr<StreamReader> openReader();

}  // namespace nightjar::resp
