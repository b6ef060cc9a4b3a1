#include "datagrams.h"

#include "decode/checksum.h"

namespace nightjar::test {
namespace {

constexpr Ip kBack{.from = 2, .to = 1};
constexpr int kIgmp = 2, kGre = 47, kSctp = 132;

Raw overIp(int protocol, const Raw& payload, Ip ip = {}) {
  return ethernet(kTypeIpv4, ipv4(protocol, payload, ip));
}
Raw overIcmpv6(const Raw& message, Ip ip = {}) {
  return ethernet(kTypeIpv6, ipv6(kIcmpv6, message, ip));
}
Raw to(int port, const Raw& payload) { return overIp(kUdp, udp(41000, port, payload)); }
Raw from(int port, const Raw& payload) { return overIp(kUdp, udp(port, 41000, payload), kBack); }

// What tunnels carry.
Raw inner() { return ipv4(kUdp, udp(7001, 7002), {.from = 8, .to = 9}); }
Raw innerFrame() { return ethernet(kTypeIpv4, inner()); }
Raw snap() { return fromHex("aaaa03 000000 0800") + inner(); }

std::vector<Sample> links() {
  const Raw arp = fromHex("0001 0800 06 04 0001") + macOf(1);
  const Raw bpdu = fromHex("424203 0000 02 02 01 8005") + macOf(7) + u32(4) + u16(0x9005) +
                   macOf(8) + fromHex("8002 0080 1400 0200 0f00 00");
  const Raw wlan = fromHex("8801 2c00") + macOf(1) + macOf(2) + macOf(3) + fromHex("5000 0600");
  const Raw beacon = fromHex("8000 0000") + macOf(1) + macOf(2) + macOf(2) + zeros(14) + u16(3) +
                     "net" + fromHex("030106");
  const Raw asked = ethernet(kTypeArp, arp + ipv4Of(1) + zeros(6) + ipv4Of(2));
  return {
      {"Ethernet's padding and checksum",
       {asked + zeros(18), asked + zeros(18) + u32(7), asked + "junk"},
       {"eth.padding", "eth.trailer", "eth.fcs", "eth.src.lg"},
       {std::string(36, '0') + "|||1", std::string(36, '0') + "||7|1", "|6a756e6b||1"}},
      {"ARP",
       {asked, ethernet(kTypeArp, arp + zeros(10) + ipv4Of(2)),
        ethernet(kTypeArp, arp + ipv4Of(2) + zeros(6) + ipv4Of(2))},
       {"arp.isprobe", "arp.isgratuitous", "_ws.col.Info"},
       {"||Who has 10.0.0.2? Tell 10.0.0.1", "1||Who has 10.0.0.2? (ARP Probe)",
        "|1|ARP Announcement for 10.0.0.2"}},
      {"SNAP",
       {ethernet(static_cast<int>(snap().size()), snap())},
       {"llc.type", "ip.dst"},
       {"2048|10.0.0.9"}},
      {"STP",
       {ethernet(static_cast<int>(bpdu.size()), bpdu)},
       {"stp.bridge.prio", "stp.msg_age", "_ws.col.Info"},
       {"36864|500000|RST. TC + Root = 32768/5/02:00:00:00:00:07  Cost = 4  Port = 0x8002"}},
      {"PPPoE",
       {ethernet(0x8864, fromHex("1100 0011") + u16(inner().size() + 2) + u16(0x21) + inner()),
        ethernet(0x8864, fromHex("1100 0011 000a c021 09 01 0008 00000000")),
        ethernet(0x8863, fromHex("1107 0000 0006 0102 0002") + "ac")},
       {"pppoe.session_id", "ppp.code", "pppoed.tags.ac_name", "ip.dst"},
       {"17|||10.0.0.9", "17|9||", "0||ac|"}},
      {"MPLS",
       {ethernet(0x8847, fromHex("000640ff 000c81fe") + inner()),
        ethernet(0x8847, fromHex("000641ff 00000005") + innerFrame())},
       {"mpls.label", "mpls.ttl", "pweth.cw.sequence_number", "ip.dst"},
       {"100,200|255,254||10.0.0.9", "100|255|5|10.0.0.9"}},
      {"PPP, framed, compressed and Cisco's",
       {fromHex("ff03 0021") + inner(), u8(0x21) + inner(), fromHex("0f00 0800") + inner()},
       {"ppp.protocol", "chdlc.protocol", "ip.dst"},
       {"33||10.0.0.9", "33||10.0.0.9", "|2048|10.0.0.9"},
       9},
      {"802.11",
       {wlan + snap(), fromHex("8841") + wlan.substr(2) + snap(), beacon,
        fromHex("d400 0000") + macOf(1)},
       {"wlan.sa", "wlan.seq", "wlan.ssid", "wlan.ds.current_channel", "ip.dst"},
       {"02:00:00:00:00:02|5|||10.0.0.9", "02:00:00:00:00:02|5|||", "02:00:00:00:00:02|0|6e6574|6|",
        "||||"},
       105},
      {"802.11 aggregate",
       {wlan.substr(0, 24) + u16(0x8000) + macOf(5) + macOf(6) + u16(snap().size()) + snap()},
       {"wlan.da", "wlan.sa", "ip.dst"},
       {"02:00:00:00:00:05|02:00:00:00:00:06|10.0.0.9"},
       105},
      {"Radiotap with padding and a checksum",
       {fromHex("0000 1200 2a000800 30 00 8509 a000 ce 070107") + wlan + zeros(2) + snap() +
        u32(0)},
       {"radiotap.dbm_antsignal", "radiotap.datarate", "wlan_radio.channel", "ip.dst"},
       {"-50|135000000|6|10.0.0.9"},
       127},
      {"NFLOG in both byte orders",
       {fromHex("0200 0005 0700 0a00 686900 00 2000 0900") + inner(),
        fromHex("0200 0005 0020 0009") + inner()},
       {"nflog.prefix", "ip.dst"},
       {"hi|10.0.0.9", "|10.0.0.9"},
       239},
      {"PKTAP",
       {fromHex("6c000000 01000000 01000000") + "en0" + zeros(37) + fromHex("2a000000") + "curl" +
        zeros(48) + innerFrame()},
       {"pktap.ifname", "pktap.pid", "pktap.cmdname", "ip.dst"},
       {"en0|42|curl|10.0.0.9"},
       258},
  };
}

std::vector<Sample> tunnels() {
  return {
      {"GRE",
       {overIp(kGre, fromHex("3000 0800 00000005 00000009") + inner()),
        overIp(kGre, fromHex("0000 6558") + innerFrame()),
        overIp(kGre, fromHex("3081 880b 001d 0007 00000001 00000002 21") + inner())},
       {"gre.key", "gre.key.call_id", "gre.sequence_number", "udp.dstport"},
       {"5||9|7002", "|||7002", "|7|1|7002"}},
      {"ERSPAN I, II and III",
       {overIp(kGre, fromHex("0000 88be") + innerFrame()),
        overIp(kGre, fromHex("1000 88be 00000001 1005 004d 00000009") + innerFrame()),
        overIp(kGre, fromHex("1000 22eb 00000001 2005 004e 00000063 0000 0001") + zeros(8) +
                         innerFrame())},
       {"erspan.spanid", "udp.dstport"},
       {"|7002", "77|7002", "78|7002"}},
      {"VXLAN",
       {to(4789, fromHex("08000000 00000700") + innerFrame()),
        to(8472, fromHex("08000000 00000800") + innerFrame()),
        to(4790, fromHex("0c000001 00000900") + inner())},
       {"vxlan.vni", "udp.dstport"},
       {"7|4789,7002", "8|8472,7002", "9|4790,7002"}},
      {"Geneve",
       {to(6081, fromHex("0200 6558 00000a00 0102 80 01 0000000c") + innerFrame())},
       {"geneve.vni", "geneve.option.class", "udp.dstport"},
       {"10|258|6081,7002"}},
  };
}

std::vector<Sample> controlMessages() {
  const Raw labelled = fromHex("0b00 0000 00000000") + inner() + zeros(100) +
                       fromHex("2000 c55f 0008 0101 18960101");
  return {
      {"Pings",
       {overIp(kIcmp, fromHex("0800 f7fc 0001 0002")),
        overIp(kIcmp, fromHex("0000 fffb 0001 0003"), kBack),
        overIp(kIcmp, fromHex("0000 1234 0001 0002"), kBack),
        overIcmpv6(fromHex("8000 2445 0001 0002")),
        overIcmpv6(fromHex("8100 0000 0001 0002"), kBack)},
       {"icmp.checksum.status", "icmp.resp_to", "icmp.resptime", "icmpv6.checksum.status",
        "icmpv6.resp_to"},
       {"1||||", "1||||", "0|1|2000000000||", "|||1|", "|||0|4"}},
      {"ICMP errors",
       {overIp(kIcmp, fromHex("0304 0000 0000 0578") + inner()), overIp(kIcmp, labelled)},
       {"icmp.mpls.label", "udp.dstport", "_ws.col.Info"},
       {"|7002|Destination unreachable (Fragmentation needed), MTU 1400",
        "100704|7002|Time-to-live exceeded (Time to live exceeded in transit)"}},
      {"Router advertisement",
       {overIcmpv6(
           fromHex("8600 0000 40 80 0708") + zeros(8) + u16(0x0101) + macOf(1) +
           fromHex("0501 0000 000005dc 1802 2000 00000e10 20010db8 00000000 1903 0000 00000e10") +
           ipv6Of(5))},
       {"icmpv6.nd.ra.flag.m", "icmpv6.opt.mtu", "icmpv6.opt.prefix", "icmpv6.opt.rdnss",
        "_ws.col.Info"},
       {"1|1500|2001:db8::|2001:db8::5|Router Advertisement from 02:00:00:00:00:01"}},
      {"Multicast",
       {overIp(kIgmp, fromHex("1164 0000 00000000")),
        overIp(kIgmp, fromHex("118f 0000 e0000005 027d 0001") + ipv4Of(9)),
        overIp(kIgmp, fromHex("2200 0000 0000 0002 04000000 e0000005 03000000 e0000006")),
        overIcmpv6(fromHex("8f00 0000 0000 0001 04000000") + ipv6Of(5))},
       {"igmp.version", "igmp.max_resp", "igmp.saddr", "_ws.col.Info"},
       {"2|100||Membership Query, general",
        "3|248|10.0.0.9|Membership Query, specific for group 224.0.0.5",
        "3|||Membership Report / Join group 224.0.0.5 / Leave group 224.0.0.6",
        "|||Multicast Listener Report Message v2 / Join group 2001:db8::5"}},
      {"SCTP",
       {overIp(kSctp, fromHex("1388 1389 00000000 00000000 0100001c 00000007 0000ffff 0001 0001 "
                              "00000064 0005 0008") +
                          ipv4Of(3)),
        overIp(kSctp, fromHex("1388 1389 00000007 00000000 00030011 00000064 0001 0000 00000000 "
                              "61000000 00030012 00000065 0001 0001 00000000 6263")),
        overIp(
            kSctp,
            fromHex("1389 1388 00000008 00000000 03000014 00000065 00001000 0001 0000 0002 0003"),
            kBack)},
       {"sctp.parameter_ipv4_address", "sctp.sack_gap_block_end", "data.len", "_ws.col.Info"},
       {"10.0.0.3|||INIT", "||1,2|DATA (TSN=0) DATA (TSN=1)", "|3||SACK (Ack=1, Arwnd=4096)"}},
  };
}

Raw dhcp(int operation, int type, const Raw& options = "") {
  return u8(operation) + fromHex("01 06 00 00003d1d") + zeros(20) + macOf(1) + zeros(202) +
         fromHex("63825363 3501") + u8(type) + options + u8(255);
}

std::vector<Sample> services() {
  const Raw asked = fromHex("ed000000 80000000");
  const Raw answered = fromHex("ed000001 00000000");
  const Raw time_request = u8(0x23) + zeros(39) + asked;
  const Raw time_reply = fromHex("2402") + zeros(14) + asked + asked + answered + answered;
  return {
      {"DHCP",
       {overIp(kUdp, udp(68, 67, dhcp(1, 1, u16(0x0c03) + "box"))),
        overIp(kUdp, udp(68, 67, dhcp(1, 3))),
        overIp(kUdp, udp(67, 68, dhcp(2, 2, u16(0x0608) + ipv4Of(5) + ipv4Of(6))), {.from = 7}),
        from(6767, dhcp(2, 5))},
       {"dhcp.option.dhcp", "dhcp.option.hostname", "dhcp.option.domain_name_server", "reply.to"},
       {"1|box||", "3|||", "2||10.0.0.5,10.0.0.6|1", "5|||2"}},
      {"NTP",
       {to(123, time_request + u32(8) + zeros(16)), from(123, time_reply), to(1230, time_request),
        from(1231, time_reply), to(1232, Raw(48, '#'))},
       {"ntp.flags.mode", "ntp.xmt", "ntp.keyid", "ntp.delta_time"},
       {"3|1767211392500000000|00000008|", "4|1767211393000000000||1000000000",
        "3|1767211392500000000||", "4|1767211393000000000||", "|||"}},
      {"Syslog",
       {to(514, "<34>1 2003-10-11T22:14:15Z db su 77 - - failed"),
        to(5140, "<165>Feb  5 17:32:18 web cron[3]: ran"), to(514, "<13>Feb  5 17:32:18 app: up"),
        to(514, "bare"), to(5141, "<1>st place")},
       {"syslog.facility", "syslog.level", "syslog.hostname", "syslog.procid"},
       {"4|2|db|77", "20|5|web|cron", "1|5||app", "|||", "|||"}},
  };
}

// Initial packets under the keys of the ID "firstkey", from the client "cl" and the server "serv".
std::vector<Sample> quic() {
  const Raw hello_end = fromHex(
      "c8000000010866697273746b657902636c00402ea533a97cc28add2d628e02c8a800889341975b59"
      "e48b19ee4a962b73cde8bcebb528a6153f4c28de0e32b05aa2bd");
  const Raw hello_start_shuffled = fromHex(
      "c8000000010866697273746b657902636c004042de483a3fa56f0f38e91eecc4f070c5ccae815180"
      "4cc106b0d371ff27daa5c5633ae11099bf2856a9120975b0f260fdc42263fde9371ea702107e998f"
      "dbc3d67ea505");
  const Raw server_hello = fromHex(
      "c30000000102636c047365727600404c4b8b377329d7ce8683ad44c3f97b52f0eee814af2e26ccef"
      "5a7bd6211221e9f60e56f8c5607d57c2cae8756442ae17d74158c7da7dd25e5d1c0969033178ffe7"
      "ce61a945624b19843ce0a508");
  const Raw second_version = fromHex(
      "de6b3343cf0866697273746b657900004053480f7616ef3cebf9bb634bd953a75d370649cc0b5162"
      "a44dacb27c10cb81bea8283adc9abbcb71dc720d5ee9e31da319759982d69a265d273acae3745519"
      "009fe36c711f11292bc985db4ede1c3f940f16aff9");
  const Raw ids = u8(2) + "cl" + u8(4) + "serv";
  const Raw handshake = fromHex("e0 00000001") + ids + u8(20) + Raw(20, 'x');
  return {
      {"QUIC handshake",
       {to(443, hello_end + zeros(40)), to(443, hello_start_shuffled),
        from(443, server_hello + handshake + "Acl" + Raw(20, 'y')), to(443, hello_start_shuffled),
        to(443, "Aserv" + Raw(20, 'z'))},
       {"quic.connection.number", "quic.header_form", "quic.dcid", "quic.frame_type",
        "tls.handshake.type", "tls.handshake.extensions_server_name"},
       {"0|1|66697273746b6579|6,0||", "0|1|66697273746b6579|6,1,6|1|a.test",
        "0|1,1,0|636c,636c,636c|2,6|2|", "0|1|66697273746b6579|6,1,6||", "0|0|73657276|||"}},
      {"Other QUIC packets",
       {to(4431, second_version), from(4432, fromHex("f0 00000001") + ids + "token" + zeros(16)),
        from(4433, fromHex("8a 00000000 08") + "firstkey" + fromHex("00 00000001")),
        to(4434, "A short header without its start")},
       {"quic.retry_token", "quic.supported_version", "tls.handshake.extensions_server_name",
        "_ws.col.Info"},
       {"||a.test|Initial, DCID=66697273746b6579, PKN: 0, CRYPTO",
        "746f6b656e|||Retry, DCID=636c, SCID=73657276",
        "|1||Version Negotiation, DCID=66697273746b6579", "|||41000 → 4434 Len=32"}},
  };
}

}  // namespace

Raw fromHex(std::string_view digits) {
  std::string packed(digits);
  std::erase(packed, ' ');
  Raw bytes;
  for (size_t i = 0; i < packed.size(); i += 2)
    bytes += u8(std::stoi(packed.substr(i, 2), nullptr, 16));
  return bytes;
}

std::vector<Sample> sampleDatagrams() {
  std::vector<Sample> all;
  for (const auto group : {links, tunnels, controlMessages, services, quic}) {
    for (Sample& sample : group()) all.push_back(std::move(sample));
  }
  return all;
}

}  // namespace nightjar::test
