// gRPC's messages, which lie in the DATA frames of an HTTP/2 stream without regard to their bounds.
#pragma once

#include <array>

#include "streams/stream_protocol.h"

namespace nightjar::grpc {

// Flags and a length come before each message.
inline constexpr uint32_t kPrefixSize = 5;

// Whether the data of one frame is whole messages and nothing else.
bool looksLikeMessages(Cursor data);

// What a stream's headers say about its messages.
struct Call {
  // Such as "/shop.Till/Pay". Empty if the headers could not be read.
  std::string path;
  bool protobuf = true;
};

// Follows one direction of a stream.
class Splitter {
 public:
  // The next data is the first. Until this is called, it waits for data that looks like messages.
  void start() { in_step_ = true; }
  void lose() { *this = {}; }
  // Notes the messages that end in this data, which is part of `frame`.
  void read(Message& frame, const Cursor& data, const Call& call, bool from_caller);

 private:
  // The start of a message that goes on in a later frame.
  struct Gathered {
    explicit Gathered(Budget& budget) : share(budget) {}

    Assembly assembly;
    Budget::Share share;
  };

  uint32_t length() const { return Cursor(Bytes(prefix_).subspan(1)).u32().value; }
  void gather(Message& frame, const Cursor& data, uint32_t from, uint32_t to);

  std::array<uint8_t, kPrefixSize> prefix_{};
  uint8_t prefix_size_ = 0;
  bool in_step_ = false;
  // Of the message whose prefix is complete.
  uint32_t missing_ = 0;
  std::unique_ptr<Gathered> gathered_;
};

// Whether `decodeMessages` or `decodeHeader` has anything to report to.
bool wanted(const Packet& packet);

// Enters a layer for each message that a Splitter noted. `info` may be null.
void decodeMessages(Packet& packet, const Cursor& data, NoteReader& notes, Text* info);

// Reports an HTTP/2 header if it is one of gRPC's.
void decodeHeader(Packet& packet, std::string_view name, std::string_view value, Text* info);

}  // namespace nightjar::grpc
