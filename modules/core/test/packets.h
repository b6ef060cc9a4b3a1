// Builds packets and capture files for the tests, from the inside out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nightjar::test {

using Raw = std::string;

Raw bigEndian(uint64_t value, int size);
inline Raw u8(uint64_t value) { return bigEndian(value, 1); }
inline Raw u16(uint64_t value) { return bigEndian(value, 2); }
inline Raw u32(uint64_t value) { return bigEndian(value, 4); }
inline Raw zeros(size_t count) { return Raw().append(count, '\0'); }

// Host N is 02:00:00:00:00:0N, 10.0.0.N and 2001:db8::N.
Raw macOf(int host);
Raw ipv4Of(int host);
Raw ipv6Of(int host);

constexpr int kIcmp = 1, kIpInIp = 4, kTcp = 6, kUdp = 17, kIcmpv6 = 58;
constexpr int kTypeIpv4 = 0x0800, kTypeArp = 0x0806, kTypeVlan = 0x8100, kTypeIpv6 = 0x86dd;
constexpr int kFin = 1, kSyn = 2, kAck = 16;
constexpr int kEthernetLink = 1, kRawLink = 101;

struct Ip {
  int from = 1;
  int to = 2;
  // IPv4 only: the flags and offset.
  int fragment = 0;
};

struct Tcp {
  int from = 40000;
  int to = 80;
  int flags = kAck;
  uint32_t seq = 0;
  uint32_t ack = 0;
  int window = 100;
  Raw options{};
};

Raw ethernet(int type, const Raw& payload);
Raw ipv4(int protocol, const Raw& payload, Ip ip = {});
Raw ipv6(int next, const Raw& payload, Ip ip = {});
Raw udp(int from, int to, const Raw& payload = "");
Raw tcp(const Tcp& header, const Raw& payload = "");
inline Raw windowScale(int shift) { return u8(1) + u8(3) + u8(3) + u8(shift); }

Raw dnsName(const std::vector<std::string>& labels);
// With id 0x1234, one question for example.com's address at offset 12, and the given answers.
Raw dns(int flags, const std::vector<Raw>& answers = {});
// A record for example.com.
Raw dnsRecord(int type, const Raw& data);
inline Raw dnsPointer(int offset) { return u16(0xc000 | offset); }

struct Pcap {
  int link = kRawLink;
  uint32_t magic = 0xa1b2c3d4;
  bool big_endian = false;
  size_t snap_length = 262144;

  Raw header() const;
  Raw record(uint32_t seconds, uint32_t fraction, const Raw& packet) const;
  // The packets a second apart, from second 1.
  Raw file(const std::vector<Raw>& packets) const;
};

struct Pcapng {
  bool big_endian = false;

  Raw number(uint64_t value, int size) const;
  Raw block(uint32_t type, const Raw& body) const;
  Raw option(int code, const Raw& value) const;
  Raw section() const;
  Raw describe(int link, const Raw& options = "") const;
  Raw packet(int interface_id, uint64_t ticks, const Raw& data) const;
};

// Ethernet frames that reach every decoder between them.
std::vector<Raw> assortedFrames();

}  // namespace nightjar::test
