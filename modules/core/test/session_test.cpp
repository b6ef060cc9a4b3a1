#include "session.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "conversations.h"
#include "nightjar/core.pb.h"
#include "reading.h"

namespace nightjar::test {
namespace {

class SessionTest : public testing::Test {
 protected:
  core::Reply call() {
    core::Reply reply;
    EXPECT_TRUE(reply.ParseFromString(session_.call(request_.SerializeAsString())));
    request_.Clear();
    return reply;
  }

  core::Reply open(const Raw& bytes) {
    core::CaptureFile& file = *request_.mutable_open_capture()->add_files();
    file.set_path(folder_.write("a", bytes).path);
    file.set_name("night.pcap");
    request_.mutable_open_capture()->set_index_path(folder_.path("index"));
    return call();
  }

  core::Reply scanNext(uint32_t frames, const Names& fields) {
    request_.mutable_scan()->set_max_frames(frames);
    for (const std::string& field : fields) request_.mutable_scan()->add_fields(field);
    return call();
  }

  std::string refusal(const core::Reply& reply) {
    EXPECT_EQ(reply.failure().cause(), core::Failure::REQUEST);
    return reply.failure().message();
  }

  const Raw file_ = Pcap().file({ipv4(kUdp, udp(7, 53, dns(0))), ipv6(kTcp, tcp({}))});
  Folder folder_;
  Session session_;
  core::Request request_;
};

Raw little(uint64_t value, int size) { return Pcapng().number(value, size); }

TEST_F(SessionTest, ListsEachFieldOnceWithItsType) {
  request_.mutable_list_fields();
  const core::Reply reply = call();
  std::map<std::string, core::Field> fields;
  for (const core::Field& field : reply.fields().fields()) {
    EXPECT_TRUE(fields.emplace(field.name(), field).second) << field.name();
  }
  EXPECT_EQ(fields.at("frame.time_epoch").type(), core::Field::TIME);
  EXPECT_FALSE(fields.at("frame.time_epoch").calendar());
  EXPECT_TRUE(fields.at("frame.time").calendar());
  EXPECT_EQ(fields.at("frame.time_delta").type(), core::Field::DURATION);
  EXPECT_EQ(fields.at("tcp.flags").hex_digits(), 4);
  EXPECT_EQ(fields.at("tcp.flags.syn").type(), core::Field::FLAG);
  EXPECT_EQ(fields.at("ip.src").type(), core::Field::TEXT);
}

TEST_F(SessionTest, PacksColumns) {
  EXPECT_EQ(open(file_).kind_case(), core::Reply::KIND_NOT_SET);
  const core::Batch batch = scanNext(2, {"udp.port", "_ws.col.Protocol", "udp.port"}).batch();
  EXPECT_EQ(batch.row_count(), 2);
  EXPECT_EQ(batch.columns(0).row_ends(), little(2, 4) + little(2, 4));
  EXPECT_EQ(batch.columns(0).integers(), little(7, 8) + little(53, 8));
  EXPECT_EQ(batch.columns(1).text(), "DNSTCP");
  EXPECT_EQ(batch.columns(1).text_ends(), little(3, 4) + little(6, 4));
  EXPECT_EQ(batch.columns(2).integers(), batch.columns(0).integers());
  EXPECT_TRUE(batch.exhausted());
  EXPECT_EQ(batch.bytes_read(), file_.size());
  EXPECT_EQ(batch.bytes_total(), file_.size());

  request_.mutable_read_frames()->add_fields("frame.number");
  request_.mutable_read_frames()->add_rows(1);
  request_.mutable_read_frames()->add_rows(0);
  EXPECT_EQ(call().batch().columns(0).integers(), little(2, 8) + little(1, 8));
}

TEST_F(SessionTest, DescribesAFrame) {
  open(file_);
  EXPECT_FALSE(scanNext(1, {}).batch().exhausted());
  request_.mutable_describe_frame()->set_row(0);
  const core::FrameDetail detail = call().detail();
  EXPECT_EQ(detail.sources(0).data(), ipv4(kUdp, udp(7, 53, dns(0))));
  std::map<std::string, std::string> lines;
  for (const core::TreeNode& node : detail.nodes()) {
    lines[node.field()] = std::to_string(node.depth()) + " " + node.text() + " @" +
                          std::to_string(node.offset()) + "+" + std::to_string(node.length());
  }
  EXPECT_EQ(lines["frame.time"], "1 Arrival Time: 1970-01-01 00:00:01.000000000 UTC @0+0");
  EXPECT_EQ(lines["ip.proto"], "1 Protocol: UDP (17) @9+1");
  EXPECT_EQ(lines["udp"], "0 User Datagram Protocol, Source Port: 7, Destination Port: 53 @20+8");
  EXPECT_EQ(lines["dns.qry.name"], "1 Query: example.com @40+13");
  EXPECT_EQ(lines["dns.qry.type"], "2 Type: A (1) @53+2");
}

TEST_F(SessionTest, RefusesWrongRequestsAndGoesOn) {
  EXPECT_EQ(refusal(scanNext(1, {})), "No capture is open.");
  EXPECT_EQ(session_.call("\xff"), Session::refusal("The request is not a protobuf Request."));
  open(file_);
  EXPECT_EQ(refusal(scanNext(1, {"tcp.prot"})),
            "There is no packet field \"tcp.prot\"; the nearest is tcp.port.");
  request_.mutable_describe_frame()->set_row(0);
  EXPECT_EQ(refusal(call()), "Row 0 is beyond the 0 frames scanned so far.");
  EXPECT_EQ(scanNext(9, {}).batch().row_count(), 2);
}

TEST_F(SessionTest, BlamesInputByNameAndWarnsOnce) {
  const core::Failure failure = open("plain text").failure();
  EXPECT_EQ(failure.cause(), core::Failure::INPUT);
  EXPECT_EQ(failure.message(), "night.pcap is not a pcap or pcapng capture.");
  open(file_ + "cut");
  EXPECT_EQ(scanNext(9, {}).warnings_size(), 1);
  EXPECT_EQ(scanNext(9, {}).warnings_size(), 0);
}

// Starts one of the kinds of work that take several calls.
core::Request firstStep(int kind, uint32_t frames) {
  core::Request request;
  const auto fill = [&](core::Step& step) {
    step.set_max_frames(frames);
    step.set_until_ns(INT64_MAX);
  };
  if (kind == 0) {
    request.mutable_scan()->set_max_frames(frames);
    request.mutable_scan()->add_fields("_ws.col.Info");
  } else if (kind == 1) {
    request.mutable_output()->mutable_scan()->set_max_frames(frames);
  } else if (kind == 2) {
    fill(*request.mutable_report()->mutable_count_conversations());
  } else {
    request.mutable_report()->mutable_follow()->set_transport(core::TCP);
    fill(*request.mutable_report()->mutable_follow()->mutable_step());
  }
  return request;
}

// To cancel is to make no further call. Memory is left to the sanitizer's check at exit.
TEST(Sessions, AHundredThatEndAtAnyPointLeaveNothingBehind) {
  std::vector<Raw> frames;
  for (const Conversation& sample : sampleConversations()) {
    for (const Raw& frame : sample.frames([] { return 90; })) frames.push_back(frame);
  }
  for (const Raw& frame : assortedFrames()) frames.push_back(frame);
  const Folder folder;
  const FileSpec small = folder.write("small", Pcap{.link = kEthernetLink}.file(frames));
  // Long enough for a thread to read ahead.
  const FileSpec large =
      folder.write("large", Pcap().file(std::vector(400, ipv4(kUdp, udp(7, 9, zeros(10'000))))));
  const auto descriptors = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
  };
  const auto before = descriptors();
  for (int round = 0; round < 100; ++round) {
    Session session;
    const auto send = [&](const core::Request& request) {
      core::Reply reply;
      ASSERT_TRUE(reply.ParseFromString(session.call(request.SerializeAsString())));
      ASSERT_EQ(reply.failure().message(), "") << round;
    };
    const bool long_read = round % 9 == 0;
    core::Request request;
    core::OpenCapture& open = *request.mutable_open_capture();
    open.add_files()->set_path(long_read ? large.path : small.path);
    if (round % 3 != 1) open.set_index_path(folder.path("index"));
    if (round % 5 == 0) open.mutable_filter()->set_text("frame matches \"a.\" or udp");
    send(request);
    if (round % 7 == 0) {
      send(firstStep(0, 20));
      send(request);
    }
    request.mutable_output()->mutable_start()->set_format(core::Output::PCAPNG);
    request.mutable_output()->mutable_start()->set_max_rows(1000);
    if (round % 4 == 1) send(request);
    // The last rounds reach the end.
    send(firstStep(round % 4,
                   long_read ? 200 : static_cast<uint32_t>(1 + frames.size() * round / 90)));
  }
  EXPECT_EQ(descriptors(), before);
}

}  // namespace
}  // namespace nightjar::test
