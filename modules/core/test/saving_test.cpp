// What files say of a frame, streamed files, and writing packets out again.
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "errors.h"
#include "filter/filter.h"
#include "output/output_sink.h"
#include "reading.h"

namespace nightjar::test {
namespace {

using MakeOutput = std::unique_ptr<OutputSink> (*)(const Merger&);

Raw marked(int mark) { return ipv4(kUdp, udp(mark, 9)); }

Raw withOptions(const Pcapng& ng, int id, uint32_t ticks, const Raw& data, const Raw& options) {
  const Raw length = ng.number(data.size(), 4);
  return ng.block(6, ng.number(id, 4) + zeros(4) + ng.number(ticks, 4) + length + length + data +
                         zeros((4 - data.size() % 4) % 4) + options);
}

// Two byte orders, link types and resolutions, with names, comments and flags.
Raw annotated() {
  const Pcapng little;
  const Pcapng big{.big_endian = true};
  return little.section() + little.describe(kRawLink, little.option(2, "tun0")) +
         withOptions(little, 0, 1, marked(1), little.option(1, "one") + little.option(1, "two")) +
         big.section() + big.describe(kRawLink) +
         big.describe(kEthernetLink, big.option(2, "eth0") + big.option(3, "uplink") +
                                         big.option(9, u8(9)) + big.option(14, big.number(3, 8))) +
         withOptions(big, 1, 7, ethernet(kTypeIpv4, marked(2)),
                     big.option(2, big.number(2, 4)) + big.option(4, big.number(258, 8)));
}

const Names kAnnotations{"frame.time_epoch", "frame.interface_name", "frame.interface_description",
                         "frame.encap_type", "frame.comment",        "frame.direction",
                         "frame.drop_count", "udp.srcport"};
const Rows kAnnotated{"1000|tun0||7|one,two|||1", "3000000007|eth0|uplink|1||out|258|2"};

struct Saved {
  Raw bytes;
  std::vector<std::string> warnings;
};

Saved save(MakeOutput make, const std::vector<FileSpec>& files, int64_t since_ns = INT64_MIN) {
  Capture capture(files);
  const std::unique_ptr<OutputSink> sink = make(capture.files());
  capture.scan({.max_frames = 1000, .since_ns = since_ns}, *sink);
  sink->finish();
  return {sink->takeBytes(), sink->takeWarnings()};
}

TEST(FrameFields, ADropCountIsNeverNegative) {
  const Folder folder;
  const Pcapng file;
  const Raw bytes = file.section() + file.describe(kRawLink) +
                    withOptions(file, 0, 1, marked(1), file.option(4, file.number(UINT64_MAX, 8)));
  Capture capture({folder.write("a", bytes)}, {.filter = compileFilter("frame.drop_count > 0")});
  EXPECT_EQ(scan(capture, {"frame.number"}), Rows{"1"});
}

TEST(FrameFields, ComeFromInterfacesAndOptionsInOrderAndOutOfIt) {
  const Folder folder;
  Capture capture({folder.write("a", annotated())}, {.index_path = folder.path("index")});
  EXPECT_EQ(scan(capture, kAnnotations), kAnnotated);
  ColumnSink again({"frame.section_number", "frame.interface_id", "frame.comment"});
  capture.read(1, again);
  capture.read(0, again);
  EXPECT_EQ(rowsOf(again), (Rows{"2|1|", "1|0|one,two"}));
}

TEST(FrameFields, DirectionComesFromTheCookedHeaderOrOwnAddresses) {
  const auto cooked = [](int type) { return u16(type) + zeros(12) + u16(kTypeIpv4) + marked(1); };
  EXPECT_EQ(
      scanFile(Pcap{.link = 113}.file({cooked(4), cooked(0), cooked(7)}), {"frame.direction"}),
      (Rows{"out", "in", ""}));

  const Raw own = "ownmac", other = "nother", group = "\xff\xff\xff\xff\xff\xff";
  const Raw rest = u16(kTypeIpv4) + marked(1);
  const Folder folder;
  FileSpec file = folder.write("a", Pcap{.link = kEthernetLink}.file(
                                        {other + own + rest, own + other + rest, group + own + rest,
                                         group + other + rest, other + other + rest}));
  file.interface_name = "eth0";
  file.own.hardware = own;
  const Rows expected{"out|eth0", "in|eth0", "out|eth0", "in|eth0", "|eth0"};
  Capture capture({file});
  EXPECT_EQ(scan(capture, {"frame.direction", "frame.interface_name"}), expected);
  EXPECT_EQ(scanFile(save(pcapngOutput, {file}).bytes, {"frame.direction", "frame.interface_name"}),
            expected);
}

TEST(Saving, PcapngKeepsInterfacesClocksAndComments) {
  const Folder folder;
  EXPECT_EQ(scanFile(save(pcapngOutput, {folder.write("a", annotated())}).bytes, kAnnotations),
            kAnnotated);
}

TEST(Saving, ARotatedSetHasEachInterfaceOnceAndTwinsStayApart) {
  const Pcapng ng;
  const Raw start = ng.section() + ng.describe(kRawLink) + ng.describe(kRawLink);
  const Folder folder;
  const Saved saved =
      save(pcapngOutput,
           {folder.write("a", start + ng.packet(1, 1, marked(1))),
            folder.write("b", start + ng.packet(0, 2, marked(2)) + ng.packet(1, 3, marked(3)))});
  EXPECT_EQ(scanFile(saved.bytes, {"frame.interface_id"}), (Rows{"1", "0", "1"}));
}

TEST(Saving, ShiftedTimesLoseNoDigits) {
  const Folder folder;
  FileSpec file = folder.write("a", Pcap().file({marked(1)}));
  file.shift_ns = 5;
  for (const MakeOutput make : {pcapOutput, pcapngOutput}) {
    EXPECT_EQ(scanFile(save(make, {file}).bytes, {"frame.time_epoch"}), Rows{"1000000005"});
  }
  file.shift_ns = -3'000'000'000;
  EXPECT_EQ(scanFile(save(pcapngOutput, {file}).bytes, {"frame.time_epoch"}), Rows{"-2000000000"});
  EXPECT_EQ(messageOf<RequestError>([&] { save(pcapOutput, {file}); }),
            "A pcap file cannot hold frame 1, since its time is not in the years 1970 to 2105; "
            "save as .pcapng instead.");
}

TEST(Saving, ATimeBeyondNanosecondsIsSpelledAndKept) {
  const Pcapng ng{.big_endian = true};
  const Raw file = ng.section() + ng.describe(kRawLink) + ng.packet(0, UINT64_MAX, marked(1));
  const Rows expected{"|18446744073709.551615000|1"};
  const Names fields{"frame.time_epoch", "frame.time_out_of_range", "udp.srcport"};
  EXPECT_EQ(scanFile(file, fields), expected);
  const Folder folder;
  EXPECT_EQ(scanFile(save(pcapngOutput, {folder.write("a", file)}).bytes, fields), expected);
}

TEST(Saving, PcapComesOutAsItWentInEvenWithoutPackets) {
  const Folder folder;
  for (const Pcap& pcap : {Pcap{.snap_length = 96}, Pcap{.magic = 0xa1b23c4d}}) {
    const Raw file = pcap.file({marked(1), marked(2)});
    EXPECT_EQ(save(pcapOutput, {folder.write("a", file)}).bytes, file);
    EXPECT_EQ(save(pcapOutput, {folder.write("a", file)}, INT64_MAX - 1).bytes, pcap.header());
  }
}

TEST(Saving, PcapSaysWhatItCannotHold) {
  const Folder folder;
  EXPECT_EQ(messageOf<RequestError>([&] { save(pcapOutput, {folder.write("a", annotated())}); }),
            "A pcap file cannot hold frame 2, since its link type (1) is not that of the packets "
            "before it (101); save as .pcapng instead.");
  const Pcapng ng;
  const Raw file =
      ng.section() + ng.describe(kRawLink) + withOptions(ng, 0, 1, marked(1), ng.option(1, "note"));
  EXPECT_EQ(save(pcapOutput, {folder.write("b", file)}).warnings,
            Rows{"A pcap file has no place for packet comments; .pcapng keeps them."});
}

TEST(Saving, PcapHasNoReservedBitsAndASnapLengthThatHoldsEveryPacket) {
  const Folder folder;
  const FileSpec flagged = folder.write("a", Pcap{.link = 0x2fff0001}.header());
  EXPECT_EQ(save(pcapOutput, {flagged}).bytes, Pcap{.link = 0x24000001}.header());
  EXPECT_EQ(save(pcapOutput, {folder.write("b", Pcap{.snap_length = 96}.header()),
                              folder.write("c", Pcap{.snap_length = 0}.header())})
                .bytes,
            Pcap().header());
}

TEST(Saving, PcapngKeepsRepeatedCustomOptionsButNoneOfAWrongLength) {
  const Pcapng ng;
  const auto file = [&](const Raw& packet_options) {
    const Raw options =
        ng.option(2988, zeros(4) + "one") + ng.option(2988, zeros(4) + "two") + zeros(4);
    return ng.block(0x0a0d0d0a, ng.section().substr(8, 16) + options) + ng.describe(kRawLink) +
           withOptions(ng, 0, 1, marked(1), packet_options);
  };
  const Folder folder;
  EXPECT_EQ(save(pcapngOutput, {folder.write("a", file(ng.option(2, u16(1))))}).bytes, file(""));
}

TEST(Saving, SaysWhenAFrameGetsATimeThatItDidNotHave) {
  const Pcapng ng;
  const Raw simple =
      ng.section() + ng.describe(kRawLink) + ng.block(3, ng.number(28, 4) + marked(2));
  const Folder folder;
  const FileSpec alone = folder.write("a", simple);
  const Rows warned{
      "Frame 1 has no time that can be saved; such frames get that of the frame before."};
  EXPECT_EQ(save(pcapOutput, {alone}).warnings, warned);
  EXPECT_EQ(save(pcapngOutput, {alone}).warnings, Rows{});
  const FileSpec second = folder.write("b", ng.section() + ng.describe(kEthernetLink) + simple);
  EXPECT_EQ(save(pcapngOutput, {second}).warnings, warned);
}

TEST(Saving, SimplePacketsStayOutOfSectionsWithSeveralInterfaces) {
  const Pcapng ng;
  const Raw start = ng.section() + ng.describe(kRawLink);
  const Raw simple = ng.block(3, ng.number(28, 4) + marked(1));
  const Raw second = ng.describe(kEthernetLink);
  const Raw timed = ng.packet(1, 5, ethernet(kTypeIpv4, marked(2)));
  const Folder folder;
  EXPECT_EQ(save(pcapngOutput, {folder.write("a", start + second + simple)}).bytes,
            start + second + ng.packet(0, 0, marked(1)));
  EXPECT_EQ(save(pcapngOutput, {folder.write("b", start + simple + second + timed + simple)}).bytes,
            start + simple + start + second + timed + ng.packet(0, 5, marked(1)));
}

TEST(Saving, MutatedFilesComeOutAsTheyRead) {
  std::mt19937 random(7);
  const Folder folder;
  const Names fields{"frame.len", "frame.cap_len", "frame.comment", "frame.interface_name"};
  for (int round = 0; round < 500; ++round) {
    Raw file = annotated();
    file[28 + random() % (file.size() - 28)] = static_cast<char>(random());
    const FileSpec spec = folder.write("a", file);
    const Saved saved = save(pcapngOutput, {spec});
    Capture capture({spec});
    if (saved.warnings.empty()) {
      ASSERT_EQ(scanFile(saved.bytes, fields), scan(capture, fields)) << round;
    }
  }
}

TEST(Feeding, FilesCutAnywhereMergeAsWholeOnesDo) {
  const Pcap pcap;
  const std::vector<Raw> files{
      annotated(), pcap.header() + pcap.record(2, 0, marked(3)) + pcap.record(4, 0, marked(4))};
  std::mt19937 random(3);
  for (int round = 0; round < 50; ++round) {
    Capture capture({{.name = "a", .arriving = true}, {.name = "b", .arriving = true}});
    std::vector<Raw> unfed = files;
    Rows rows;
    for (;;) {
      for (const std::string& row : scan(capture, {"udp.srcport", "frame.comment"}))
        rows.push_back(row);
      const std::optional<uint32_t> starved = capture.files().starved();
      if (!starved) break;
      const Raw piece = unfed[*starved].substr(0, random() % 40);
      unfed[*starved].erase(0, piece.size());
      capture.files().feed(*starved, asBytes(piece), unfed[*starved].empty());
    }
    ASSERT_EQ(rows, (Rows{"1|one,two", "3|", "2|", "4|"}));
    ASSERT_EQ(capture.takeWarnings(), Rows{});
  }
}

TEST(ReadingAhead, GivesEveryRecordBetweenJumpsAndNoticesAShortenedFile) {
  std::mt19937 random(5);
  Raw file = Pcap().header();
  Rows expected;
  for (int mark = 1; file.size() < 12'000'000; ++mark) {
    const size_t padding = random() % (mark % 100 == 0 ? 250'000 : 3000);
    file += Pcap().record(mark, 0, marked(mark) + zeros(padding));
    expected.push_back(std::to_string(mark));
  }
  const Folder folder;
  const FileSpec spec = folder.write("a", file);
  Capture capture({spec}, {.index_path = folder.path("index")});
  Rows rows;
  while (rows.size() < expected.size()) {
    const Rows more = scan(capture, {"udp.srcport"}, {.max_frames = 1000});
    ASSERT_FALSE(more.empty());
    rows.insert(rows.end(), more.begin(), more.end());
    const size_t row = random() % rows.size();
    ColumnSink sink({"udp.srcport"});
    capture.read(row, sink);
    ASSERT_EQ(rowsOf(sink), Rows{expected[row]});
  }
  EXPECT_EQ(rows, expected);

  Capture shortened({spec});
  scan(shortened, {}, {.max_frames = 1000});
  std::filesystem::resize_file(spec.path, 8'000'000);
  EXPECT_LT(scan(shortened, {}).size(), expected.size() - 1000);
  EXPECT_EQ(shortened.takeWarnings(),
            Rows{"a was shortened or replaced while in use; open it again."});
}

}  // namespace
}  // namespace nightjar::test
