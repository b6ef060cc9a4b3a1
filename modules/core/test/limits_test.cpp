// The stated limits of protocols, each at its bound and just past it.
#include <gtest/gtest.h>
#ifndef _WIN32
#include <openssl/evp.h>
#endif

#include "conversations.h"
#include "crypto.h"
#include "datagrams.h"
#include "protocols/application/hpack.h"

namespace nightjar::test {
namespace {

constexpr size_t kKibibyte = 1024;
constexpr int kHeaders = 1, kContinuation = 9, kEndHeaders = 4, kEndBoth = 5;

// The values of a field in all frames.
std::string valuesOf(const std::string& field, int port, const std::vector<Turn>& turns) {
  return joined(
      scanFrames(Conversation{"", port, turns}.frames([] { return 60'000; }), {}, {field}));
}

size_t countOf(const std::string& values) {
  return values.empty() ? 0 : 1 + std::ranges::count(values, ',');
}

// `first` holds the bits above a prefix whose largest value is `full`.
Raw hpackNumber(int first, size_t full, size_t value) {
  if (value < full) return u8(first + value);
  Raw bytes = u8(first + full);
  for (value -= full; value >= 0x80; value >>= 7) bytes += u8(0x80 | (value & 0x7f));
  return bytes + u8(value);
}

// An entry that takes so many bytes of the table.
Raw hpackFiller(size_t size) {
  return u8(0x40) + counted(1, "f") + hpackNumber(0, 0x7f, size - 33) + Raw(size - 33, 'x');
}

// In frames of the usual size.
Raw headerBlock(uint32_t stream, const Raw& block) {
  constexpr size_t kSize = 16 * kKibibyte;
  Raw frames;
  for (size_t at = 0; at < block.size(); at += kSize) {
    frames +=
        http2Frame(at == 0 ? kHeaders : kContinuation, at + kSize >= block.size() ? kEndHeaders : 0,
                   stream, block.substr(at, kSize));
  }
  return frames;
}

TEST(Limits, Http2ForgetsTheOldestQuarterOfItsStreams) {
  const auto paired = [](uint32_t count) {
    Raw requests = kHttp2Preface, replies;
    for (uint32_t i = 0; i < count; ++i) {
      requests += http2Frame(kHeaders, kEndBoth, 1 + 2 * i, kHpackPost);
      replies += http2Frame(kHeaders, kEndBoth, 2 * (count - i) - 1, kHpack200);
    }
    return countOf(valuesOf("http2.request_in", 80, {client(requests), server(replies)}));
  };
  EXPECT_EQ(paired(4096), 4096);
  EXPECT_EQ(paired(4097), 4097 - 1024);
}

TEST(Limits, HpackKeepsATableOf256KiB) {
  // The path takes 39 bytes, and is asked for again once the table is full.
  const auto paths = [](size_t table) {
    Raw block = hpackNumber(0x20, 0x1f, table) + hpackNew(":path", "/a");
    for (int i = 0; i < 7; ++i) block += hpackFiller(32 * kKibibyte);
    block += hpackFiller(32 * kKibibyte - 39);
    return valuesOf("http2.headers.path", 80,
                    {client(kHttp2Preface + headerBlock(1, block) + headerBlock(3, hpackOld(8)) +
                            headerBlock(5, hpackNew(":path", "/b")))});
  };
  EXPECT_EQ(paths(256 * kKibibyte), "/a,/a,/b");
  EXPECT_EQ(paths(256 * kKibibyte + 1), "/b");
}

TEST(Limits, HpackKeeps4KiBIfItsStartWasMissed) {
  const auto paths = [](size_t table) {
    const Raw block = kHpackPost + hpackNew(":path", "/a") + hpackFiller(table - 39);
    return valuesOf("http2.headers.path", 20000,
                    {client(headerBlock(101, block) + headerBlock(103, hpackOld(1)))});
  };
  EXPECT_EQ(paths(4096), "/a,/a");
  EXPECT_EQ(paths(4097), "/a");
}

TEST(Limits, HpackCountsWhatSmallEntriesCost) {
  Raw block;
  for (int i = 0; i < 100; ++i) block += hpackFiller(33);
  HeaderInflater inflater;
  inflater.startAfresh();
  inflater.startBlock();
  Bytes fragment = asBytes(block);
  for (int i = 0; i < 100; ++i) ASSERT_TRUE(inflater.next(fragment, true));
  EXPECT_EQ(inflater.memory(), 100 * 233);
}

TEST(Limits, TheRestOfAHeaderOver64KiBIsNotTakenForOthers) {
  const auto names = [](size_t length) {
    return valuesOf("http2.header.name", 80,
                    {client(kHttp2Preface + headerBlock(1, kHpackPost + hpackFiller(33 + length)) +
                            headerBlock(3, hpackNew(":path", "/a")))});
  };
  EXPECT_EQ(names(64 * kKibibyte), ":method,f,:path");
  EXPECT_EQ(names(64 * kKibibyte + 1), ":method,:path");
}

TEST(Limits, AnHttp2FrameUnpacksTo64KiBAndTwiceItsSize) {
  // Each takes a byte, and unpacks to a name and a value of 1,018 bytes and 8 for their lengths.
  const auto shown = [](size_t count) {
    return valuesOf(
        "http2.header.count", 80,
        {client(kHttp2Preface + headerBlock(1, hpackFiller(32 + 1018)) +
                headerBlock(3, Raw(count, hpackOld(0)[0])) + headerBlock(5, hpackOld(0)))});
  };
  EXPECT_EQ(shown(64), "1,64,1");
  EXPECT_EQ(shown(65), "1,64,1");
}

TEST(Limits, TlsJoinsAHandshakeMessageOf256KiB) {
  const auto types = [](size_t size) {
    const Raw messages =
        tlsServerHello(false) + tlsHandshake(11, counted(3, counted(3, Raw(size - 10, 'c'))));
    Raw records;
    for (size_t at = 0; at < messages.size(); at += 16 * kKibibyte)
      records += tlsRecord(22, messages.substr(at, 16 * kKibibyte));
    return valuesOf("tls.handshake.type", 443,
                    {server(records + tlsRecord(22, tlsHandshake(14, "")))});
  };
  EXPECT_EQ(types(256 * kKibibyte), "2,11,14");
  EXPECT_EQ(types(256 * kKibibyte + 1), "2,14");
}

TEST(Limits, KafkaPairsTheLatest1024Requests) {
  for (const int count : {1024, 1025}) {
    Raw requests, responses;
    for (int i = 0; i < count; ++i) {
      requests += kafkaRequest(12, 4, i);
      responses += kafkaResponse(i);
    }
    EXPECT_EQ(countOf(valuesOf("kafka.request_frame", 9092, {client(requests), server(responses)})),
              1024)
        << count;
  }
}

// Only OpenSSL can seal the packets.
#ifndef _WIN32
// A client's Initial packet of QUIC 1 with one CRYPTO frame, protected as RFC 9001 says.
Raw quicInitial(size_t offset, const Raw& data) {
  const Raw id = "firstkey";
  const auto expand = [](const crypto::Digest& secret, const Raw& label, int size) {
    return crypto::hmacSha256(secret, asBytes(u16(size) + counted(1, "tls13 " + label) + u16(1)));
  };
  const Raw salt = fromHex("38762cf7f55934b34d179ae6a4c80cadccbb7f0a");
  const crypto::Digest secret =
      expand(crypto::hmacSha256(asBytes(salt), asBytes(id)), "client in", 32);
  const Raw frame = u8(6) + u32(0x8000'0000 | offset) + u32(0x8000'0000 | data.size()) + data;
  // The packet number is 0, in four bytes.
  Raw header = u8(0xc3) + u32(1) + counted(1, id) + zeros(2) +
               u32(0x8000'0000 | (4 + frame.size() + 16)) + zeros(4);

  std::vector<uint8_t> sealed(frame.size() + 16);
  EVP_CIPHER_CTX* cipher = EVP_CIPHER_CTX_new();
  int size = 0;
  EVP_EncryptInit(cipher, EVP_aes_128_gcm(), expand(secret, "quic key", 16).data(),
                  expand(secret, "quic iv", 12).data());
  EVP_EncryptUpdate(cipher, nullptr, &size, asBytes(header).data(),
                    static_cast<int>(header.size()));
  EVP_EncryptUpdate(cipher, sealed.data(), &size, asBytes(frame).data(),
                    static_cast<int>(frame.size()));
  EVP_EncryptFinal(cipher, &sealed[frame.size()], &size);
  EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, 16, &sealed[frame.size()]);
  EVP_CIPHER_CTX_free(cipher);

  const crypto::Block mask = crypto::encryptBlock(expand(secret, "quic hp", 16), sealed);
  header[0] = static_cast<char>(header[0] ^ (mask[0] & 0x0f));
  header.replace(header.size() - 4, 4, asText(Bytes(mask).subspan(1, 4)));
  return header + Raw(asText(sealed));
}

Raw toQuicServer(int port, const Raw& packet) {
  return ethernet(kTypeIpv4, ipv4(kUdp, udp(port, 443, packet)));
}

TEST(Limits, QuicJoinsAHelloOf16KiB) {
  const auto types = [](size_t size) {
    const Raw body = tlsClientHello().substr(4);
    const Raw hello = tlsHandshake(1, body + zeros(size - 4 - body.size()));
    std::vector<Raw> frames;
    for (size_t at = 0; at < size; at += 1000)
      frames.push_back(toQuicServer(41000, quicInitial(at, hello.substr(at, 1000))));
    return joined(scanFrames(frames, {}, {"tls.handshake.type"}));
  };
  EXPECT_EQ(types(16 * kKibibyte), "1");
  EXPECT_EQ(types(16 * kKibibyte + 1), "");
}

TEST(Limits, QuicKeeps2000IncompleteHellos) {
  const Raw start = quicInitial(0, tlsClientHello().substr(0, 20));
  const Raw end = quicInitial(20, tlsClientHello().substr(20));
  std::vector<Raw> frames;
  for (int i = 0; i <= 2000; ++i) frames.push_back(toQuicServer(41000 + i, start));
  frames.push_back(toQuicServer(41001, end));
  frames.push_back(toQuicServer(41000, end));
  const Rows rows = scanFrames(frames, {}, {"tls.handshake.extensions_server_name"});
  EXPECT_EQ(Rows(rows.end() - 2, rows.end()), (Rows{"shop.test", ""}));
}
#endif

}  // namespace
}  // namespace nightjar::test
