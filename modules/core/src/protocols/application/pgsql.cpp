// The fields of a PostgreSQL message.
#include "protocols/application/pgsql.h"

#include "streams/stream_parts.h"

namespace nightjar::pgsql {
namespace {

enum Authentication : uint8_t {
  kMd5 = 5,
  kGss = 7,
  kGssContinue,
  kSspi,
  kSasl,
  kSaslContinue,
  kSaslFinal
};

// The most frequent come first.
constexpr auto kClientTypes = std::to_array<ValueName>({{'B', "Bind"},
                                                        {'E', "Execute"},
                                                        {'S', "Sync"},
                                                        {'P', "Parse"},
                                                        {'D', "Describe"},
                                                        {'Q', "Simple query"},
                                                        {'d', "Copy data"},
                                                        {'C', "Close"},
                                                        {'H', "Flush"},
                                                        {'p', "Password message"},
                                                        {'c', "Copy completion"},
                                                        {'f', "Copy failure"},
                                                        {'F', "Function call"},
                                                        {'X', "Termination"}});
constexpr auto kServerTypes = std::to_array<ValueName>({{'D', "Data row"},
                                                        {'C', "Command completion"},
                                                        {'Z', "Ready for query"},
                                                        {'2', "Bind completion"},
                                                        {'T', "Row description"},
                                                        {'1', "Parse completion"},
                                                        {'d', "Copy data"},
                                                        {'n', "No data"},
                                                        {'S', "Parameter status"},
                                                        {'3', "Close completion"},
                                                        {'t', "Parameter description"},
                                                        {'s', "Portal suspended"},
                                                        {'E', "Error"},
                                                        {'N', "Notice"},
                                                        {'A', "Notification"},
                                                        {'R', "Authentication request"},
                                                        {'K', "Backend key data"},
                                                        {'I', "Empty query"},
                                                        {'G', "CopyIn response"},
                                                        {'H', "CopyOut response"},
                                                        {'W', "CopyBoth response"},
                                                        {'c', "Copy completion"},
                                                        {'V', "Function call response"},
                                                        {'v', "Negotiate protocol version"}});
constexpr auto kRequests = std::to_array<ValueName>({{kCancelRequest, "Cancel request"},
                                                     {kSslRequest, "SSL request"},
                                                     {kGssRequest, "GSS encrypt request"}});
constexpr auto kAuthentications = std::to_array<ValueName>({{0, "Success"},
                                                            {3, "Plaintext password"},
                                                            {kMd5, "MD5 password"},
                                                            {kGss, "GSSAPI"},
                                                            {kGssContinue, "GSSAPI/SSPI continue"},
                                                            {kSspi, "SSPI"},
                                                            {kSasl, "SASL"},
                                                            {kSaslContinue, "SASL continue"},
                                                            {kSaslFinal, "SASL complete"}});
constexpr auto kStatuses = std::to_array<ValueName>(
    {{'I', "Idle"}, {'T', "In a transaction"}, {'E', "In a failed transaction"}});
constexpr auto kFormats = std::to_array<ValueName>({{0, "Text"}, {1, "Binary"}});

const Protocol kPgsql{"pgsql", "PostgreSQL", "PGSQL", Depth::kApplication};

const Field kType{kPgsql, "pgsql.type", "Type", Kind::kString, kHeadline};
const Field kLength{kPgsql, "pgsql.length", "Length"};
const Field kFrontend{kPgsql, "pgsql.frontend", "Frontend", Kind::kFlag, kHidden};
const Field kMajor{kPgsql, "pgsql.version_major", "Protocol Major Version"};
const Field kMinor{kPgsql, "pgsql.version_minor", "Protocol Minor Version"};
const Field kParameterName{kPgsql, "pgsql.parameter_name", "Parameter Name", Kind::kString};
const Field kParameterValue{kPgsql, "pgsql.parameter_value", "Parameter Value", Kind::kString};
const Field kAuthentication{
    kPgsql, "pgsql.authtype", "Authentication Type", Kind::kInteger, {.names = kAuthentications}};
const Field kMechanism{kPgsql, "pgsql.auth.sasl.mech", "SASL Mechanism", Kind::kString};
const Field kPid{kPgsql, "pgsql.pid", "PID"};
const Field kKey{kPgsql, "pgsql.key", "Key"};
const Field kQuery{kPgsql, "pgsql.query", "Query", Kind::kString};
const Field kStatement{kPgsql, "pgsql.statement", "Statement", Kind::kString};
const Field kPreparedIn{kPgsql, "pgsql.prepared_in", "Prepared in Frame"};
const Field kPortal{kPgsql, "pgsql.portal", "Portal", Kind::kString};
const Field kReturns{kPgsql, "pgsql.returns", "Most Rows"};
const Field kTag{kPgsql, "pgsql.tag", "Tag", Kind::kString};
const Field kStatus{kPgsql, "pgsql.status", "Status", Kind::kInteger, {.names = kStatuses}};
const Field kFieldCount{kPgsql, "pgsql.field.count", "Field Count"};
const Field kColumnName{kPgsql, "pgsql.col.name", "Column Name", Kind::kString};
const Field kTableOid{kPgsql, "pgsql.oid.table", "Table OID"};
const Field kColumnIndex{kPgsql, "pgsql.col.index", "Column Index"};
const Field kTypeOid{kPgsql, "pgsql.oid.type", "Type OID"};
const Field kTypeModifier{kPgsql, "pgsql.col.typemod", "Type Modifier"};
const Field kFormat{kPgsql, "pgsql.format", "Format", Kind::kInteger, {.names = kFormats}};
const Field kValueLength{kPgsql, "pgsql.val.length", "Value Length"};
const Field kValue{kPgsql, "pgsql.val.data", "Value", Kind::kHex};
const Field kCopyData{kPgsql, "pgsql.copydata", "Copy Data", Kind::kHex};
const Field kCopyError{kPgsql, "pgsql.error", "Error", Kind::kString};
const Field kCondition{kPgsql, "pgsql.condition", "Condition", Kind::kString};
const Field kText{kPgsql, "pgsql.text", "Text", Kind::kString};

// The parts of an error or a notice, and the letters that mark them.
constexpr std::string_view kPartLetters = "SCMDHPpqWstcdnFLR";
const std::array<Field, kPartLetters.size()> kParts{{
    {kPgsql, "pgsql.severity", "Severity", Kind::kString},
    {kPgsql, "pgsql.code", "Code", Kind::kString},
    {kPgsql, "pgsql.message", "Message", Kind::kString},
    {kPgsql, "pgsql.detail", "Detail", Kind::kString},
    {kPgsql, "pgsql.hint", "Hint", Kind::kString},
    {kPgsql, "pgsql.position", "Position", Kind::kString},
    {kPgsql, "pgsql.internal_position", "Internal Position", Kind::kString},
    {kPgsql, "pgsql.internal_query", "Internal Query", Kind::kString},
    {kPgsql, "pgsql.where", "Context", Kind::kString},
    {kPgsql, "pgsql.schema_name", "Schema", Kind::kString},
    {kPgsql, "pgsql.table_name", "Table", Kind::kString},
    {kPgsql, "pgsql.column_name", "Column", Kind::kString},
    {kPgsql, "pgsql.type_name", "Data Type", Kind::kString},
    {kPgsql, "pgsql.constraint_name", "Constraint", Kind::kString},
    {kPgsql, "pgsql.file", "File", Kind::kString},
    {kPgsql, "pgsql.line", "Line", Kind::kString},
    {kPgsql, "pgsql.routine", "Routine", Kind::kString},
}};

class MessageDecoder {
 public:
  MessageDecoder(Packet& packet, Cursor& in, Text* info) : packet_(packet), in_(in), info_(info) {}

  void startup() {
    const Number length = in_.u32();
    const Number code = peek(in_).u32();
    const std::string_view request = nameOf(kRequests, code.value);
    const std::string_view name = request.empty() ? "Startup message" : request;
    header(name, {}, length, Side::kClient);
    if (info_ != nullptr) *info_ << name;
    if (request.empty()) {
      packet_.add(kMajor, in_.u16());
      packet_.add(kMinor, in_.u16());
      while (peek(in_).u8().value != 0) parameter();
    } else if (code.value == kCancelRequest) {
      in_.skip(4);
      backendKey();
    }
  }

  void fromClient(NoteReader& notes) {
    const Number type = in_.u8();
    if (type.value == 'p') return password(type, notes.get<uint8_t>());
    header(nameOf(kClientTypes, type.value), type.range, in_.u32(), Side::kClient);
    switch (type.value) {
      case 'Q':
        return mention(string(kQuery));
      case 'P':
        string(kStatement);
        mention(string(kQuery));
        return list(kTypeOid, &Cursor::u32);
      case 'B':
        string(kPortal);
        statement(notes.get<uint64_t>());
        list(kFormat, &Cursor::u16);
        values(in_.u16().value);
        return list(kFormat, &Cursor::u16);
      case 'E':
        string(kPortal);
        return packet_.add(kReturns, in_.u32());
      case 'D':
      case 'C':
        string(in_.u8().value == 'S' ? kStatement : kPortal);
        return;
      case 'd':
        return packet_.add(kCopyData, takeRest(in_));
      case 'f':
        return mention(string(kCopyError));
      default:
        return;
    }
  }

  void fromServer() {
    const Number type = in_.u8();
    header(nameOf(kServerTypes, type.value), type.range, in_.u32(), Side::kServer);
    switch (type.value) {
      case 'D':
        return row();
      case 'C':
        return mention(string(kTag));
      case 'Z':
        return packet_.add(kStatus, in_.u8());
      case 'T':
        return columns();
      case 'E':
      case 'N':
        return notice();
      case 'R':
        return authentication();
      case 'S':
        return parameter();
      case 'K':
        return backendKey();
      case 't':
        return list(kTypeOid, &Cursor::u32);
      case 'd':
        return packet_.add(kCopyData, takeRest(in_));
      case 'A':
        packet_.add(kPid, in_.u32());
        mention(string(kCondition));
        string(kText);
        return;
      case 'G':
      case 'H':
        return packet_.add(kFormat, in_.u8());
      default:
        return;
    }
  }

 private:
  void header(std::string_view name, Range type, Number length, Side side) {
    packet_.addText(kType, name, type);
    packet_.add(kLength, length);
    packet_.addNumber(kFrontend, side == Side::kClient ? 1 : 0);
  }

  Bytes string(const Field& field) {
    const Slice text = takeCString(in_);
    addString(packet_, field, text, in_);
    return text.bytes;
  }

  void mention(Bytes text) {
    if (info_ != nullptr && !text.empty()) appendExcerpt(*info_ << " (", text) << ")";
  }

  void list(const Field& field, Number (Cursor::*read)()) {
    for (uint32_t left = in_.u16().value; left > 0 && in_.ok(); --left)
      packet_.add(field, (in_.*read)());
  }

  void statement(uint64_t prepared_in) {
    const Bytes name = string(kStatement);
    if (prepared_in != 0) packet_.addNumber(kPreparedIn, static_cast<int64_t>(prepared_in));
    if (info_ == nullptr || name.empty()) return;
    appendExcerpt(*info_ << " (", name);
    if (prepared_in != 0) *info_ << " from frame " << prepared_in;
    *info_ << ")";
  }

  void parameter() {
    string(kParameterName);
    const Packet::Nested nested(packet_);
    string(kParameterValue);
  }

  void backendKey() {
    packet_.add(kPid, in_.u32());
    packet_.add(kKey, in_.u32());
  }

  void password(Number type, uint8_t asked) {
    std::string_view name = nameOf(kClientTypes, type.value);
    if (asked == kSasl) name = "SASLInitialResponse message";
    if (asked == kSaslContinue) name = "SASLResponse message";
    if (asked >= kGss && asked <= kSspi) name = "GSSResponse message";
    header(name, type.range, in_.u32(), Side::kClient);
    if (asked == kSasl) string(kMechanism);
  }

  void authentication() {
    const Number kind = in_.u32();
    packet_.add(kAuthentication, kind);
    if (kind.present()) mention(asBytes(nameOf(kAuthentications, kind.value)));
    while (kind.value == kSasl && peek(in_).u8().value != 0) string(kMechanism);
  }

  void values(uint32_t count) {
    constexpr uint32_t kNull = UINT32_MAX;
    for (; count > 0 && in_.ok(); --count) {
      const Number length = in_.u32();
      addSigned(packet_, kValueLength, length);
      const Packet::Nested nested(packet_);
      if (length.value != kNull) packet_.add(kValue, in_.take(length.value));
    }
  }

  void row() {
    const Number count = in_.u16();
    packet_.add(kFieldCount, count);
    const Packet::Nested nested(packet_);
    values(count.value);
  }

  void columns() {
    const Number count = in_.u16();
    packet_.add(kFieldCount, count);
    const Packet::Nested under_count(packet_);
    for (uint32_t left = count.value; left > 0 && in_.ok(); --left) {
      string(kColumnName);
      const Packet::Nested under_name(packet_);
      packet_.add(kTableOid, in_.u32());
      packet_.add(kColumnIndex, in_.u16());
      packet_.add(kTypeOid, in_.u32());
      addSigned(packet_, kValueLength, in_.u16());
      addSigned(packet_, kTypeModifier, in_.u32());
      packet_.add(kFormat, in_.u16());
    }
  }

  void notice() {
    while (const uint32_t letter = in_.u8().value) {
      const size_t part = kPartLetters.find(static_cast<char>(letter));
      const Bytes text = string(part < kParts.size() ? kParts[part] : kText);
      if (letter == 'M') mention(text);
    }
  }

  Packet& packet_;
  Cursor& in_;
  Text* info_;
};

void decode(Packet& packet, Cursor& in, MessageContext& context) {
  if (!packet.wants(kPgsql)) return;
  const bool from_client = context.side == Side::kClient;
  const Slice type = peek(in).take(1);
  if (type.bytes.empty()) return in.abandon();
  const bool typed = type.bytes[0] != 0 && in.remaining() > 1;
  Text* info = packet.summary();
  if (info != nullptr) {
    if (!info->view().ends_with('/')) *info << (from_client ? ">" : "<");
    if (typed) info->printable(type.bytes);
  }
  MessageDecoder decoder(packet, in, info);
  if (typed) {
    from_client ? decoder.fromClient(context.notes) : decoder.fromServer();
  } else if (from_client) {
    decoder.startup();
  } else if (info != nullptr) {
    *info << (type.bytes[0] == 'N' ? "Encryption refused" : "Encryption accepted");
  }
  packet.keepSummary("/");
}

const StreamProtocol kOnTcp{kPgsql, {5432}, {recognises, openReader, decode}};

}  // namespace

std::string_view nameOfType(Side side, uint32_t type) {
  return side == Side::kClient ? nameOf(kClientTypes, type) : nameOf(kServerTypes, type);
}

}  // namespace nightjar::pgsql
