#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "datagrams.h"
#include "errors.h"
#include "history/tracker.h"
#include "reading.h"

namespace nightjar::test {
namespace {

Raw assortedFile() { return Pcap{.link = kEthernetLink}.file(assortedFrames()); }

void expectRandomOrderEquals(const Rows& streamed, Capture& capture, std::mt19937& random) {
  std::vector<size_t> order(streamed.size());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  ColumnSink sink(allFields());
  Rows expected;
  for (const size_t row : order) {
    capture.read(row, sink);
    expected.push_back(streamed[row]);
  }
  EXPECT_EQ(rowsOf(sink), expected);
}

void expectSoundTree(Capture& capture, size_t row) {
  TreeSink tree;
  capture.read(row, tree);
  uint32_t deepest = 0;
  for (const TreeNode& node : tree.nodes()) {
    ASSERT_LE(size_t{node.range.offset} + node.range.length,
              tree.sources().at(node.source).data.size())
        << node.text;
    ASSERT_LE(node.depth, deepest) << node.text;
    deepest = node.depth + 1;
  }
}

Raw mutated(Raw bytes, std::mt19937& random) {
  for (size_t edits = 1 + random() % 4; edits > 0 && !bytes.empty(); --edits) {
    const size_t at = random() % bytes.size();
    switch (random() % 8) {
      case 0:
        bytes.resize(at);
        break;
      case 1:
        bytes.erase(at, random() % 8);
        break;
      case 2:
        bytes[at] = random() % 2 == 0 ? '\0' : '\xff';
        break;
      case 3:
        bytes[at] = static_cast<char>(random());
        break;
      default:
        bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8);
    }
  }
  return bytes;
}

TEST(Index, RandomOrderEqualsTheStreamingPassAlsoBetweenScans) {
  const Folder folder;
  const std::vector<FileSpec> files{folder.write("a", assortedFile()),
                                    folder.write("b", assortedFile())};
  Capture streaming(files);
  Capture indexed(files, CaptureOptions{folder.path("index")});
  std::mt19937 random(1);
  Rows streamed;
  while (!scan(indexed, {}, {.max_frames = 4}).empty()) {
    for (const std::string& row : scan(streaming, allFields(), {.max_frames = 4}))
      streamed.push_back(row);
    expectRandomOrderEquals(streamed, indexed, random);
  }
  EXPECT_EQ(streamed.size(), 2 * assortedFrames().size());
}

TEST(Index, NoticesBeingEmptied) {
  const Folder folder;
  Capture capture({folder.write("a", Pcap().file({10000, ipv4(kUdp, udp(1, 2))}))},
                  CaptureOptions{folder.path("index")});
  scan(capture, {}, {.max_frames = 5000});
  folder.write("index", "");
  scan(capture, {});
  ColumnSink sink({"frame.len"});
  EXPECT_THROW(capture.read(0, sink), InputError);
}

TEST(Selection, AFieldAloneEqualsItselfAmongAllOthers) {
  const Folder folder;
  const FileSpec file = folder.write("a", assortedFile());
  const Names all = allFields();
  ColumnSink together(all);
  Capture({file}).scan({.max_frames = 1000}, together);
  for (size_t i = 0; i < all.size(); ++i) {
    ColumnSink alone({all[i]});
    Capture({file}).scan({.max_frames = 1000}, alone);
    EXPECT_EQ(alone.column(0).row_ends, together.column(i).row_ends) << all[i];
    EXPECT_EQ(alone.column(0).integers, together.column(i).integers) << all[i];
    EXPECT_EQ(alone.column(0).text.view(), together.column(i).text.view()) << all[i];
  }
}

TEST(Selection, NumberingIgnoresTheTimeRange) {
  const Names fields{"frame.number", "frame.time_delta", "tcp.stream", "tcp.seq", "udp.stream"};
  const Rows all = scanFile(assortedFile(), fields);
  const Folder folder;
  const FileSpec file = folder.write("a", assortedFile());

  Capture changing({file});
  scan(changing, {"frame.len"}, {.max_frames = 7});
  EXPECT_THROW(scan(changing, fields), RequestError);

  Capture ranged({file});
  EXPECT_EQ(scan(ranged, fields,
                 {.max_frames = 100, .since_ns = 3'000'000'000, .until_ns = 11'000'000'000}),
            Rows(all.begin() + 2, all.begin() + 10));
}

TEST(RecentMap, ForgetsTheIdleAndBoundsTheRetiredApart) {
  RecentMap<Moment> map(2000, 10);
  const auto key = [](uint64_t number) { return FlowKey().about(0, number); };
  map.insert(key(0));
  for (uint64_t number = 1; number <= 10'000; ++number) map.retire(map.insert(key(number)));
  EXPECT_NE(map.find(key(0)), nullptr);
  EXPECT_EQ(map.find(key(9990)), nullptr);
  EXPECT_NE(map.find(key(9991)), nullptr);

  for (uint64_t number = 20'000; number < 30'000; ++number) {
    map.insert(key(number));
    ASSERT_NE(map.find(key(0)), nullptr);
  }
  EXPECT_EQ(map.find(key(28'000)), nullptr);
  EXPECT_NE(map.find(key(28'001)), nullptr);
}

TEST(RecentMap, FindsJustWhatWasInsertedAndNotErased) {
  RecentMap<Moment> map(10'000);
  std::vector<bool> present(1500);
  std::mt19937 random(3);
  for (int step = 0; step < 30'000; ++step) {
    const uint64_t number = random() % present.size();
    const FlowKey key = FlowKey().about(0, number);
    auto* entry = map.find(key);
    ASSERT_EQ(entry != nullptr, present[number]);
    if (entry == nullptr) {
      map.insert(key).frame = number;
    } else {
      ASSERT_EQ(entry->frame, number);
      map.erase(*entry);
    }
    present[number].flip();
  }
}

// Each frame has a buffer of exactly its size here, so that a sanitizer sees any overrun.
TEST(Mutation, DecodersStayInsideTheFrame) {
  std::mt19937 random(2);
  std::vector<std::pair<int, Raw>> frames;
  for (const Raw& frame : assortedFrames()) frames.emplace_back(kEthernetLink, frame);
  for (const Sample& sample : sampleDatagrams()) {
    for (const Raw& frame : sample.frames) frames.emplace_back(sample.link, frame);
  }
  const std::vector<uint16_t> other_links{0, 9, kRawLink, 105, 113, 127, 228, 229, 276};
  const DecodeOptions options;
  Packet packet(options);
  History history;
  for (int round = 0; round < 20; ++round) {
    ColumnSink sink(allFields());
    Tracker tracker(Depth::kApplication);
    for (int i = 0; i < 2000; ++i) {
      const auto& [link, sound] = frames[random() % frames.size()];
      const Raw raw = mutated(sound, random);
      const std::vector<uint8_t> data(raw.begin(), raw.end());
      Frame frame;
      frame.number = i + 1;
      frame.record.link_type = random() % 8 == 0 ? other_links[random() % other_links.size()]
                                                 : static_cast<uint16_t>(link);
      frame.record.wire_length = static_cast<uint32_t>(random() % 4 == 0 ? random() : data.size());
      packet.track(frame, data, tracker, history, &sink);
      sink.endRow(frame, data);
    }
    for (size_t i = 0; i < sink.columnCount(); ++i) {
      const std::string_view text = sink.column(i).text.view();
      ASSERT_TRUE(Text().printable(asBytes(text)).view() == text) << allFields()[i];
    }
  }
}

TEST(Mutation, WhateverIsScannedCanBeReadAgain) {
  const Pcapng ng;
  const Folder folder;
  std::mt19937 random(3);
  size_t rows = 0;
  size_t warnings = 0;
  for (int round = 0; round < 60; ++round) {
    SCOPED_TRACE(round);
    Raw pcap = Pcap{.link = kEthernetLink}.header();
    Raw pcapng =
        ng.section() + ng.describe(kEthernetLink, ng.option(9, u8(9)) + ng.option(14, zeros(8)));
    for (const Raw& frame : assortedFrames()) {
      pcap += Pcap().record(1, 0, mutated(frame, random));
      pcapng += ng.packet(0, 1, mutated(frame, random));
    }
    const FileSpec file = folder.write("a", mutated(round % 2 == 0 ? pcap : pcapng, random));
    std::optional<Capture> capture;
    Rows streamed;
    try {
      streamed = scan(capture.emplace(std::vector{file}, CaptureOptions{folder.path("index")}),
                      allFields());
    } catch (const InputError& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with("a is "));
      continue;
    }
    expectRandomOrderEquals(streamed, *capture, random);
    for (size_t row = 0; row < streamed.size(); ++row) expectSoundTree(*capture, row);
    rows += streamed.size();
    warnings += capture->takeWarnings().size();
  }
  EXPECT_GT(rows, 1000);
  EXPECT_GT(warnings, 5);
}

}  // namespace
}  // namespace nightjar::test
