// What the reader of PostgreSQL's protocol, version 3, and its decoder share.
//
// Two messages have a note. That of type 'p' is the kind of authentication that the server asked
// for, and that of a Bind is the frame of its statement's Parse.
#pragma once

#include "streams/stream_protocol.h"

namespace nightjar::pgsql {

// A message that starts a connection has no type byte, but one of these or a version.
inline constexpr uint32_t kCancelRequest = 80877102;
inline constexpr uint32_t kSslRequest = 80877103;
inline constexpr uint32_t kGssRequest = 80877104;

// Empty if that side sends no such type.
std::string_view nameOfType(Side side, uint32_t type);

Sender recognises(Bytes start);
std::unique_ptr<StreamReader> openReader();

}  // namespace nightjar::pgsql
