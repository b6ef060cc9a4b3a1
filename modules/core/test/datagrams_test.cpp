#include "datagrams.h"

#include <gtest/gtest.h>

namespace nightjar::test {
namespace {

TEST(Datagrams, DecodeToTheirFields) {
  for (const Sample& sample : sampleDatagrams()) {
    const Raw file = Pcap{.link = sample.link}.file(sample.frames);
    EXPECT_EQ(scanFile(file, sample.fields), sample.expected) << sample.name;
  }
}

TEST(Datagrams, AreNotMalformedAtAnySnapLength) {
  for (const Sample& sample : sampleDatagrams()) {
    // The test of all assorted frames covers Ethernet.
    if (sample.link == kEthernetLink) continue;
    for (size_t length = 1; length < 160; ++length) {
      const Raw file = Pcap{.link = sample.link, .snap_length = length}.file(sample.frames);
      ASSERT_EQ(scanFile(file, {"_ws.malformed"}), Rows(sample.frames.size()))
          << sample.name << " at " << length;
    }
  }
}

TEST(Datagrams, KeepWhatDecodedBeforeTheDamage) {
  const Raw file = Pcap().file({
      ipv4(132, fromHex("1388 1389 00000007 00000000 0b000004 00000000")),
      ipv6(kIcmpv6, fromHex("8500 0000 00000000 0100")),
      ipv4(2, fromHex("2200 0000 0000 ffff 04000000 e0000005")),
      ipv4(kUdp, udp(123, 123, fromHex("2402") + zeros(20))),
      ipv4(137, fromHex("000640ff")),
  });
  EXPECT_EQ(scanFile(file, {"sctp.chunk_type", "icmpv6.type", "igmp.maddr", "ntp.stratum",
                            "mpls.label", "_ws.malformed"}),
            (Rows{"11,0|||||[Malformed Packet: SCTP]", "|133||||[Malformed Packet: ICMPv6]",
                  "||224.0.0.5|||[Malformed Packet: IGMPv3]", "|||2||[Malformed Packet: NTP]",
                  "||||100|[Malformed Packet: MPLS]"}));
}

}  // namespace
}  // namespace nightjar::test
