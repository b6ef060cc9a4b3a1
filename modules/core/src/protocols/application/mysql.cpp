// The fields of a MySQL packet.
#include "protocols/application/mysql.h"

#include "streams/stream_parts.h"

namespace nightjar::mysql {
namespace {

constexpr auto kCommands = std::to_array<ValueName>({{kQuit, "Quit"},
                                                     {kUseDatabase, "Use Database"},
                                                     {kQuery, "Query"},
                                                     {kFieldList, "Show Fields"},
                                                     {kCreateDatabase, "Create Database"},
                                                     {kDropDatabase, "Drop Database"},
                                                     {7, "Refresh"},
                                                     {8, "Shutdown"},
                                                     {kShowStatistics, "Statistics"},
                                                     {10, "Process List"},
                                                     {kKill, "Kill Server Thread"},
                                                     {13, "Dump Debuginfo"},
                                                     {14, "Ping"},
                                                     {kChangeUser, "Change User"},
                                                     {kSendBinlog, "Send Binlog"},
                                                     {21, "Register Slave"},
                                                     {kPrepare, "Prepare Statement"},
                                                     {kExecute, "Execute Statement"},
                                                     {kSendBlob, "Send BLOB"},
                                                     {kCloseStatement, "Close Statement"},
                                                     {kResetStatement, "Reset Statement"},
                                                     {27, "Set Option"},
                                                     {kFetch, "Fetch Data"},
                                                     {kSendBinlogGtid, "Send Binlog GTID"},
                                                     {kResetConnection, "Reset Connection"},
                                                     {kExecuteBulk, "Execute Bulk Statement"}});
constexpr auto kMarks = std::to_array<ValueName>({{kOkMark, "OK Packet"},
                                                  {kFileMark, "LOCAL INFILE Packet"},
                                                  {kEofMark, "EOF Packet"},
                                                  {kErrorMark, "ERR Packet"}});

const Protocol kMysql{"mysql", "MySQL Protocol", "MySQL", Depth::kApplication};

const Field kLength{kMysql, "mysql.packet_length", "Packet Length"};
const Field kSequence{kMysql, "mysql.packet_number", "Packet Number"};
const Field kCompressedLength{kMysql, "mysql.compressed_packet_length", "Compressed Packet Length"};
const Field kCompressedSequence{kMysql, "mysql.compressed_packet_number",
                                "Compressed Packet Number"};
const Field kUncompressedLength{kMysql, "mysql.compressed_packet_length_uncompressed",
                                "Uncompressed Packet Length"};
const Field kPayload{kMysql, "mysql.payload", "Payload", Kind::kHex};

const Field kProtocolVersion{kMysql, "mysql.protocol", "Protocol"};
const Field kServerVersion{kMysql, "mysql.version", "Version", Kind::kString, kHeadline};
const Field kThread{kMysql, "mysql.thread_id", "Thread ID"};
const Field kServerCapabilities{kMysql, "mysql.caps.server", "Server Capabilities", Kind::kInteger,
                                kHex4};
const Field kMoreServerCapabilities{kMysql, "mysql.extcaps.server", "Extended Server Capabilities",
                                    Kind::kInteger, kHex4};
const Field kServerPlugin{kMysql, "mysql.auth_plugin", "Authentication Plugin", Kind::kString};
const Field kClientCapabilities{kMysql, "mysql.caps.client", "Client Capabilities", Kind::kInteger,
                                kHex4};
const Field kMoreClientCapabilities{kMysql, "mysql.extcaps.client", "Extended Client Capabilities",
                                    Kind::kInteger, kHex4};
const Field kCanCompress{kMysql, "mysql.caps.cp", "Can Use Compression", Kind::kFlag};
const Field kCanSsl{kMysql, "mysql.caps.sl", "Switch to SSL after Handshake", Kind::kFlag};
const Field kMaxPacket{kMysql, "mysql.max_packet", "Max Packet"};
const Field kUser{kMysql, "mysql.user", "Username", Kind::kString, kHeadline};
const Field kSchema{kMysql, "mysql.schema", "Schema", Kind::kString};
const Field kClientPlugin{kMysql, "mysql.client_auth_plugin", "Client Authentication Plugin",
                          Kind::kString};
const Field kAttributeName{kMysql, "mysql.connattrs.name", "Connection Attribute", Kind::kString};
const Field kAttributeValue{kMysql, "mysql.connattrs.value", "Value", Kind::kString};
const Field kSwitchPlugin{kMysql, "mysql.auth_switch_request.name", "Authentication Method",
                          Kind::kString};

const Field kCommand{kMysql,
                     "mysql.command",
                     "Command",
                     Kind::kInteger,
                     {.names = kCommands, .show = Show::kHeadline}};
const Field kQueryText{kMysql, "mysql.query", "Statement", Kind::kString};
const Field kTable{kMysql, "mysql.table_name", "Table Name", Kind::kString};
const Field kStatement{kMysql, "mysql.stmt_id", "Statement ID"};
const Field kPreparedIn{kMysql, "mysql.prepared_in", "Prepared in Frame"};
const Field kRowsWanted{kMysql, "mysql.num_rows", "Rows to Fetch"};

const Field kMark{kMysql,
                  "mysql.response_code",
                  "Response Code",
                  Kind::kInteger,
                  {.hex_digits = 2, .names = kMarks, .show = Show::kHeadline}};
const Field kErrorCode{kMysql, "mysql.error_code", "Error Code"};
const Field kSqlState{kMysql, "mysql.sqlstate", "SQL State", Kind::kString};
const Field kErrorMessage{kMysql, "mysql.error.message", "Error Message", Kind::kString};
const Field kAffectedRows{kMysql, "mysql.affected_rows", "Affected Rows"};
const Field kInsertId{kMysql, "mysql.insert_id", "Last INSERT ID"};
const Field kWarnings{kMysql, "mysql.warnings", "Warnings"};
const Field kMessage{kMysql, "mysql.message", "Message", Kind::kString};
const Field kStatus{kMysql, "mysql.server_status", "Server Status", Kind::kInteger, kHex4};
const Field kInTransaction{kMysql, "mysql.stat.it", "In Transaction", Kind::kFlag};
const Field kAutocommit{kMysql, "mysql.stat.ac", "Autocommit", Kind::kFlag};
const Field kBadIndex{kMysql, "mysql.stat.bi", "Bad Index Used", Kind::kFlag};
const Field kNoIndex{kMysql, "mysql.stat.ni", "No Index Used", Kind::kFlag};
const Field kSlow{kMysql, "mysql.stat.query_was_slow", "Query Was Slow", Kind::kFlag};
const Field kColumnCount{kMysql, "mysql.num_fields", "Number of Fields"};
const Field kParameterCount{kMysql, "mysql.num_params", "Number of Parameters"};
const std::array<Field, 6> kColumnNames{{
    {kMysql, "mysql.field.catalog", "Catalog", Kind::kString},
    {kMysql, "mysql.field.db", "Database", Kind::kString},
    {kMysql, "mysql.field.table", "Table", Kind::kString},
    {kMysql, "mysql.field.org_table", "Original Table", Kind::kString},
    {kMysql, "mysql.field.name", "Name", Kind::kString, kHeadline},
    {kMysql, "mysql.field.org_name", "Original Name", Kind::kString},
}};
const Field kColumnLength{kMysql, "mysql.field.length", "Length"};
const Field kColumnType{kMysql, "mysql.field.type", "Type"};
const Field kCell{kMysql, "mysql.row.text", "Text", Kind::kString};

uint32_t clamped(const Encoded& length) {
  return static_cast<uint32_t>(std::min<uint64_t>(length.value, UINT32_MAX));
}

// The size of a value in the binary protocol, or 0 if it starts with its length.
uint32_t sizeOfType(uint32_t type) {
  constexpr std::array<uint8_t, 14> kSizes{0, 1, 2, 4, 4, 8, 0, 0, 8, 4, 0, 0, 0, 2};
  return type < kSizes.size() ? kSizes[type] : 0;
}

// MySQL 8 puts attributes before a query. No statement has their second byte, which is always 1.
void skipAttributes(Cursor& in) {
  if ((peek(in).u16().value & 0xff) != 1) return;
  const uint32_t count = in.u16().value >> 8;
  if (count == 0) return;
  const Bytes nulls = in.take((count + 7) / 8).bytes;
  in.skip(1);
  Cursor types = in;
  const auto nextType = [](Cursor& list) {
    const uint32_t type = list.le16().value & 0xff;
    list.skip(clamped(takeEncoded(list)));
    return type;
  };
  for (uint32_t i = 0; i < count; ++i) nextType(in);
  for (uint32_t i = 0; i < count && in.ok(); ++i) {
    const uint32_t size = sizeOfType(nextType(types));
    if ((nulls[i / 8] >> i % 8 & 1) == 0) in.skip(size != 0 ? size : clamped(takeEncoded(in)));
  }
}

class PacketDecoder {
 public:
  PacketDecoder(Packet& packet, Cursor& in) : packet_(packet), in_(in) {}

  void decode(Role role, NoteReader& notes) {
    packet_.add(kLength, in_.le24());
    packet_.add(kSequence, in_.u8());
    switch (role) {
      case Role::kGreeting:
        return greeting();
      case Role::kLogin:
        return login();
      case Role::kAuthSwitch:
        in_.skip(1);
        if (hasMore(in_)) cString(kSwitchPlugin);
        say("Auth Switch Request");
        return;
      case Role::kCommand:
        return command(notes.get<uint64_t>());
      case Role::kOk:
        return ok();
      case Role::kError:
        return error();
      case Role::kEof:
        return eof();
      case Role::kColumnCount:
        return columnCount();
      case Role::kColumn:
        return column();
      case Role::kTextRow:
        return textRow();
      case Role::kPrepared:
        return prepared();
      case Role::kFileRequest:
        packet_.add(kMark, in_.u8());
        say("Response LOCAL INFILE");
        return packet_.add(kPayload, takeRest(in_));
      case Role::kStatistics:
        say("Response Statistics");
        return packet_.add(kMessage, takeRest(in_));
      case Role::kBinaryRow:
        sayOnce("Rows");
        return packet_.add(kPayload, takeRest(in_));
      default:
        sayOnce(role == Role::kAuthData ? "Auth Data" : "Data");
        return packet_.add(kPayload, takeRest(in_));
    }
  }

 private:
  // Starts this packet's entry in the Info column.
  void say(std::string_view text) {
    info_ = packet_.summary();
    if (info_ != nullptr) *info_ << text;
  }

  // A run of such packets shares one entry.
  void sayOnce(std::string_view text) {
    Text* info = packet_.summary();
    if (info == nullptr) return;
    const std::string_view before = info->view();
    if (!before.ends_with(", ") || !before.substr(0, before.size() - 2).ends_with(text))
      *info << text;
  }

  void mention(std::string_view label, Bytes text) {
    if (info_ != nullptr && !text.empty()) appendExcerpt(*info_ << label, text);
  }
  void mention(std::string_view label, uint64_t value) {
    if (info_ != nullptr && in_.ok()) *info_ << label << value;
  }

  Bytes add(const Field& field, const Slice& text) {
    addString(packet_, field, text, in_);
    return text.bytes;
  }
  Bytes cString(const Field& field) { return add(field, takeCString(in_)); }
  // Some senders leave the zero off a packet's last string.
  Bytes lastString(const Field& field) {
    const size_t length = asText(in_.rest().bytes).find('\0');
    return length == std::string_view::npos ? add(field, takeRest(in_)) : cString(field);
  }
  void countedString(const Field& field) {
    add(field, takeCaptured(in_, clamped(takeEncoded(in_))));
  }

  uint32_t add(const Field& field, Number number) {
    packet_.add(field, number);
    return number.value;
  }
  void add(const Field& field, const Encoded& number) {
    if (in_.ok()) packet_.addNumber(field, static_cast<int64_t>(number.value), number.range);
  }

  uint32_t capabilities(const Field& field) {
    const Number bits = in_.le16();
    packet_.add(field, bits);
    const Packet::Nested nested(packet_);
    packet_.add(kCanCompress, bits.bits(kCompress));
    packet_.add(kCanSsl, bits.bits(kSsl));
    return bits.value;
  }

  void status() {
    const Number bits = in_.le16();
    packet_.add(kStatus, bits);
    const Packet::Nested nested(packet_);
    packet_.add(kInTransaction, bits.bits(0x1));
    packet_.add(kAutocommit, bits.bits(0x2));
    packet_.add(kBadIndex, bits.bits(0x10));
    packet_.add(kNoIndex, bits.bits(0x20));
    packet_.add(kSlow, bits.bits(0x800));
  }

  void greeting() {
    constexpr uint32_t kSaltStart = 8 + 1;
    say("Server Greeting");
    mention(" proto=", add(kProtocolVersion, in_.u8()));
    mention(" version=", cString(kServerVersion));
    packet_.add(kThread, in_.le32());
    in_.skip(kSaltStart);
    capabilities(kServerCapabilities);
    if (!hasMore(in_)) return;
    in_.skip(1);
    status();
    packet_.add(kMoreServerCapabilities, in_.le16());
    const uint32_t salt = in_.u8().value;
    in_.skip(10);
    if (salt == 0) return;
    in_.skip(std::max(salt, 21U) - 8);
    if (hasMore(in_)) lastString(kServerPlugin);
  }

  void login() {
    uint32_t asked = capabilities(kClientCapabilities);
    if ((asked & kProtocol41) != 0) {
      asked |= add(kMoreClientCapabilities, in_.le16()) << 16;
      packet_.add(kMaxPacket, in_.le32());
      in_.skip(24);
    } else {
      packet_.add(kMaxPacket, in_.le24());
    }
    if (in_.remaining() == 0) return say("SSL Request");
    say("Login Request");
    mention(" user=", cString(kUser));
    if ((asked & (kSecureConnection | kLongAuthData)) == 0) return;
    in_.skip((asked & kLongAuthData) != 0 ? clamped(takeEncoded(in_)) : in_.u8().value);
    if ((asked & kWithDatabase) != 0 && hasMore(in_)) mention(" db=", lastString(kSchema));
    if ((asked & kPluginAuth) != 0 && hasMore(in_)) lastString(kClientPlugin);
    if ((asked & kWithAttributes) == 0 || !hasMore(in_)) return;
    in_.limit(clamped(takeEncoded(in_)));
    while (hasMore(in_)) {
      countedString(kAttributeName);
      const Packet::Nested nested(packet_);
      countedString(kAttributeValue);
    }
  }

  void command(uint64_t prepared_in) {
    const uint32_t code = add(kCommand, in_.u8());
    say("Request ");
    if (info_ != nullptr) appendName(*info_, kCommands, code);
    const Packet::Nested nested(packet_);
    switch (code) {
      case kQuery:
        skipAttributes(in_);
        [[fallthrough]];
      case kPrepare:
        return mention(": ", add(kQueryText, takeRest(in_)));
      case kUseDatabase:
      case kCreateDatabase:
      case kDropDatabase:
        return mention(": ", add(kSchema, takeRest(in_)));
      case kFieldList:
        return mention(": ", lastString(kTable));
      case kChangeUser:
        return mention(": ", cString(kUser));
      case kKill:
        return mention(" ", add(kThread, in_.le32()));
      case kExecute:
      case kExecuteBulk:
      case kSendBlob:
      case kCloseStatement:
      case kResetStatement:
      case kFetch:
        mention(" ", add(kStatement, in_.le32()));
        if (prepared_in != 0) {
          packet_.addNumber(kPreparedIn, static_cast<int64_t>(prepared_in));
          mention(" from frame ", prepared_in);
        }
        if (code == kFetch) packet_.add(kRowsWanted, in_.le32());
        break;
      default:
        break;
    }
    packet_.add(kPayload, takeRest(in_));
  }

  void ok() {
    const bool ends_rows = add(kMark, in_.u8()) == kEofMark;
    const Encoded affected = takeEncoded(in_);
    add(kAffectedRows, affected);
    say(ends_rows ? "EOF" : "Response OK");
    if (affected.value != 0) mention(" affected=", affected.value);
    if (const Encoded id = takeEncoded(in_); id.value != 0) add(kInsertId, id);
    if (hasMore(in_)) status();
    if (hasMore(in_)) packet_.add(kWarnings, in_.le16());
    // Servers put a length before the message, whatever the manual says.
    Cursor rest = in_;
    packet_.add(kMessage, rest.take(clamped(takeEncoded(rest))));
  }

  void error() {
    packet_.add(kMark, in_.u8());
    say("Response Error");
    mention(" ", add(kErrorCode, in_.le16()));
    if (peek(in_).u8().value == '#') {
      in_.skip(1);
      packet_.add(kSqlState, in_.take(5));
    }
    mention(": ", add(kErrorMessage, takeRest(in_)));
  }

  void eof() {
    packet_.add(kMark, in_.u8());
    say("EOF");
    if (!hasMore(in_)) return;
    packet_.add(kWarnings, in_.le16());
    status();
  }

  void columnCount() {
    const Encoded count = takeEncoded(in_);
    add(kColumnCount, count);
    say("Response TABULAR");
    mention(" columns=", count.value);
  }

  void column() {
    constexpr uint32_t kFixedSize = 12;
    for (const Field& name : kColumnNames) countedString(name);
    sayOnce("Columns");
    // MariaDB may put more about the type first.
    Cursor after = in_;
    after.skip(after.u8().value);
    if (peek(after).u8().value == kFixedSize && after.remaining() > kFixedSize) in_ = after;
    in_.skip(3);
    packet_.add(kColumnLength, in_.le32());
    packet_.add(kColumnType, in_.u8());
  }

  void textRow() {
    sayOnce("Rows");
    while (hasMore(in_)) {
      const Encoded length = takeEncoded(in_);
      if (length.null) {
        packet_.addText(kCell, "NULL", length.range);
      } else {
        // A cell may go on in the next packet.
        add(kCell, takeCaptured(in_, std::min(clamped(length), in_.remaining())));
      }
    }
  }

  void prepared() {
    packet_.add(kMark, in_.u8());
    say("Response Prepared Statement");
    mention(" ", add(kStatement, in_.le32()));
    packet_.add(kColumnCount, in_.le16());
    packet_.add(kParameterCount, in_.le16());
    in_.skip(1);
    if (hasMore(in_)) packet_.add(kWarnings, in_.le16());
  }

  Packet& packet_;
  Cursor& in_;
  Text* info_ = nullptr;
};

void decodeCompressed(Packet& packet, Cursor& in, NoteReader& notes) {
  packet.add(kCompressedLength, in.le24());
  packet.add(kCompressedSequence, in.u8());
  std::vector<uint8_t> buffer;
  const std::optional<Bytes> packets = uncompressed(in, buffer);
  packet.add(kUncompressedLength, in.le24());
  if (!packets || !notes.more()) {
    if (Text* info = packet.summary()) *info << "Compressed Data";
    return packet.add(kPayload, takeRest(in));
  }
  const Packet::Source source(packet, "Uncompressed packets", *packets);
  while (notes.more()) {
    // The last one may go on in the next compressed packet.
    Cursor one(*packets, UINT32_MAX);
    one.skip(notes.get<uint32_t>());
    one.limit(kHeaderSize + peek(one).le24().value);
    packet.enter(kMysql, one);
    PacketDecoder(packet, one).decode(notes.get<Role>(), notes);
    if (one.malformed()) packet.flagMalformed();
    packet.keepSummary(", ");
  }
}

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  // A compressed packet holds more layers of this protocol.
  if (!packet.wants(kMysql) && !packet.wants(kMysql.field)) return;
  const auto role = context.notes.get<Role>();
  role == Role::kCompressed ? decodeCompressed(packet, in, context.notes)
                            : PacketDecoder(packet, in).decode(role, context.notes);
}

const StreamProtocol kOnTcp{kMysql, {3306}, {recognises, openReader, decode}};

}  // namespace
}  // namespace nightjar::mysql
