#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "reading.h"
#include "reports/conversation_order.h"
#include "reports/follower.h"
#include "reports/protocol_tree.h"

namespace nightjar::test {
namespace {

using namespace reports;

constexpr int kPort = 7000;
constexpr Ip kBack{.from = 2, .to = 1};

Raw fromClient(int flags, uint32_t seq, uint32_t ack, const Raw& data = "") {
  return ipv4(kTcp, tcp({40000, kPort, flags, seq, ack}, data));
}

Raw fromServer(int flags, uint32_t seq, uint32_t ack, const Raw& data = "") {
  return ipv4(kTcp, tcp({kPort, 40000, flags, seq, ack}, data), kBack);
}

// The client's first byte has the number `first`, and the server's 1.
std::vector<Raw> afterHandshake(const std::vector<Raw>& rest, uint32_t first = 1) {
  std::vector<Raw> packets{fromClient(kSyn, first - 1, 0), fromServer(kSyn | kAck, 0, first),
                           fromClient(kAck, first, 1)};
  packets.insert(packets.end(), rest.begin(), rest.end());
  return packets;
}

void feed(const std::vector<Raw>& packets, RowSink& sink, const Pcap& format = {}) {
  const Folder folder;
  Capture({folder.write("a.pcap", format.file(packets))}).scan({.max_frames = 100000}, sink);
}

// Each turn starts with > for the client or < for the server. A gap is its size in brackets.
std::string follow(const std::vector<Raw>& packets, Transport transport = Transport::kTcp,
                   const Pcap& format = {}) {
  Follower follower(transport, 0);
  feed(packets, follower, format);
  follower.finish();
  std::string text;
  std::optional<bool> speaking;
  for (const Follower::Said& said : follower.takeSaid()) {
    if (std::exchange(speaking, said.from_client) != said.from_client) {
      text += said.from_client ? ">" : "<";
    }
    text += said.missing != 0 ? "[" + std::to_string(said.missing) + "]" : said.data;
  }
  return text;
}

TEST(Follow, AnyOrderOfOverlappingSegmentsGivesTheBytesOnce) {
  std::mt19937 random(11);
  for (int round = 0; round < 50; ++round) {
    Raw sent(300, ' ');
    for (char& each : sent) each = static_cast<char>('a' + random() % 26);
    const uint32_t first = UINT32_MAX - static_cast<uint32_t>(random() % 400);
    std::vector<Raw> segments;
    for (uint32_t at = 0; at < sent.size(); at += 10) {
      segments.push_back(fromClient(kAck, first + at, 1, sent.substr(at, 10 + random() % 25)));
      if (random() % 3 == 0) segments.push_back(segments.back());
    }
    std::shuffle(segments.begin(), segments.end(), random);
    ASSERT_EQ(follow(afterHandshake(segments, first)), ">" + sent);
  }
}

TEST(Follow, AHoleThatWasAcknowledgedIsMarkedBeforeTheAnswer) {
  EXPECT_EQ(follow(afterHandshake({fromClient(kAck, 1, 1, "ab"), fromClient(kAck, 6, 1, "fg"),
                                   fromServer(kAck, 1, 8, "ok"), fromClient(kAck, 10, 3, "z")})),
            ">ab[3]fg<ok>[2]z");
}

TEST(Follow, WhatTheSnapLengthCutIsAGap) {
  EXPECT_EQ(follow({fromServer(kAck, 1, 1, "abcdef"), fromServer(kAck, 7, 1, "g")}, Transport::kTcp,
                   {.snap_length = 44}),
            "<abcd[2]g");
  EXPECT_EQ(follow({ipv4(kUdp, udp(40000, kPort, "abcdef")), ipv4(kUdp, udp(40001, kPort, "no")),
                    ipv4(kUdp, udp(kPort, 40000, "x"), kBack)},
                   Transport::kUdp, {.snap_length = 32}),
            ">abcd[2]<x");
}

TEST(Conversations, SumEachSideAndTimeTheExchange) {
  const Raw request = fromClient(kAck, 1, 1, "ping");
  const Raw query = ipv4(kUdp, udp(40000, 53, dns(0x0100)));
  const Raw unreachable = ipv4(kIcmp, u8(3) + u8(3) + zeros(6) + query, kBack);
  Conversations sums;
  feed(afterHandshake({request, request, fromServer(kAck, 1, 5, "pong!"), query, unreachable}),
       sums);

  ASSERT_EQ(sums.all().size(), 2);
  const Conversation& connection = sums.all()[0];
  EXPECT_EQ(connection.server.socket.port, kPort);
  EXPECT_EQ(connection.client.packets, 4);
  EXPECT_EQ(connection.client.bytes, 4 * 40 + 8);
  EXPECT_EQ(connection.server.bytes, 2 * 40 + 5);
  EXPECT_EQ(connection.duration(), 5'000'000'000);
  EXPECT_EQ(connection.roundTrip(), 2'000'000'000);
  EXPECT_EQ(connection.replies, 1);
  EXPECT_EQ(connection.retransmissions, 1);
  const Conversation& lookup = sums.all()[1];
  EXPECT_EQ(lookup.protocolName(), "dns");
  EXPECT_EQ(lookup.client.packets + lookup.server.packets, 1);

  core::OrderConversations order;
  order.set_key(core::OrderConversations::BYTES);
  EXPECT_EQ(orderOf(sums.all(), order), (std::vector<uint32_t>{1, 0}));
  order.set_key(core::OrderConversations::ROUND_TRIP);
  for (const bool descending : {false, true}) {
    order.set_descending(descending);
    EXPECT_EQ(orderOf(sums.all(), order), (std::vector<uint32_t>{0, 1}));
  }
}

TEST(Conversations, WithoutAHandshakeTheQuickestAcknowledgmentsGiveTheRoundTrip) {
  Conversations sums;
  feed({fromServer(kAck, 1, 1, "a"), fromClient(kAck, 1, 2, "b"), fromServer(kAck, 2, 2)}, sums);
  EXPECT_EQ(sums.all().at(0).roundTrip(), 2'000'000'000);
}

TEST(Conversations, AMessageOfSeveralSegmentsNamesItsProtocol) {
  Conversations sums;
  feed({ipv4(kTcp, tcp({}, "GET / HTTP/1.1\r\n")), ipv4(kTcp, tcp({.seq = 16}, "\r\n"))}, sums);
  EXPECT_EQ(sums.all().at(0).protocolName(), "http");
}

TEST(ProtocolTree, CountsAFrameOnceUnderEachCarrier) {
  const Raw get = "GET / HTTP/1.1\r\n\r\n";
  const Raw query = ipv4(kUdp, udp(40000, 53, dns(0x0100)));
  ProtocolTree tree;
  feed({ipv4(kIcmp, u8(3) + u8(3) + zeros(6) + query), ipv4(kTcp, tcp({}, get + get)), query, query,
        query, ipv4(kIpInIp, query)},
       tree);
  std::string text;
  for (const ProtocolTree::Count& count : tree.counts()) {
    text += std::to_string(count.depth) + std::string(count.protocol->name) + "=" +
            std::to_string(count.packets) + " ";
  }
  EXPECT_EQ(text,
            "0frame=6 1raw=6 2ip=6 3udp=3 4dns=3 3icmp=1 3tcp=1 4http=1 3ip=1 4udp=1 5dns=1 ");
}

}  // namespace
}  // namespace nightjar::test
