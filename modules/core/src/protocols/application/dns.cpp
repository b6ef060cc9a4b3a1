// DNS (RFC 1035) with EDNS (RFC 6891), and multicast DNS (RFC 6762).
#include "protocols/application/dns_name.h"
#include "protocols/application/requests.h"

namespace nightjar {
namespace {

enum Type : uint32_t {
  kA = 1,
  kNs = 2,
  kCname = 5,
  kSoa = 6,
  kPtr = 12,
  kMx = 15,
  kTxt = 16,
  kAaaa = 28,
  kSrv = 33,
  kDname = 39,
  kOpt = 41,
};

constexpr uint32_t kResponseBit = 0x8000;
constexpr uint32_t kOpcodeBits = 0x7800;
constexpr uint32_t kReplyCodeBits = 0x000f;
// In multicast DNS, the top bit of a class is a flag.
constexpr uint32_t kMulticastBit = 0x8000;
// A large answer would otherwise fill the Info column with megabytes.
constexpr size_t kLongestSummary = 1000;

constexpr auto kTypes = std::to_array<ValueName>(
    {{kA, "A"},     {kNs, "NS"},        {kCname, "CNAME"}, {kSoa, "SOA"},     {10, "NULL"},
     {kPtr, "PTR"}, {13, "HINFO"},      {kMx, "MX"},       {kTxt, "TXT"},     {kAaaa, "AAAA"},
     {29, "LOC"},   {kSrv, "SRV"},      {35, "NAPTR"},     {kDname, "DNAME"}, {kOpt, "OPT"},
     {43, "DS"},    {44, "SSHFP"},      {46, "RRSIG"},     {47, "NSEC"},      {48, "DNSKEY"},
     {50, "NSEC3"}, {51, "NSEC3PARAM"}, {52, "TLSA"},      {64, "SVCB"},      {65, "HTTPS"},
     {99, "SPF"},   {249, "TKEY"},      {250, "TSIG"},     {251, "IXFR"},     {252, "AXFR"},
     {255, "ANY"},  {256, "URI"},       {257, "CAA"}});
constexpr auto kClasses =
    std::to_array<ValueName>({{1, "IN"}, {3, "CH"}, {254, "NONE"}, {255, "ANY"}});
constexpr auto kOpcodes = std::to_array<ValueName>({{0, "Standard query"},
                                                    {1, "Inverse query"},
                                                    {2, "Server status request"},
                                                    {4, "Zone change notification"},
                                                    {5, "Dynamic update"}});
constexpr auto kReplyCodes = std::to_array<ValueName>({{0, "No error"},
                                                       {1, "Format error"},
                                                       {2, "Server failure"},
                                                       {3, "No such name"},
                                                       {4, "Not implemented"},
                                                       {5, "Refused"},
                                                       {9, "Not authoritative"}});

const Protocol* decodeDatagram(Packet& packet, Cursor& in);
const Protocol* decodeMulticast(Packet& packet, Cursor& in);

const Protocol kDns{"dns", "Domain Name System", "DNS", Depth::kApplication, decodeDatagram};
const Protocol kMdns{"mdns", "Multicast Domain Name System", "MDNS", Depth::kApplication,
                     decodeMulticast};
const Registration kByUdpPort{kDns, Table::kUdpPort, {53}};
const Registration kMulticastByPort{kMdns, Table::kUdpPort, {5353}};

constexpr Traits kClassTraits{.hex_digits = 4, .names = kClasses};

const Field kLength{kDns, "dns.length", "Length"};
const Field kId{
    kDns, "dns.id", "Transaction ID", Kind::kInteger, {.hex_digits = 4, .show = Show::kHeadline}};
const Field kFlags{kDns, "dns.flags", "Flags", Kind::kInteger, kHex4};
const Field kResponse{kDns, "dns.flags.response", "Response", Kind::kFlag};
const Field kOpcode{kDns, "dns.flags.opcode", "Opcode", Kind::kInteger, {.names = kOpcodes}};
const Field kAuthoritative{kDns, "dns.flags.authoritative", "Authoritative", Kind::kFlag};
const Field kTruncated{kDns, "dns.flags.truncated", "Truncated", Kind::kFlag};
const Field kRecursionDesired{kDns, "dns.flags.recdesired", "Recursion Desired", Kind::kFlag};
const Field kRecursionAvailable{kDns, "dns.flags.recavail", "Recursion Available", Kind::kFlag};
const Field kAuthenticated{kDns, "dns.flags.authenticated", "Authenticated", Kind::kFlag};
const Field kCheckingDisabled{kDns, "dns.flags.checkdisable", "Checking Disabled", Kind::kFlag};
const Field kReplyCode{
    kDns, "dns.flags.rcode", "Reply Code", Kind::kInteger, {.names = kReplyCodes}};
const Field kQuestions{kDns, "dns.count.queries", "Questions"};
const Field kAnswers{kDns, "dns.count.answers", "Answer Records"};
const Field kAuthorities{kDns, "dns.count.auth_rr", "Authority Records"};
const Field kAdditions{kDns, "dns.count.add_rr", "Additional Records"};
const Field kTime{kDns, "dns.time", "Time Since Query", Kind::kDuration, kHidden};
const Field kQueryFrame{kDns, "dns.response_to", "Query in Frame", Kind::kInteger, kHidden};
const Field kResponseFrame{kDns,
                           "dns.response_in",
                           "Response in Frame",
                           Kind::kInteger,
                           {.show = Show::kHidden, .looks_ahead = true}};
const Field kQueryName{kDns, "dns.qry.name", "Query", Kind::kString};
const Field kQueryNameLength{kDns, "dns.qry.name.len", "Name Length"};
const Field kQueryLabels{kDns, "dns.count.labels", "Label Count"};
const Field kQueryType{kDns, "dns.qry.type", "Type", Kind::kInteger, {.names = kTypes}};
const Field kQueryClass{kDns, "dns.qry.class", "Class", Kind::kInteger, kClassTraits};
const Field kUnicastWanted{kDns, "dns.qry.qu", "Unicast Response Wanted", Kind::kFlag};
const Field kName{kDns, "dns.resp.name", "Record", Kind::kString};
const Field kType{kDns, "dns.resp.type", "Type", Kind::kInteger, {.names = kTypes}};
const Field kClass{kDns, "dns.resp.class", "Class", Kind::kInteger, kClassTraits};
const Field kCacheFlush{kDns, "dns.resp.cache_flush", "Cache Flush", Kind::kFlag};
const Field kTimeToLive{kDns, "dns.resp.ttl", "Time to Live"};
const Field kDataLength{kDns, "dns.resp.len", "Data Length"};
const Field kPayloadSize{kDns, "dns.rr.udp_payload_size", "UDP Payload Size"};
const Field kEdnsVersion{kDns, "dns.resp.edns0_version", "EDNS Version"};
const Field kDnssecOk{kDns, "dns.resp.z.do", "DNSSEC OK", Kind::kFlag};
const Field kIpv4{kDns, "dns.a", "Address", Kind::kIpv4};
const Field kIpv6{kDns, "dns.aaaa", "IPv6 Address", Kind::kIpv6};
const Field kNameServer{kDns, "dns.ns", "Name Server", Kind::kString};
const Field kCanonicalName{kDns, "dns.cname", "Canonical Name", Kind::kString};
const Field kDelegationName{kDns, "dns.dname", "Target Name", Kind::kString};
const Field kPointer{kDns, "dns.ptr.domain_name", "Domain Name", Kind::kString};
const Field kPreference{kDns, "dns.mx.preference", "Preference"};
const Field kExchange{kDns, "dns.mx.mail_exchange", "Mail Exchange", Kind::kString};
const Field kText{kDns, "dns.txt", "Text", Kind::kString};
const Field kPriority{kDns, "dns.srv.priority", "Priority"};
const Field kWeight{kDns, "dns.srv.weight", "Weight"};
const Field kPort{kDns, "dns.srv.port", "Port"};
const Field kTarget{kDns, "dns.srv.target", "Target", Kind::kString};
const Field kPrimary{kDns, "dns.soa.mname", "Primary Name Server", Kind::kString};
const Field kMailbox{kDns, "dns.soa.rname", "Responsible Mailbox", Kind::kString};
const Field kSerial{kDns, "dns.soa.serial_number", "Serial Number"};
const Field kRefresh{kDns, "dns.soa.refresh_interval", "Refresh Interval"};
const Field kRetry{kDns, "dns.soa.retry_interval", "Retry Interval"};
const Field kExpire{kDns, "dns.soa.expire_limit", "Expire Limit"};
const Field kMinimum{kDns, "dns.soa.minimum_ttl", "Minimum TTL"};

// Reads the one message that its cursor covers.
class Contents {
 public:
  // `info` may be null.
  Contents(Packet& packet, Cursor& in, bool multicast, Text* info)
      : packet_(packet), in_(in), start_(in), multicast_(multicast), info_(info) {}

  void read() {
    const Number id = in_.u16();
    const Number flags = in_.u16();
    packet_.add(kId, id);
    if (!in_.ok()) return;
    addFlags(flags);
    if (info_ != nullptr) summarise(id, flags);
    const uint32_t questions = count(kQuestions);
    uint32_t records = count(kAnswers);
    records += count(kAuthorities);
    records += count(kAdditions);
    for (uint32_t i = 0; i < questions && in_.ok(); ++i) readQuestion();
    for (uint32_t i = 0; i < records && in_.ok(); ++i) readRecord();
  }

 private:
  uint32_t count(const Field& field) {
    const Number number = in_.u16();
    packet_.add(field, number);
    return number.value;
  }

  void addFlags(Number flags) {
    const bool response = flags.has(kResponseBit);
    packet_.add(kFlags, flags);
    const Packet::Nested nested(packet_);
    packet_.add(kResponse, flags.bits(kResponseBit));
    packet_.add(kOpcode, flags.bits(kOpcodeBits));
    if (response) packet_.add(kAuthoritative, flags.bits(0x0400));
    packet_.add(kTruncated, flags.bits(0x0200));
    packet_.add(kRecursionDesired, flags.bits(0x0100));
    if (response) packet_.add(kRecursionAvailable, flags.bits(0x0080));
    if (response || flags.has(0x0020)) packet_.add(kAuthenticated, flags.bits(0x0020));
    packet_.add(kCheckingDisabled, flags.bits(0x0010));
    if (response) packet_.add(kReplyCode, flags.bits(kReplyCodeBits));
  }

  void summarise(Number id, Number flags) {
    mention(kOpcodes, flags.bits(kOpcodeBits), "Opcode ");
    if (flags.has(kResponseBit)) mention("response");
    (*info_ << " ").hex(id.value, 4);
    if (flags.has(kResponseBit) && flags.has(kReplyCodeBits)) {
      mention(kReplyCodes, flags.bits(kReplyCodeBits), "Error ");
    }
  }

  void readQuestion() {
    const DnsName name(in_, start_);
    if (!in_.ok()) return;
    packet_.addText(kQueryName, name.text(), name.range());
    const Packet::Nested nested(packet_);
    packet_.addNumber(kQueryNameLength, name.size());
    packet_.addNumber(kQueryLabels, name.labels());
    const Number type = in_.u16();
    packet_.add(kQueryType, type);
    readClass(kQueryClass, kUnicastWanted);
    mention(kTypes, type, "TYPE");
    mention(name.text());
  }

  void readClass(const Field& field, const Field& multicast_flag) {
    const Number number = in_.u16();
    packet_.add(field, multicast_ ? number.bits(kMulticastBit - 1) : number);
    if (multicast_) packet_.add(multicast_flag, number.bits(kMulticastBit));
  }

  void readRecord() {
    const DnsName name(in_, start_);
    if (!in_.ok()) return;
    packet_.addText(kName, name.text(), name.range());
    const Packet::Nested nested(packet_);
    const Number type = in_.u16();
    packet_.add(kType, type);
    mention(kTypes, type, "TYPE");
    if (type.value == kOpt) {
      readClass(kPayloadSize, kCacheFlush);
      in_.skip(1);
      packet_.add(kEdnsVersion, in_.u8());
      packet_.add(kDnssecOk, in_.u16().bits(0x8000));
    } else {
      readClass(kClass, kCacheFlush);
      packet_.add(kTimeToLive, in_.u32());
    }
    const Number length = in_.u16();
    packet_.add(kDataLength, length);
    Cursor data = in_.split(length.value);
    // Dynamic updates name a record without giving its data.
    if (length.value == 0) return;
    readData(type.value, data);
    if (data.malformed()) in_.reject();
  }

  void readData(uint32_t type, Cursor& data) {
    switch (type) {
      case kA:
        return readAddress(kIpv4, data.take(4));
      case kAaaa:
        return readAddress(kIpv6, data.take(16));
      case kNs:
        return readName(kNameServer, data);
      case kCname:
        return readName(kCanonicalName, data);
      case kDname:
        return readName(kDelegationName, data);
      case kPtr:
        return readName(kPointer, data);
      case kMx:
        readShort(kPreference, data);
        return readName(kExchange, data);
      case kSrv:
        for (const Field* field : {&kPriority, &kWeight, &kPort}) readShort(*field, data);
        return readName(kTarget, data);
      case kSoa:
        return readAuthority(data);
      case kTxt:
        return readTexts(data);
      default:
        return;
    }
  }

  void readAddress(const Field& field, const Slice& address) {
    packet_.add(field, address);
    if (Text* info = nextWord(!address.bytes.empty())) info->address(address.bytes);
  }

  void readShort(const Field& field, Cursor& data) {
    const Number number = data.u16();
    packet_.add(field, number);
    if (Text* info = nextWord(number.present())) *info << number.value;
  }

  void readName(const Field& field, Cursor& data) {
    const DnsName name(data, start_);
    if (!data.ok()) return;
    packet_.addText(field, name.text(), name.range());
    if (&field != &kMailbox) mention(name.text());
  }

  void readAuthority(Cursor& data) {
    readName(kPrimary, data);
    readName(kMailbox, data);
    for (const Field* field : {&kSerial, &kRefresh, &kRetry, &kExpire, &kMinimum}) {
      packet_.add(*field, data.u32());
    }
  }

  void readTexts(Cursor& data) {
    while (data.captured() > 0) {
      const Slice text = data.take(data.u8().value);
      if (data.ok()) packet_.addText(kText, asText(text.bytes), text.range);
    }
  }

  // The Info column after a space, or null if nothing is to be added.
  Text* nextWord(bool present) {
    if (info_ == nullptr || !present) return nullptr;
    if (info_->size() < kLongestSummary) return &(*info_ << (info_->size() == 0 ? "" : " "));
    if (!info_->view().ends_with(" …")) *info_ << " …";
    return nullptr;
  }

  void mention(std::string_view word) {
    if (Text* info = nextWord(true)) info->printable(asBytes(word));
  }

  void mention(std::span<const ValueName> names, Number number, std::string_view unnamed) {
    if (Text* info = nextWord(number.present())) {
      const std::string_view name = nameOf(names, number.value);
      name.empty() ? *info << unnamed << number.value : *info << name;
    }
  }

  Packet& packet_;
  Cursor& in_;
  const Cursor start_;
  bool multicast_;
  Text* info_;
};

void addMessage(Packet& packet, Cursor& in, bool multicast, const Reply& reply) {
  if (!packet.wants(kDns)) return;
  Contents(packet, in, multicast, packet.summary()).read();
  if (reply.matched()) {
    packet.addNumber(kTime, reply.total_ns);
    packet.addNumber(kQueryFrame, static_cast<int64_t>(reply.request_frame));
  } else if (const uint64_t answer = packet.frame().answered_in; answer != 0) {
    packet.addNumber(kResponseFrame, static_cast<int64_t>(answer));
  }
}

Reply pair(Packet& packet, Cursor header) {
  const Number id = header.u16();
  const Number flags = header.u16();
  if (flags.has(kResponseBit)) return packet.reply(kDns, id.value);
  if (header.ok()) packet.request(kDns, id.value);
  return {};
}

const Protocol* decodeDatagram(Packet& packet, Cursor& in) {
  addMessage(packet, in, false, pair(packet, in));
  return nullptr;
}

const Protocol* decodeMulticast(Packet& packet, Cursor& in) {
  addMessage(packet, in, true, pair(packet, in));
  return nullptr;
}

// An ordinary query or its response: one question, for a name of plain letters, in class IN.
bool startsWithQuestion(Bytes bytes) {
  Cursor in(bytes);
  in.skip(2);
  if (in.u16().has(kOpcodeBits | 0x0040) || in.u16().value != 1) return false;
  if (in.u16().value > 255 || in.u16().value > 255 || in.u16().value > 255) return false;
  const DnsName name(in, Cursor(bytes));
  const Number type = in.u16();
  const std::string_view text = name.text();
  return in.u16().value == 1 && !nameOf(kTypes, type.value).empty() && name.labels() > 0 &&
         std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c <= '~'; });
}

// On TCP each message follows its length.
class Reader final : public StreamReader {
 public:
  static Sender recognises(Bytes start) {
    if (start.size() < kLengthSize + kHeaderSize) return Sender::kNobody;
    const Bytes message = start.subspan(kLengthSize);
    if (Cursor(start).u16().value != message.size() || !startsWithQuestion(message))
      return Sender::kNobody;
    return (message[2] << 8 & kResponseBit) != 0 ? Sender::kServer : Sender::kClient;
  }

  Cut cut(Side /*side*/, Bytes ahead) override {
    Cursor in(ahead);
    const uint32_t length = in.u16().value;
    in.skip(2);
    const Number flags = in.u16();
    const uint32_t questions = in.u16().value;
    if (!in.ok()) return Cut::undecided();
    const bool known = !nameOf(kOpcodes, flags.bits(kOpcodeBits).value).empty();
    return length >= kHeaderSize && known && questions <= 16 ? Cut::end(kLengthSize + length)
                                                             : Cut::foreign();
  }

  void read(Message& message) override {
    Cursor in = message.cursor();
    in.skip(kLengthSize);
    const uint32_t id = in.u16().value;
    in.u16().has(kResponseBit) ? queries_.answer(message, id) : queries_.await(message, id);
  }

  bool awaitsReply() const override { return !queries_.empty(); }
  size_t memory() const override { return queries_.memory(); }

 private:
  static constexpr uint32_t kLengthSize = 2;
  static constexpr uint32_t kHeaderSize = 12;

  KeyedRequests queries_;
};

void decodeOnTcp(Packet& packet, Cursor& in, MessageContext& context) {
  packet.add(kLength, in.u16());
  addMessage(packet, in, false, context.reply);
}

const Heuristic kOnAnyUdpPort{kDns, startsWithQuestion};
const StreamProtocol kOnTcp{kDns, {53}, {Reader::recognises, openReader<Reader>, decodeOnTcp}};

}  // namespace
}  // namespace nightjar
