#include "protocols/application/quic_protection.h"

#include <string>

#include "crypto.h"
#include "protocols/application/quic_header.h"

namespace nightjar::quic {
namespace {

using namespace std::string_view_literals;

using crypto::kBlockSize;
using crypto::kNonceSize;
using Secret = crypto::Digest;

constexpr size_t kLongestNumber = 4;

Bytes saltOf(uint32_t version) {
  constexpr auto kDraft23 =
      "\xc3\xee\xf7\x12\xc7\x2e\xbb\x5a\x11\xa7\xd2\x43\x2b\xb4\x63\x65\xbe\xf9\xf5\x02"sv;
  constexpr auto kDraft29 =
      "\xaf\xbf\xec\x28\x99\x93\xd2\x4c\x9e\x97\x86\xf1\x9c\x61\x11\xe0\x43\x90\xa8\x99"sv;
  constexpr auto kFirst =
      "\x38\x76\x2c\xf7\xf5\x59\x34\xb3\x4d\x17\x9a\xe6\xa4\xc8\x0c\xad\xcc\xbb\x7f\x0a"sv;
  constexpr auto kSecond =
      "\x0d\xed\xe3\xde\xf7\x00\xa6\xdb\x81\x93\x81\xbe\x6e\x26\x9d\xcb\xf9\xbd\x2e\xd9"sv;
  const uint32_t draft = draftOf(version);
  if (draft != 0 && draft < 33) return asBytes(draft < 29 ? kDraft23 : kDraft29);
  return asBytes(version == kVersion2 ? kSecond : kFirst);
}

// TLS 1.3's HKDF-Expand-Label for up to one block, of which the first `size` bytes count.
Secret expand(const Secret& secret, const std::string& label, uint8_t size) {
  const std::string full = "tls13 " + label;
  const std::string info =
      std::string{0, static_cast<char>(size), static_cast<char>(full.size())} + full + '\0' + '\1';
  return crypto::hmacSha256(secret, asBytes(info));
}

}  // namespace

std::optional<Opened> openInitial(const InitialKeys& keys, Bytes packet, size_t header_size) {
  if (packet.size() < header_size + kLongestNumber + kBlockSize) return std::nullopt;
  const Secret secret = expand(crypto::hmacSha256(saltOf(keys.version), keys.id),
                               keys.of_client ? "client in" : "server in", sizeof(Secret));
  const std::string prefix = keys.version == kVersion2 ? "quicv2 " : "quic ";

  const crypto::Block mask = crypto::encryptBlock(expand(secret, prefix + "hp", kBlockSize),
                                                  packet.subspan(header_size + kLongestNumber));
  const auto first = static_cast<uint8_t>(packet[0] ^ (mask[0] & 0x0f));
  const size_t number_size = (first & 3) + 1;
  std::vector<uint8_t> header(packet.data(), packet.data() + header_size + number_size);
  header[0] = first;

  Opened opened;
  Secret nonce = expand(secret, prefix + "iv", kNonceSize);
  for (size_t i = 0; i < number_size; ++i) {
    const uint8_t byte = header[header_size + i] ^= mask[1 + i];
    opened.packet_number = opened.packet_number << 8 | byte;
    nonce[kNonceSize - number_size + i] ^= byte;
  }
  const Secret key = expand(secret, prefix + "key", kBlockSize);
  const Bytes sealed = packet.subspan(header.size());
  opened.payload.resize(sealed.size() - kBlockSize);
  if (opened.payload.empty() || !crypto::openGcm(key, nonce, header, sealed, opened.payload)) {
    return std::nullopt;
  }
  return opened;
}

}  // namespace nightjar::quic
