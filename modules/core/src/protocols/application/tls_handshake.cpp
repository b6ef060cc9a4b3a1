// The handshake messages that TLS sends in the clear (RFC 5246, RFC 8446).
#include "protocols/application/tls.h"
#include "protocols/application/tls_names.h"
#include "streams/stream_parts.h"

namespace nightjar::tls {
namespace {

constexpr uint32_t kNewSessionTicket = 4;
constexpr uint32_t kCertificate = 11;
constexpr uint32_t kServerKeyExchange = 12;
constexpr uint32_t kCertificateRequest = 13;
constexpr uint32_t kCertificateVerify = 15;

enum Extension : uint32_t {
  kServerNameExtension = 0,
  kMaxFragmentLengthExtension = 1,
  kGroupsExtension = 10,
  kPointFormatsExtension = 11,
  kSignatureSchemesExtension = 13,
  kAlpnExtension = 16,
  kRecordSizeLimitExtension = 28,
  kDelegatedCredentialsExtension = 34,
  kPreSharedKeyExtension = 41,
  kVersionsExtension = 43,
  kPskModesExtension = 45,
  kCertificateSchemesExtension = 50,
  kKeyShareExtension = 51,
};

constexpr uint32_t kRandomSize = 32;
// The start of the random value that marks a Server Hello as a Hello Retry Request.
constexpr std::string_view kRetryMark = "\xcf\x21\xad\x74\xe5\x9a\x61\x11\xbe\x1d\x8c\x02";

constexpr Traits kVersionTraits{.hex_digits = 4, .names = kVersions};
constexpr Traits kGroupTraits{.hex_digits = 4, .names = kGroups};

const Field kType{kTls,
                  "tls.handshake.type",
                  "Handshake Type",
                  Kind::kInteger,
                  {.names = kHandshakeTypes, .show = Show::kHeadline}};
const Field kLength{kTls, "tls.handshake.length", "Length"};
const Field kVersion{kTls, "tls.handshake.version", "Version", Kind::kInteger, kVersionTraits};
const Field kRandom{kTls, "tls.handshake.random", "Random", Kind::kHex};
const Field kSessionIdLength{kTls, "tls.handshake.session_id_length", "Session ID Length"};
const Field kSessionId{kTls, "tls.handshake.session_id", "Session ID", Kind::kHex};
const Field kSuitesLength{kTls, "tls.handshake.cipher_suites_length", "Cipher Suites Length"};
const Field kSuite{kTls,
                   "tls.handshake.ciphersuite",
                   "Cipher Suite",
                   Kind::kInteger,
                   {.hex_digits = 4, .names = kCipherSuites}};
const Field kCompressionsLength{kTls, "tls.handshake.comp_methods_length",
                                "Compression Methods Length"};
const Field kCompression{kTls, "tls.handshake.comp_method", "Compression Method"};

const Field kExtensionsLength{kTls, "tls.handshake.extensions_length", "Extensions Length"};
const Field kExtensionType{
    kTls, "tls.handshake.extension.type", "Extension", Kind::kInteger, {.names = kExtensions}};
const Field kExtensionLength{kTls, "tls.handshake.extension.len", "Length"};
const Field kServerName{kTls, "tls.handshake.extensions_server_name", "Server Name", Kind::kString,
                        kHeadline};
const Field kAlpn{kTls, "tls.handshake.extensions_alpn_str", "ALPN Next Protocol", Kind::kString};
const Field kSupportedVersion{kTls, "tls.handshake.extensions.supported_version",
                              "Supported Version", Kind::kInteger, kVersionTraits};
const Field kGroup{kTls, "tls.handshake.extensions_supported_group", "Supported Group",
                   Kind::kInteger, kGroupTraits};
const Field kPointFormat{kTls, "tls.handshake.extensions_ec_point_format", "EC Point Format"};
const Field kScheme{kTls,
                    "tls.handshake.sig_hash_alg",
                    "Signature Algorithm",
                    Kind::kInteger,
                    {.hex_digits = 4, .names = kSignatureSchemes}};
const Field kShareGroup{kTls,
                        "tls.handshake.extensions_key_share_group",
                        "Key Share Group",
                        Kind::kInteger,
                        {.names = kGroups}};
const Field kShareLength{kTls, "tls.handshake.extensions_key_share_key_exchange_length",
                         "Key Exchange Length"};
const Field kRetryGroup{kTls,
                        "tls.handshake.extensions_key_share_selected_group",
                        "Selected Group",
                        Kind::kInteger,
                        {.names = kGroups}};
const Field kPskIdentityLength{kTls, "tls.handshake.extensions.psk.identity.identity_length",
                               "PSK Identity Length"};
const Field kPskSelected{kTls, "tls.handshake.extensions.psk.identity.selected",
                         "Selected PSK Identity"};
const Field kPskMode{kTls, "tls.extension.psk_ke_mode", "PSK Key Exchange Mode"};
const Field kMaxFragmentLength{kTls, "tls.handshake.max_fragment_length",
                               "Maximum Fragment Length"};
const Field kRecordSizeLimit{kTls, "tls.record_size_limit", "Record Size Limit"};

const Field kCertificatesLength{kTls, "tls.handshake.certificates_length", "Certificates Length"};
const Field kCertificateLength{kTls, "tls.handshake.certificate_length", "Certificate Length"};
const Field kCertificateBytes{kTls, "tls.handshake.certificate", "Certificate", Kind::kHex};
const Field kCertificateType{kTls, "tls.handshake.cert_type", "Certificate Type"};
const Field kAuthoritiesLength{kTls, "tls.handshake.dnames_len", "Distinguished Names Length"};
const Field kNamedCurve{kTls, "tls.handshake.server_named_curve", "Named Curve", Kind::kInteger,
                        kGroupTraits};
const Field kPrimeLength{kTls, "tls.handshake.p_len", "Prime Length"};
const Field kSignatureLength{kTls, "tls.handshake.sig_len", "Signature Length"};
const Field kProofLength{kTls, "tls.handshake.client_cert_vrfy.sig_len", "Signature Length"};
const Field kTicketLifetime{kTls, "tls.handshake.session_ticket_lifetime_hint",
                            "Session Ticket Lifetime Hint"};
const Field kTicketLength{kTls, "tls.handshake.session_ticket_length", "Session Ticket Length"};

enum class Hello : uint8_t { kClient, kServer, kRetry };

// Until draft 22, TLS 1.3 put its own number in a Server Hello, and left fields out of it.
bool isDraft(uint32_t version) { return version >> 8 == 0x7f; }

class HandshakeDecoder {
 public:
  HandshakeDecoder(Packet& packet, const Choice& choice) : packet_(packet), choice_(choice) {}

  void decode(Cursor& in, Text* info) {
    const Number type = in.u8();
    packet_.add(kType, type);
    packet_.add(kLength, in.u24());
    switch (type.value) {
      case kClientHello:
        clientHello(in);
        break;
      case kServerHello:
        serverHello(in);
        break;
      case kCertificate:
        certificates(in);
        break;
      case kServerKeyExchange:
        serverKeyExchange(in);
        break;
      case kCertificateRequest:
        certificateRequest(in);
        break;
      case kCertificateVerify:
        signature(kProofLength, in);
        break;
      case kNewSessionTicket:
        packet_.add(kTicketLifetime, in.u32());
        packet_.add(kTicketLength, in.u16());
        break;
      default:
        break;
    }
    if (info == nullptr) return;
    hello_ == Hello::kRetry ? *info << "Hello Retry Request"
                            : appendName(*info, kHandshakeTypes, type.value);
    if (!server_name_.empty()) appendExcerpt(*info << " (SNI=", server_name_) << ")";
  }

 private:
  void clientHello(Cursor& in) {
    packet_.add(kVersion, in.u16());
    packet_.add(kRandom, in.take(kRandomSize));
    sessionId(in);
    countedList(kSuitesLength, in.u16(), kSuite, &Cursor::u16, in);
    countedList(kCompressionsLength, in.u8(), kCompression, &Cursor::u8, in);
    extensions(in);
  }

  void serverHello(Cursor& in) {
    const Number version = in.u16();
    const Slice random = in.take(kRandomSize);
    hello_ = asText(random.bytes).starts_with(kRetryMark) ? Hello::kRetry : Hello::kServer;
    packet_.add(kVersion, version);
    packet_.add(kRandom, random);
    if (!isDraft(version.value)) sessionId(in);
    packet_.add(kSuite, in.u16());
    if (!isDraft(version.value)) packet_.add(kCompression, in.u8());
    extensions(in);
  }

  void sessionId(Cursor& in) {
    const Number length = in.u8();
    packet_.add(kSessionIdLength, length);
    packet_.add(kSessionId, in.take(length.value));
  }

  void extensions(Cursor& in) {
    if (!hasMore(in)) return;
    Cursor all = splitCounted(packet_, kExtensionsLength, in.u16(), in);
    const Packet::Nested under_all(packet_);
    while (hasMore(all)) {
      const Number type = all.u16();
      packet_.add(kExtensionType, type);
      const Packet::Nested under_type(packet_);
      Cursor body = splitCounted(packet_, kExtensionLength, all.u16(), all);
      if (hasMore(body)) extension(type.value, body);
      packet_.check(body);
    }
    packet_.check(all);
  }

  void extension(uint32_t type, Cursor& in) {
    const bool offered = hello_ == Hello::kClient;
    switch (type) {
      case kServerNameExtension:
        return serverNames(in);
      case kAlpnExtension:
        return protocolNames(in);
      case kKeyShareExtension:
        return keyShares(in);
      case kPreSharedKeyExtension:
        return offered ? pskIdentities(in) : packet_.add(kPskSelected, in.u16());
      case kVersionsExtension:
        return list(kSupportedVersion, &Cursor::u16, in.split(offered ? in.u8().value : 2));
      case kGroupsExtension:
        return list(kGroup, &Cursor::u16, in.split(in.u16().value));
      case kPointFormatsExtension:
        return list(kPointFormat, &Cursor::u8, in.split(in.u8().value));
      case kSignatureSchemesExtension:
      case kCertificateSchemesExtension:
      case kDelegatedCredentialsExtension:
        return list(kScheme, &Cursor::u16, in.split(in.u16().value));
      case kPskModesExtension:
        return list(kPskMode, &Cursor::u8, in.split(in.u8().value));
      case kMaxFragmentLengthExtension:
        return packet_.add(kMaxFragmentLength, in.u8());
      case kRecordSizeLimitExtension:
        return packet_.add(kRecordSizeLimit, in.u16());
      default:
        return;
    }
  }

  void serverNames(Cursor& in) {
    in.skip(2);
    while (hasMore(in)) {
      in.skip(1);
      const Slice name = in.take(in.u16().value);
      packet_.add(kServerName, name);
      server_name_ = name.bytes;
    }
  }

  void protocolNames(Cursor& in) {
    in.skip(2);
    while (hasMore(in)) packet_.add(kAlpn, in.take(in.u8().value));
  }

  void keyShares(Cursor& in) {
    if (hello_ == Hello::kRetry) return packet_.add(kRetryGroup, in.u16());
    if (hello_ == Hello::kClient) in.skip(2);
    while (hasMore(in)) {
      packet_.add(kShareGroup, in.u16());
      const Packet::Nested nested(packet_);
      splitCounted(packet_, kShareLength, in.u16(), in);
    }
  }

  void pskIdentities(Cursor& in) {
    for (Cursor identities = in.split(in.u16().value); hasMore(identities); identities.skip(4)) {
      splitCounted(packet_, kPskIdentityLength, identities.u16(), identities);
    }
  }

  void certificates(Cursor& in) {
    packet_.add(kCertificatesLength, in.u24());
    const Packet::Nested nested(packet_);
    while (hasMore(in)) {
      const Number length = in.u24();
      packet_.add(kCertificateLength, length);
      packet_.add(kCertificateBytes, in.take(length.value));
    }
  }

  void serverKeyExchange(Cursor& in) {
    constexpr uint32_t kNamed = 3;
    const std::string_view suite = nameOf(kCipherSuites, choice_.cipher_suite);
    if (suite.starts_with("TLS_ECDHE_") && in.u8().value == kNamed) {
      packet_.add(kNamedCurve, in.u16());
      in.skip(in.u8().value);
      signature(kSignatureLength, in);
    } else if (suite.starts_with("TLS_DHE_")) {
      splitCounted(packet_, kPrimeLength, in.u16(), in);
      in.skip(in.u16().value);
      in.skip(in.u16().value);
      signature(kSignatureLength, in);
    }
  }

  // The layout of these two depends on the version, so they need the Server Hello.
  void certificateRequest(Cursor& in) {
    if (choice_.version == 0) return;
    list(kCertificateType, &Cursor::u8, in.split(in.u8().value));
    if (choice_.version == kTls12) list(kScheme, &Cursor::u16, in.split(in.u16().value));
    packet_.add(kAuthoritiesLength, in.u16());
  }

  void signature(const Field& length, Cursor& in) {
    if (choice_.version == 0) return;
    if (choice_.version == kTls12) packet_.add(kScheme, in.u16());
    packet_.add(length, in.u16());
  }

  void list(const Field& field, Number (Cursor::*read)(), Cursor items) {
    while (hasMore(items)) packet_.add(field, (items.*read)());
    packet_.check(items);
  }

  void countedList(const Field& length_field, Number length, const Field& field,
                   Number (Cursor::*read)(), Cursor& in) {
    const Cursor items = splitCounted(packet_, length_field, length, in);
    const Packet::Nested nested(packet_);
    list(field, read, items);
  }

  Packet& packet_;
  const Choice& choice_;
  Hello hello_ = Hello::kClient;
  Bytes server_name_;
};

}  // namespace

Choice choiceIn(Cursor in) {
  const auto version = static_cast<uint16_t>(in.u16().value);
  if (isDraft(version)) return {kTls13, 0};
  in.skip(kRandomSize);
  in.skip(in.u8().value);
  const auto suite = static_cast<uint16_t>(in.u16().value);
  // The suite tells too, which helps when the extensions were not captured.
  bool tls13 = suite >> 8 == 0x13;
  for (in.skip(3); hasMore(in); in.skip(in.u16().value)) {
    tls13 = in.u16().value == kVersionsExtension || tls13;
  }
  return {tls13 ? kTls13 : version, suite};
}

void decodeHandshake(Packet& packet, Cursor in, const Choice& choice, Text* info) {
  addHeading(packet, kHandshakeMessage, in);
  const Packet::Nested nested(packet);
  HandshakeDecoder(packet, choice).decode(in, info);
  packet.check(in);
}

uint32_t handshakeSize(Cursor in) {
  in.skip(1);
  return kHandshakeHeaderSize + in.u24().value;
}

void decodeBareHandshakes(Packet& packet, Cursor in) {
  packet.enter(kTls, in);
  if (!packet.wants(kTls)) return;
  while (in.ok() && handshakeSize(in) <= in.remaining()) {
    decodeHandshake(packet, in.split(handshakeSize(in)), {kTls13, 0}, nullptr);
  }
}

void decodeSsl2Hello(Packet& packet, Cursor& in) {
  packet.add(kType, in.u8());
  packet.add(kVersion, in.u16());
  in.skip(2);
  packet.add(kSessionIdLength, in.u16());
}

}  // namespace nightjar::tls
