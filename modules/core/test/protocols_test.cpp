#include <gtest/gtest.h>

#include "reading.h"

namespace nightjar::test {
namespace {

constexpr Ip kBack{.from = 2, .to = 1};

std::string decode(const Raw& packet, const Names& fields, const Pcap& pcap = {}) {
  return scanFile(pcap.file({packet}), fields).at(0);
}

Raw reply(Tcp header) {
  std::swap(header.from, header.to);
  return ipv4(kTcp, tcp(header), kBack);
}

Raw overUdp(const Raw& message) { return ipv4(kUdp, udp(53, 5000, message)); }

TEST(Links, EachLeadsToIp) {
  const Raw v4 = ipv4(kUdp, udp(1, 2));
  const Raw v6 = ipv6(kUdp, udp(1, 2));
  const Raw address = macOf(1) + zeros(2);
  const Names layers{"frame.protocols"};
  const Names cooked{"frame.protocols", "sll.pkttype", "sll.src.eth", "sll.ifindex"};
  EXPECT_EQ(decode(u32(0x02000000) + v4, layers, {.link = 0}), "null:ip:udp");
  EXPECT_EQ(decode(u32(30) + v6, layers, {.link = 108}), "null:ipv6:udp");
  EXPECT_EQ(decode(v6, layers), "raw:ipv6:udp");
  EXPECT_EQ(decode(v4, layers, {.link = 228}), "ip:udp");
  EXPECT_EQ(decode(u16(4) + u16(1) + u16(6) + address + u16(kTypeIpv4) + v4, cooked, {.link = 113}),
            "sll:ethertype:ip:udp|4|02:00:00:00:00:01|");
  EXPECT_EQ(decode(u16(kTypeIpv6) + zeros(2) + u32(3) + u16(1) + u8(4) + u8(6) + address + v6,
                   cooked, {.link = 276}),
            "sll:ethertype:ipv6:udp|4|02:00:00:00:00:01|3");
  EXPECT_EQ(decode(v4, {"_ws.col.Info"}, {.link = 147}), "Link type 147 is not decoded");
}

TEST(Links, StackedTagsCarryArp) {
  const Raw arp = u16(1) + u16(kTypeIpv4) + u8(6) + u8(4) + u16(1) + macOf(1) + ipv4Of(1) +
                  zeros(6) + ipv4Of(2);
  const Raw frame =
      ethernet(kTypeVlan, u16(0xa000 | 10) + u16(kTypeVlan) + u16(20) + u16(kTypeArp) + arp);
  EXPECT_EQ(decode(frame, {"vlan.id", "vlan.priority", "_ws.col.Source", "_ws.col.Info"},
                   {.link = kEthernetLink}),
            "10,20|5,0|02:00:00:00:00:01|Who has 10.0.0.2? Tell 10.0.0.1");
}

TEST(Ip, PaddingIsNotPayload) {
  EXPECT_EQ(decode(ipv4(kTcp, tcp({}, "a")) + zeros(5), {"tcp.len", "tcp.payload"}), "1|61");
}

TEST(Ip, LengthZeroFromOffloadingIsNotDamage) {
  const Names fields{"ip.len", "tcp.len", "_ws.malformed"};
  EXPECT_EQ(decode(ipv4(kTcp, tcp({}, zeros(70'000))).replace(2, 2, u16(0)), fields),
            "70040|70000|");
  EXPECT_EQ(decode(ipv6(kTcp, tcp({}, zeros(70'000))).replace(4, 2, u16(0)), fields), "|70000|");
}

TEST(Ip, FragmentsJoinInAnyOrderAndDespiteOverlap) {
  const Raw datagram = udp(1, 2, "0123456789abcdefg");
  const auto fragment = [&](int from, int size, int more) {
    return ipv4(kUdp, datagram.substr(from, size), {.fragment = more << 13 | from / 8});
  };
  const Raw file = Pcap().file(
      {fragment(24, 1, 0), fragment(0, 16, 1), fragment(8, 16, 1), ipv4(kUdp, udp(3, 4))});
  EXPECT_EQ(scanFile(file, {"udp.srcport", "udp.stream", "ip.fragment", "udp.payload"}),
            (Rows{"|||", "|||", "1|0|2,3,1|3031323334353637383961626364656667", "3|1||"}));
  EXPECT_EQ(scanFile(file, {"udp.srcport"}), (Rows{"", "", "1", "3"}));
}

TEST(Ip, WalksExtensionHeaders) {
  const Raw hop_by_hop = u8(43) + zeros(7);
  const Raw route = u8(kUdp) + u8(2) + u8(0) + u8(1) + zeros(4) + ipv6Of(9);
  EXPECT_EQ(decode(ipv6(0, hop_by_hop + route + udp(1, 2)),
                   {"frame.protocols", "ipv6.dst", "_ws.col.Destination"}),
            "raw:ipv6:ipv6.hopopts:ipv6.routing:udp|2001:db8::2|2001:db8::9");
}

TEST(Ip, TunnelsNestUpToABound) {
  Raw packet = ipv4(kIpInIp, ipv4(kUdp, udp(1, 2), {.from = 3}));
  EXPECT_EQ(decode(packet, {"ip.src", "_ws.col.Source"}), "10.0.0.1,10.0.0.3|10.0.0.3");
  for (int i = 0; i < 40; ++i) packet = ipv4(kIpInIp, packet);
  EXPECT_EQ(decode(packet, {"udp.srcport", "_ws.malformed"}), "|[Malformed Packet: IPv4]");
}

TEST(Icmp, DecodesAShortQuoteAndKeepsItsOwnColumns) {
  const Raw quote = ipv4(kTcp, tcp({.seq = 77})).substr(0, 28);
  EXPECT_EQ(decode(ipv4(kIcmp, u8(3) + u8(3) + zeros(6) + quote, kBack),
                   {"ip.src", "tcp.dstport", "tcp.seq", "_ws.col.Source", "_ws.col.Protocol",
                    "_ws.col.Info", "_ws.malformed"}),
            "10.0.0.2,10.0.0.1|80|77|10.0.0.2|ICMP|Destination unreachable (Port unreachable)|");
  EXPECT_EQ(decode(ipv6(kIcmpv6, u8(2) + zeros(3) + u32(1280) + ipv6(kUdp, udp(1, 2)), kBack),
                   {"icmpv6.mtu", "ipv6.src", "udp.dstport"}),
            "1280|2001:db8::2,2001:db8::1|2");
}

TEST(Tcp, CountsFromTheHandshakeAcrossWrapAroundAndScalesWindows) {
  const Raw file =
      Pcap().file({ipv4(kTcp, tcp({.flags = kSyn, .seq = 0xffffffff, .options = windowScale(2)})),
                   reply({.flags = kSyn | kAck, .seq = 500, .ack = 0, .options = windowScale(3)}),
                   ipv4(kTcp, tcp({.seq = 0, .ack = 501}, "hello")),
                   reply({.flags = kFin | kAck,
                          .seq = 501,
                          .ack = 5,
                          .options = u8(5) + u8(10) + u32(9) + u32(19)})});
  EXPECT_EQ(scanFile(file, {"_ws.col.Info", "tcp.nxtseq"}),
            (Rows{"40000 → 80 [SYN] Seq=0 Win=100 Len=0 WS=4|1",
                  "80 → 40000 [SYN, ACK] Seq=0 Ack=1 Win=100 Len=0 WS=8|1",
                  "40000 → 80 [ACK] Seq=1 Ack=1 Win=400 Len=5|6",
                  "80 → 40000 [FIN, ACK] Seq=1 Ack=6 Win=800 Len=0 SLE=10 SRE=20|2"}));
}

TEST(Tcp, ScalesOnlyIfBothSidesAgreed) {
  const Raw file = Pcap().file({ipv4(kTcp, tcp({.flags = kSyn, .options = windowScale(2)})),
                                reply({.flags = kSyn | kAck}), ipv4(kTcp, tcp({})),
                                ipv4(kTcp, tcp({.from = 40001}))});
  EXPECT_EQ(scanFile(file, {"tcp.window_size", "tcp.window_size_scalefactor"}),
            (Rows{"100|", "100|", "100|-2", "100|-1"}));
}

TEST(Tcp, ANewSynStartsAStreamAndARepeatedOneDoesNot) {
  const Raw syn = ipv4(kTcp, tcp({.flags = kSyn, .seq = 100}));
  const Raw file = Pcap().file({ipv4(kTcp, tcp({.seq = 7000, .ack = 9000})), syn,
                                reply({.flags = kFin | kAck, .ack = 101}), syn});
  EXPECT_EQ(scanFile(file, {"tcp.stream", "tcp.seq", "tcp.ack"}),
            (Rows{"0|1|1", "1|0|0", "1|1|1", "1|0|0"}));
}

TEST(Dns, ReadsTheCommonRecords) {
  const Raw message =
      dns(0x8180, {dnsRecord(5, u8(3) + "www" + dnsPointer(12)), dnsRecord(1, ipv4Of(9)),
                   dnsRecord(28, ipv6Of(9)), dnsRecord(15, u16(5) + dnsName({})),
                   dnsRecord(16, u8(1) + "a" + u8(1) + "b"),
                   dnsRecord(33, u16(1) + u16(2) + u16(443) + dnsPointer(20))});
  EXPECT_EQ(decode(overUdp(message),
                   {"dns.qry.name", "dns.cname", "dns.a", "dns.aaaa", "dns.txt", "dns.srv.port"}),
            "example.com|www.example.com|10.0.0.9|2001:db8::9|a,b|443");
  EXPECT_EQ(decode(overUdp(message), {"_ws.col.Info"}),
            "Standard query response 0x1234 A example.com CNAME www.example.com A 10.0.0.9 AAAA "
            "2001:db8::9 MX 5 <Root> TXT SRV 1 2 443 com");
}

TEST(Dns, MulticastSplitsTheClass) {
  const Raw query = dns(0).replace(27, 2, u16(0x8001));
  EXPECT_EQ(decode(ipv4(kUdp, udp(5353, 5353, query)),
                   {"_ws.col.Protocol", "dns.qry.class", "dns.qry.qu"}),
            "MDNS|1|1");
}

TEST(Dns, ACompressionLoopIsMalformed) {
  const int data_offset = 41;
  for (const Raw& name :
       {dnsPointer(data_offset), u8(9) + "ninebytes" + dnsPointer(data_offset), dnsPointer(999)}) {
    EXPECT_EQ(decode(overUdp(dns(0x8180, {dnsRecord(5, name)})),
                     {"dns.qry.name", "dns.cname", "_ws.malformed"}),
              "example.com||[Malformed Packet: DNS]");
  }
}

TEST(Dns, OnTcpMessagesSpanSegments) {
  const Raw message = u16(dns(0).size()) + dns(0);
  const Raw stream = message + message + message;
  const Raw file = Pcap().file({ipv4(kTcp, tcp({.to = 53}, stream.substr(0, 5))),
                                ipv4(kTcp, tcp({.to = 53, .seq = 5}, stream.substr(5)))});
  EXPECT_EQ(scanFile(file, {"dns.qry.name", "_ws.col.Protocol", "tcp.segment"}),
            (Rows{"|TCP|", "example.com,example.com,example.com|DNS|1,2"}));
}

TEST(Dns, IsFoundOnAnyPortAndTimedFromTheFirstTry) {
  const Raw query = ipv4(kUdp, udp(5000, 8600, dns(0)));
  const Raw response = ipv4(kUdp, udp(8600, 5000, dns(0x8180)), kBack);
  EXPECT_EQ(scanFile(Pcap().file({query, query, response, response}),
                     {"dns.id", "dns.time", "reply.to", "reply.server"}),
            (Rows{"4660|||", "4660|||", "4660|2000000000|1|10.0.0.2:8600", "4660|||"}));
}

TEST(BadPackets, NoSnapLengthMakesOneMalformed) {
  for (size_t length = 1; length < 220; ++length) {
    const Raw file = Pcap{.link = kEthernetLink, .snap_length = length}.file(assortedFrames());
    EXPECT_EQ(scanFile(file, {"_ws.malformed"}), Rows(assortedFrames().size())) << length;
  }
  EXPECT_EQ(
      decode(ipv4(kTcp, tcp({}, zeros(1000))), {"frame.cap_len", "tcp.len"}, {.snap_length = 50}),
      "50|1000");
}

TEST(BadPackets, KeepTheLayersThatDecoded) {
  const Names fields{"ip.src", "tcp.srcport", "tcp.len", "_ws.malformed"};
  EXPECT_EQ(decode(ipv4(kTcp, tcp({}).substr(0, 10)), fields),
            "10.0.0.1|40000||[Malformed Packet: TCP]");
  EXPECT_EQ(decode(ipv4(kTcp, tcp({.options = u8(2) + u8(0)})), fields),
            "10.0.0.1|40000|0|[Malformed Packet: TCP]");
  EXPECT_EQ(decode(ipv4(kUdp, udp(1, 2).replace(4, 2, u16(3))), fields),
            "10.0.0.1|||[Malformed Packet: UDP]");
}

TEST(Text, SpellsIpv6AsRfc5952Does) {
  const auto spell = [](const Raw& address) {
    return std::string(Text().address(asBytes(address)).view());
  };
  EXPECT_EQ(spell(zeros(16)), "::");
  EXPECT_EQ(spell(zeros(15) + u8(1)), "::1");
  EXPECT_EQ(spell(u16(0xfe80) + zeros(14)), "fe80::");
  EXPECT_EQ(spell(zeros(10) + u16(0xffff) + ipv4Of(1)), "::ffff:10.0.0.1");
  EXPECT_EQ(spell(u16(1) + zeros(4) + u16(2) + zeros(4) + u16(3) + u16(0)), "1::2:0:0:3:0");
}

TEST(Text, KeepsUtf8AndDefusesTheRest) {
  EXPECT_EQ(Text().printable(asBytes("é\n\x1b\xff\xc2\x9b\xed\xa0\x80")).view(), "é\\n\\033������");
}

}  // namespace
}  // namespace nightjar::test
