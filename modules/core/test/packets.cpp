#include "packets.h"

#include <algorithm>

#include "conversations.h"
#include "datagrams.h"

namespace nightjar::test {
namespace {

Raw ordered(uint64_t value, int size, bool big_endian) {
  Raw bytes = bigEndian(value, size);
  if (!big_endian) std::reverse(bytes.begin(), bytes.end());
  return bytes;
}

Raw padded(const Raw& bytes) { return bytes + zeros((4 - bytes.size() % 4) % 4); }

}  // namespace

Raw bigEndian(uint64_t value, int size) {
  Raw bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
  return bytes;
}

Raw macOf(int host) { return u8(2) + zeros(4) + u8(host); }
Raw ipv4Of(int host) { return u32(0x0a000000 + host); }
Raw ipv6Of(int host) { return u32(0x20010db8) + zeros(8) + u32(host); }

Raw ethernet(int type, const Raw& payload) { return macOf(2) + macOf(1) + u16(type) + payload; }

Raw ipv4(int protocol, const Raw& payload, Ip ip) {
  return u8(0x45) + u8(0) + u16(20 + payload.size()) + u16(7) + u16(ip.fragment) + u8(64) +
         u8(protocol) + u16(0) + ipv4Of(ip.from) + ipv4Of(ip.to) + payload;
}

Raw ipv6(int next, const Raw& payload, Ip ip) {
  return u32(0x60000000) + u16(payload.size()) + u8(next) + u8(64) + ipv6Of(ip.from) +
         ipv6Of(ip.to) + payload;
}

Raw udp(int from, int to, const Raw& payload) {
  return u16(from) + u16(to) + u16(8 + payload.size()) + u16(0) + payload;
}

Raw tcp(const Tcp& header, const Raw& payload) {
  const Raw options = padded(header.options);
  return u16(header.from) + u16(header.to) + u32(header.seq) + u32(header.ack) +
         u16((5 + options.size() / 4) << 12 | header.flags) + u16(header.window) + zeros(4) +
         options + payload;
}

Raw dnsName(const std::vector<std::string>& labels) {
  Raw name;
  for (const std::string& label : labels) name += u8(label.size()) + label;
  return name + u8(0);
}

Raw dns(int flags, const std::vector<Raw>& answers) {
  Raw message = u16(0x1234) + u16(flags) + u16(1) + u16(answers.size()) + zeros(4) +
                dnsName({"example", "com"}) + u16(1) + u16(1);
  for (const Raw& answer : answers) message += answer;
  return message;
}

Raw dnsRecord(int type, const Raw& data) {
  return dnsPointer(12) + u16(type) + u16(1) + u32(60) + u16(data.size()) + data;
}

Raw Pcap::header() const {
  return ordered(magic, 4, big_endian) + ordered(2, 2, big_endian) + ordered(4, 2, big_endian) +
         zeros(8) + ordered(snap_length, 4, big_endian) + ordered(link, 4, big_endian);
}

Raw Pcap::record(uint32_t seconds, uint32_t fraction, const Raw& packet) const {
  const Raw kept = packet.substr(0, snap_length);
  return ordered(seconds, 4, big_endian) + ordered(fraction, 4, big_endian) +
         ordered(kept.size(), 4, big_endian) + ordered(packet.size(), 4, big_endian) +
         zeros(magic == 0xa1b2cd34 ? 8 : 0) + kept;
}

Raw Pcap::file(const std::vector<Raw>& packets) const {
  Raw bytes = header();
  uint32_t seconds = 0;
  for (const Raw& packet : packets) bytes += record(++seconds, 0, packet);
  return bytes;
}

Raw Pcapng::number(uint64_t value, int size) const { return ordered(value, size, big_endian); }

Raw Pcapng::block(uint32_t type, const Raw& body) const {
  const Raw length = number(padded(body).size() + 12, 4);
  return number(type, 4) + length + padded(body) + length;
}

Raw Pcapng::option(int code, const Raw& value) const {
  return number(code, 2) + number(value.size(), 2) + padded(value);
}

Raw Pcapng::section() const {
  return block(0x0a0d0d0a,
               number(0x1a2b3c4d, 4) + number(1, 2) + number(0, 2) + number(UINT64_MAX, 8));
}

Raw Pcapng::describe(int link, const Raw& options) const {
  return block(1, number(link, 2) + zeros(6) + options);
}

Raw Pcapng::packet(int interface_id, uint64_t ticks, const Raw& data) const {
  return block(6, number(interface_id, 4) + number(ticks >> 32, 4) + number(ticks, 4) +
                      number(data.size(), 4) + number(data.size(), 4) + data);
}

std::vector<Raw> assortedFrames() {
  const Ip back{.from = 2, .to = 1};
  const Raw answer =
      dns(0x8180, {dnsRecord(1, ipv4Of(9)), dnsRecord(28, ipv6Of(9)),
                   dnsRecord(15, u16(5) + u8(2) + "mx" + dnsPointer(12)),
                   dnsRecord(16, u8(2) + "hi"), dnsRecord(33, zeros(6) + dnsPointer(12)),
                   dnsRecord(6, dnsPointer(12) + dnsPointer(20) + zeros(20))});
  const Raw sack = u8(5) + u8(10) + u32(5010) + u32(5020) + u8(8) + u8(10) + u32(1) + u32(2);
  const Raw syn = ipv4(kTcp, tcp({.flags = kSyn, .seq = 1000, .options = windowScale(2)}));
  const Raw syn_ack = tcp({.from = 80,
                           .to = 40000,
                           .flags = kSyn | kAck,
                           .seq = 5000,
                           .ack = 1001,
                           .options = windowScale(3)});
  const Raw route = u8(44) + u8(2) + u8(4) + u8(1) + zeros(4) + ipv6Of(3);
  const Raw whole_fragment = u8(51) + zeros(7);
  const Raw authentication = u8(kUdp) + u8(2) + zeros(14);
  Raw source_routed = ipv4(kUdp, u8(131) + u8(7) + u8(4) + ipv4Of(3) + u8(0) + udp(7, 8));
  source_routed[0] = 0x47;
  std::vector<Raw> frames{
      ethernet(kTypeIpv4, syn),
      ethernet(kTypeIpv4, ipv4(kTcp, syn_ack, back)),
      ethernet(kTypeIpv4, ipv4(kTcp, tcp({.seq = 1001, .ack = 5001, .options = sack}, "hello"))),
      ethernet(kTypeIpv4, ipv4(kIcmp, u8(3) + u8(4) + zeros(6) + syn, back)),
      ethernet(kTypeIpv4, ipv4(kIcmp, u8(8) + zeros(7) + "ping")),
      ethernet(kTypeIpv4, ipv4(kUdp, udp(53, 5000, answer))),
      ethernet(kTypeIpv4, ipv4(kUdp, udp(9, 9, "first half"), {.fragment = 0x2000})),
      ethernet(kTypeIpv4, ipv4(41, ipv6(kUdp, udp(5353, 5353, answer)))),
      ethernet(kTypeIpv4, source_routed),
      ethernet(kTypeIpv6, ipv6(kTcp, tcp({.from = 53}, u16(answer.size()) + answer))),
      ethernet(kTypeIpv6, ipv6(43, route + whole_fragment + authentication + udp(7, 7))),
      ethernet(kTypeIpv6, ipv6(kIcmpv6, u8(135) + zeros(7) + ipv6Of(2))),
      ethernet(kTypeIpv6, ipv6(kIcmpv6, u8(137) + zeros(39) + u8(4) + u8(7) + zeros(6) +
                                            ipv6(kUdp, udp(7, 7)))),
      ethernet(0x88a8, u16(1) + u16(kTypeVlan) + u16(2) + u16(kTypeArp) + u16(1) + u16(kTypeIpv4) +
                           u8(6) + u8(4) + u16(1) + macOf(1) + ipv4Of(1) + zeros(6) + ipv4Of(2)),
      ethernet(kTypeIpv4, ipv4(kTcp, tcp({.flags = kSyn, .seq = 9000}))),
  };
  for (const Conversation& sample : sampleConversations()) {
    for (const Raw& frame : sample.frames()) frames.push_back(frame);
  }
  for (const Sample& sample : sampleDatagrams()) {
    if (sample.link == kEthernetLink)
      frames.insert(frames.end(), sample.frames.begin(), sample.frames.end());
  }
  return frames;
}

}  // namespace nightjar::test
