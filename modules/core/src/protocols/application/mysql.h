// What the reader of the MySQL and MariaDB protocol and its decoder share.
//
// A message is one packet, and its note is its Role. After that of a command comes the frame in
// which the statement that it executes was prepared, or 0. After that of a compressed packet come
// the offset and the notes of each packet that starts in it.
#pragma once

#include <optional>

#include "streams/stream_protocol.h"

namespace nightjar::mysql {

inline constexpr uint32_t kHeaderSize = 4;
inline constexpr uint32_t kCompressedHeaderSize = 7;

// A packet does not say what it is; only its place in the conversation does.
enum class Role : uint8_t {
  kOther,
  kGreeting,
  kLogin,
  kAuthSwitch,
  kAuthData,
  kCommand,
  kOk,
  kError,
  kEof,
  kColumnCount,
  kColumn,
  kTextRow,
  kBinaryRow,
  kPrepared,
  kFileRequest,
  kStatistics,
  kCompressed
};

enum Command : uint8_t {
  kQuit = 1,
  kUseDatabase,
  kQuery,
  kFieldList,
  kCreateDatabase,
  kDropDatabase,
  kShowStatistics = 9,
  kKill = 12,
  kChangeUser = 17,
  kSendBinlog,
  kPrepare = 22,
  kExecute,
  kSendBlob,
  kCloseStatement,
  kResetStatement,
  kFetch = 28,
  kSendBinlogGtid = 30,
  kResetConnection,
  kExecuteBulk = 250
};

enum Capability : uint32_t {
  kWithDatabase = 0x8,
  kCompress = 0x20,
  kProtocol41 = 0x200,
  kSsl = 0x800,
  kSecureConnection = 0x8000,
  kPluginAuth = 0x80000,
  kWithAttributes = 0x100000,
  kLongAuthData = 0x200000,
  kCompressZstd = 0x4000000
};

// The first byte of a reply.
enum Mark : uint8_t { kOkMark = 0, kFileMark = 0xfb, kEofMark = 0xfe, kErrorMark = 0xff };

// An integer whose first byte says how long it is.
struct Encoded {
  uint64_t value = 0;
  Range range{};
  bool null = false;
};

Encoded takeEncoded(Cursor& in);

// What a compressed packet holds, from after its sequence number. It is `buffer` if that was
// packed, and absent if it cannot be unpacked.
std::optional<Bytes> uncompressed(Cursor in, std::vector<uint8_t>& buffer);

Sender recognises(Bytes start);
std::unique_ptr<StreamReader> openReader();

}  // namespace nightjar::mysql
