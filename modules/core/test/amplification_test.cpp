// Small packets that stand for far more than they hold.
#include <gtest/gtest.h>

#include "conversations.h"
#include "filter/filter.h"
#include "history/tracker.h"
#include "reading.h"

namespace nightjar::test {
namespace {

constexpr size_t kMebibyte = size_t{1024} * 1024;

TEST(Amplification, AFrameKeepsOnlySoManyUnpackedHeaders) {
  // A value of 127 + 3873 bytes enters the table, and then each frame names it 16 times.
  const Raw start =
      kHttp2Preface +
      http2Frame(1, 4, 1, u8(0x40) + counted(1, "a") + u8(0x7f) + u16(0xa11e) + Raw(4000, 'x'));
  Raw frames;
  for (int i = 0; i < 2000; ++i) frames += http2Frame(1, 4, 1, Raw(16, hpackOld(0)[0]));
  const Conversation talk{"", 50051, {client(start), client(frames), client(http2Frame(4, 1, 0))}};
  const Rows rows = scanFrames(talk.frames(), {}, {"http2.type", "_ws.malformed"});
  // The first that passes 64 MiB is the last.
  EXPECT_EQ(std::ranges::count(rows.at(1), '1'), 1046);
  EXPECT_TRUE(rows.at(1).ends_with("|[Malformed Packet: HTTP2]"));
  EXPECT_EQ(rows.at(2), "4|");
}

TEST(Amplification, GrpcMessagesOfAFrameShareTheirPath) {
  const Raw path(100, 'p');
  Raw messages;
  for (int i = 0; i < 1000; ++i) messages += grpcMessage("");
  const Raw headers =
      kHpackPost + hpackNew(":path", path) + hpackNew("content-type", "application/grpc");
  const Raw data =
      Conversation{
          "",
          50051,
          {client(kHttp2Preface + http2Frame(1, 4, 1, headers) + http2Frame(0, 0, 1, messages))}}
          .frames()
          .at(0);
  const DecodeOptions options;
  Tracker tracker(Depth::kApplication);
  History history;
  ColumnSink sink({"grpc.path"});
  const Frame frame{.record = {.link_type = kEthernetLink}, .number = 1};
  Packet(options).track(frame, asBytes(data), tracker, history, &sink);
  EXPECT_EQ(sink.column(0).text.view(), Raw(1000 * path.size(), 'p'));
  EXPECT_LT(history.notes.bytes().size(), 4 * messages.size());
}

TEST(Amplification, ACellEndsWithAWarning) {
  constexpr uint32_t kMostNumbers = 64 * kMebibyte / sizeof(int64_t);
  const Field& port = Field::named("tcp.port");
  ColumnSink sink({"tcp.port", "frame.len"});
  for (uint32_t i = 0; i < kMostNumbers + 2; ++i) sink.number(port, 80, {}, 1);
  sink.number(Field::named("frame.len"), 60, {}, 1);
  sink.endRow({.record = {}, .number = 7}, {});
  sink.number(port, 80, {}, 1);
  sink.endRow({.record = {}, .number = 8}, {});
  EXPECT_EQ(sink.column(0).row_ends, (std::vector{kMostNumbers, kMostNumbers + 1}));
  EXPECT_EQ(sink.column(1).integers, std::vector<int64_t>{60});
  EXPECT_EQ(
      sink.warnings(),
      Rows{"Frame 7 has more than 64 MiB of tcp.port, so the rest of its values are left out."});
}

TEST(Amplification, AFilterKeepsOnlySoManyValuesOfAPacket) {
  const std::unique_ptr<Filter> filter = compileFilter("tcp.payload == \"last\"");
  const Field& payload = Field::named("tcp.payload");
  const Raw large = zeros(16 * kMebibyte);
  for (const int before : {16, 1}) {
    for (int i = 0; i < before; ++i) filter->bytes(payload, asBytes(large), {}, 1);
    filter->bytes(payload, asBytes("last"), {}, 1);
    EXPECT_EQ(filter->matches(), before == 1);
    EXPECT_EQ(filter->overflowed(), before != 1);
  }
}

TEST(Amplification, AFilterThatLeftValuesOutWarns) {
  const Raw body = zlibPacked(zeros(15 * kMebibyte));
  const Raw response = "HTTP/1.1 200 OK\r\nContent-Encoding: deflate\r\nContent-Length: " +
                       std::to_string(body.size()) + "\r\n\r\n" + body;
  Raw responses;
  for (int i = 0; i < 18; ++i) responses += response;
  // They all come to an end in the frame that fills the hole.
  std::vector<Raw> frames =
      Conversation{"", 80, {client("GET / HTTP/1.1\r\n\r\n"), server(responses)}}.frames(
          [] { return 10'000; });
  std::rotate(frames.begin() + 2, frames.begin() + 3, frames.end());
  const Folder folder;
  Capture capture({folder.write("a", Pcap{.link = kEthernetLink}.file(frames))},
                  {.filter = compileFilter("http.file_data == \"a\"")});
  EXPECT_EQ(scan(capture, {}), Rows{});
  EXPECT_EQ(capture.takeWarnings(), Rows{"Frame " + std::to_string(frames.size()) +
                                         " has more than 256 MiB of the values that a filter "
                                         "reads; in such frames the rest are not compared."});
  EXPECT_EQ(capture.takeWarnings(), Rows{});
}

}  // namespace
}  // namespace nightjar::test
