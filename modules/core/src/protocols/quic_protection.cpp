#include "protocols/quic_protection.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include "protocols/quic_header.h"

namespace nightjar::quic {
namespace {

using namespace std::string_view_literals;

constexpr uint8_t kSecretSize = 32;
// Also that of a key, a sample and a tag.
constexpr uint8_t kBlockSize = 16;
constexpr uint8_t kNonceSize = 12;
constexpr size_t kLongestNumber = 4;

using Secret = std::array<uint8_t, kSecretSize>;
using Block = std::array<uint8_t, kBlockSize>;
using Cipher = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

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

Secret hmac(Bytes key, Bytes message) {
  Secret digest{};
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), message.data(), message.size(),
       digest.data(), nullptr);
  return digest;
}

// TLS 1.3's HKDF-Expand-Label for up to one block, of which the first `size` bytes count.
Secret expand(const Secret& secret, const std::string& label, uint8_t size) {
  const std::string full = "tls13 " + label;
  const std::string info =
      std::string{0, static_cast<char>(size), static_cast<char>(full.size())} + full + '\0' + '\1';
  return hmac(secret, asBytes(info));
}

// If this fails, so does the decryption that rests on it.
Block headerMask(const Secret& key, Bytes sample) {
  const Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  Block mask{};
  int size = 0;
  if (cipher &&
      EVP_EncryptInit_ex(cipher.get(), EVP_aes_128_ecb(), nullptr, key.data(), nullptr) == 1) {
    EVP_EncryptUpdate(cipher.get(), mask.data(), &size, sample.data(), kBlockSize);
  }
  return mask;
}

// `sealed` ends with its tag.
bool decrypt(const Secret& key, const Secret& nonce, Bytes header, Bytes sealed,
             std::vector<uint8_t>& plain) {
  const Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  Block tag{};
  std::ranges::copy(sealed.last(kBlockSize), tag.begin());
  plain.resize(sealed.size() - kBlockSize);
  int size = 0;
  return cipher && !plain.empty() &&
         EVP_DecryptInit_ex(cipher.get(), EVP_aes_128_gcm(), nullptr, key.data(), nonce.data()) ==
             1 &&
         EVP_DecryptUpdate(cipher.get(), nullptr, &size, header.data(),
                           static_cast<int>(header.size())) == 1 &&
         EVP_DecryptUpdate(cipher.get(), plain.data(), &size, sealed.data(),
                           static_cast<int>(plain.size())) == 1 &&
         EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_SET_TAG, kBlockSize, tag.data()) == 1 &&
         EVP_DecryptFinal_ex(cipher.get(), plain.data(), &size) == 1;
}

}  // namespace

std::optional<Opened> openInitial(const InitialKeys& keys, Bytes packet, size_t header_size) {
  if (packet.size() < header_size + kLongestNumber + kBlockSize) return std::nullopt;
  const Secret secret = expand(hmac(saltOf(keys.version), keys.id),
                               keys.of_client ? "client in" : "server in", kSecretSize);
  const std::string prefix = keys.version == kVersion2 ? "quicv2 " : "quic ";

  const Block mask = headerMask(expand(secret, prefix + "hp", kBlockSize),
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
  if (!decrypt(key, nonce, header, packet.subspan(header.size()), opened.payload))
    return std::nullopt;
  return opened;
}

}  // namespace nightjar::quic
