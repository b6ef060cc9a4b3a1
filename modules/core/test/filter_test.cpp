#include "filter/filter.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "decode/tree_sink.h"
#include "filter/syntax.h"
#include "reading.h"

namespace nightjar::test {
namespace {

class FilterTest : public testing::Test {
 protected:
  struct Case {
    std::string filter;
    // The numbers of the frames that pass, a digit each.
    std::string frames;
  };

  std::string passing(const std::string& filter, const Zone& zone = {}) {
    Capture capture({file_}, CaptureOptions{.filter = compileFilter(filter, zone)});
    std::string frames;
    for (const std::string& row : scan(capture, {"frame.number"})) frames += row;
    return frames;
  }

  void expectAll(const std::vector<Case>& cases) {
    for (const Case& one : cases) {
      try {
        EXPECT_EQ(passing(one.filter), one.frames) << one.filter;
      } catch (const FilterError& error) {
        ADD_FAILURE() << one.filter << ": " << error.what();
      }
    }
  }

  // Frame N comes N seconds into 1970.
  const Folder folder_;
  const FileSpec file_ = folder_.write(
      "a", Pcap{.link = kEthernetLink}.file({
               ethernet(kTypeIpv4, ipv4(kTcp, tcp({.from = 40000, .to = 81, .flags = kSyn}))),
               ethernet(kTypeIpv4, ipv4(kTcp, tcp({.from = 81, .to = 81}, "Say \"h\xc3\xa9\"\n"),
                                        {.from = 2, .to = 200})),
               ethernet(kTypeIpv6, ipv6(kUdp, udp(53, 5000,
                                                  dns(0x8180, {dnsRecord(1, ipv4Of(7)),
                                                               dnsRecord(1, ipv4Of(8))})))),
               ethernet(kTypeIpv4,
                        ipv4(kIpInIp, ipv4(kUdp, udp(7, 8, "\xe0\x01"), {.from = 3, .to = 4}))),
           }));
};

TEST_F(FilterTest, CombinesTests) {
  expectAll({{"", "1234"},
             {" \n", "1234"},
             {"tcp", "12"},
             {"!tcp", "34"},
             {"tcp.flags.syn", "12"},
             {"tcp or udp and ipv6", "123"},
             {"(tcp || udp) && ipv6", "3"},
             {"not tcp and not dns", "4"},
             {"!tcp.port == 40000", "234"},
             {"ip xor udp", "123"},
             {"tcp or ip ^^ ip", "12"},
             {"# web\ntcp AND\u00a0ip\n#end", "12"}});
}

TEST_F(FilterTest, QuantifiesOverRepeatedFields) {
  expectAll({{"tcp.port == 81", "12"},
             {"tcp.port === 81", "2"},
             {"tcp.port != 40000", "2"},
             {"tcp.port !== 81", "1"},
             {"any tcp.port != 81", "1"},
             {"all tcp.port < 100", "2"},
             {"any tcp.port === 40000", "1"},
             {"tcp.srcport > tcp.dstport", "1"},
             {"tcp.port != tcp.srcport", ""},
             {"100 > tcp.srcport", "2"},
             {"1 < frame.number <= 3", "23"}});
}

TEST_F(FilterTest, ReadsLiteralsByTheOtherSide) {
  expectAll({{"tcp.srcport == 0x51", "2"},
             {"tcp.srcport == 0121", "2"},
             {"tcp.srcport == 0b1010001", "2"},
             {"tcp.srcport == 'Q'", "2"},
             {"tcp.flags.syn == True", "1"},
             {"tcp.flags.syn == 2", "1"},
             {"tcp.flags.syn == false", "2"},
             {"ip.proto == \"UDP\"", "4"},
             {"ip.proto == tcp", "12"},
             {"ip.dst == 10.0.0.129/25", "2"},
             {"ip.dst > 10.0.0.0/25", "2"},
             {"ip.addr != 10.0.0.0/31", "2"},
             {"ipv6.src == 2001:db8::/32", "3"},
             {"eth.src == 02-00-00-00-00-01", "1234"},
             {"eth.src == 0200.0000.0001", "1234"},
             {"dns.qry.name == example.com", "3"},
             {R"(tcp.payload == "\x53\141y \"h\u00e9\"\n")", "2"},
             {R"(tcp contains r"\n")", ""},
             {"frame.time_relative >= 2.000000001", "4"},
             {"frame.time_delta > -1e-3", "1234"},
             {"_ws.col.protocol == \"DNS\"", "3"},
             {"_ws.col.Source == 2001:db8::1", "3"}});
}

TEST_F(FilterTest, FindsMembersOfSets) {
  expectAll({{"udp.port in {8, 53}", "34"},
             {"udp.port in {8 53}", "34"},
             {"tcp.port in {1..80, 82..39999}", ""},
             {"tcp.srcport in {1..50000, 5..6, 90}", "12"},
             {"all tcp.port in {81, 90..100}", "2"},
             {"tcp.port not in {40000}", "234"},
             {"any tcp.port not in {81}", "1"},
             {"ip.dst in {10.0.0.3..10.0.0.4, 10.0.0.128/25}", "24"},
             {"frame.time_relative in {0.5 .. 1}", "2"},
             {"tcp.srcport in {tcp.dstport, 1}", "2"},
             {"tcp.dstport in {1..tcp.srcport}", "12"},
             {"dns.qry.name in {\"a\", \"example.com\"}", "3"}});
}

TEST_F(FilterTest, SlicesAndPicksLayers) {
  expectAll({{"frame[12:2] == 86:dd", "3"},
             {"frame[12-13] == 86.dd", "3"},
             {"frame[13,12] == dd86", "3"},
             {"frame[-2:] == e0:01", "4"},
             {"tcp.payload[:3] == \"Say\"", "2"},
             {"tcp[20]", "2"},
             {"ip.dst[-1] == c8", "2"},
             {"tcp[13] & 2", "1"},
             {"len(udp) == 8", "34"},
             {"ip[-1] == c8", "2"},
             {"ip.src#2", "4"},
             {"ip.src#1 == 10.0.0.3", ""},
             {"ip.addr#[-1] == 10.0.0.1", "1"},
             {"ip.addr#[2-3] == 10.0.0.4", "4"}});
}

TEST_F(FilterTest, Calculates) {
  expectAll({{"tcp.flags & 0x02", "1"},
             {"tcp.flags & 0x12 == 0x10", "2"},
             {"(tcp.flags & 2) == 0", "2"},
             {"udp.dstport == udp.srcport + 1", "4"},
             {"frame.number == 1 + 2 * 3 / 2", "4"},
             {"{frame.number + 1} * 2 == 6", "2"},
             {"frame.number-1 == 0", "1"},
             {"frame.number % 2", "13"},
             {"tcp.flags.syn * 5 == 5", "1"},
             {"frame.time_relative * 1.5 == frame.number - 1", "1"},
             {"1 / tcp.len >= 0", "2"},
             {"frame.number * 0x7fffffffffffffff > 0", "12"},
             {"ip.dst & 0.0.0.128 == 0.0.0.128", "2"}});
}

TEST_F(FilterTest, NumbersOf64BitsKeepTheirValue) {
  expectAll({{"frame.len < 9223372036854775808", "1234"},
             {"frame.len > -18446744073709551615", "1234"},
             {"frame.number in {3..0xffffffffffffffff}", "34"},
             {"frame.number - 2 == 0xffffffffffffffff", ""},
             {"frame.number + 9223372036854775806 > 9223372036854775807", "234"},
             {"frame.number & 0xfffffffffffffffe == 2", "23"},
             {"string(frame.number - 0xffffffffffffffff) == \"-18446744073709551614\"", "1"},
             {"frame.time_epoch * 1e10 == 2e10", "2"},
             {"frame.number * 100000000000 - frame.time_epoch == 299999999997", "3"},
             {"frame.time + 253370764799 == \"9999-01-01\"", "1"}});
}

TEST(FilterNumbers, SignedAndUnsignedFieldsCompareByValue) {
  const Field& natural = Field::named("protobuf.field.value.uint64");
  const Field& whole = Field::named("protobuf.field.value.int64");
  const std::string u(natural.name), s(whole.name);
  const Rows filters{u + " == 18446744073709551615",
                     u + " > " + s,
                     s + " < " + u,
                     s + " != " + u,
                     s + " not in {" + u + "}",
                     u + " - 1 == " + s + " + " + u,
                     "-" + u + " < " + s,
                     "max(" + s + ", " + u + ") > 0",
                     "min(" + u + ", " + s + ") < 0"};
  for (const std::string& text : filters) {
    const std::unique_ptr<Filter> filter = compileFilter(text);
    filter->number(natural, -1, {}, 1);
    if (filter->selection().has(whole)) filter->number(whole, -1, {}, 1);
    EXPECT_TRUE(filter->matches()) << text;
  }
}

TEST_F(FilterTest, CallsFunctions) {
  expectAll({{"len(dns.qry.name) == 11", "3"},
             {"upper(dns.qry.name) == \"EXAMPLE.COM\"", "3"},
             {"lower(tcp.payload) contains \"say\"", "2"},
             {"count(dns.a) == 2", "3"},
             {"count(ip) > 1", "4"},
             {"count(dns.a) == 0", ""},
             {"string(ip.dst) matches \"00$\"", "2"},
             {"max(tcp.port) == 81", "2"},
             {"min(tcp.srcport, udp.srcport, 60) == 60", "12"},
             {"abs(udp.srcport - udp.dstport) == 1", "4"},
             {"vals(ip.proto) contains \"UD\"", "4"}});
}

TEST_F(FilterTest, SearchesBytesAndText) {
  expectAll({{"ip contains \"Say\"", "2"},
             {"frame contains \"say\"", ""},
             {"udp contains e0:01", "4"},
             {"frame matches \"s.Y\"", "2"},
             {"frame ~ \"(?-i)say\"", ""},
             {R"(dns.qry.name matches r"^\w+\.com$")", "3"},
             {R"(tcp.payload matches "\"$")", "2"},
             {"tcp matches \"hé\"", "2"},
             {R"(udp.payload matches r"^\xe0")", "4"},
             {R"(udp.payload matches r"^[\xc0-\xc1]")", ""}});
}

TEST_F(FilterTest, ReadsDatesInTheZone) {
  expectAll({{"frame.time >= \"1970-01-01 00:00:03\"", "34"},
             {"frame.time < \"Jan  1, 1970 00:00:02.5 UTC\"", "12"},
             {"frame.time == \"1970-01-01T05:30:02+05:30\"", "2"},
             {"frame.time < \"9999-01-01\"", "1234"},
             {"frame.time_epoch > 3.5", "4"},
             {"frame.time - 2 > \"1970-01-01T00:00:01Z\"", "4"}});
  // Clocks go back an hour at second 3, so 01:00:02 comes again an hour later.
  const Zone zone{{-100'000, 3600}, {3, 0}};
  EXPECT_EQ(passing("frame.time == \"1970-01-01 01:00:02\"", zone), "2");
  EXPECT_EQ(passing("frame.time < \"1970-01-01 01:00:03\"", zone), "1234");
  EXPECT_EQ(passing("frame.time == \"1970-01-01 00:00:02Z\"", zone), "2");
}

TEST(FilterErrors, SayWhereAndWhat) {
  struct Case {
    std::string filter;
    size_t offset;
    size_t length;
    std::string hint;
  };
  for (const Case& wrong : std::vector<Case>{
           {"tcp.prot == 80", 0, 8, "nearest is tcp.port."},
           {"http.host == \"é\" && TCP", 20, 3, "nearest is tcp."},
           {"tcp.port == tcp.scrport", 12, 11, "nearest is tcp.srcport."},
           {"ip.src == 10.0.0.300", 10, 10, "IPv4 address"},
           {"ip.src == 10.0.0.0/33", 10, 11, "subnet"},
           {"frame.len < 18446744073709551616", 12, 20, "at most 64 bits"},
           {"frame.time_delta < 2e19", 19, 4, "at most 64 bits"},
           {"frame.len < 0xffffffffffffffff + 1", 12, 22, "too large"},
           {"frame.len > 1.5", 12, 3, "whole number"},
           {"frame.time > \"2025-02-30\"", 13, 12, "a date such as"},
           {"tcp.port = 80", 9, 1, "write =="},
           {"tcp port 80", 4, 4, "capture filter"},
           {"tcp &&", 6, 0, "ends where"},
           {"ip and (tcp", 7, 1, "never closed"},
           {"tcp.port == 80 || 443", 18, 3, "only a value"},
           {"tcp.port > ip.src", 11, 6, "IPv4 address"},
           {"ip.src contains \"10\"", 0, 6, "string()"},
           {"frame[2:0] == 1", 6, 3, "not a range"},
           {"tcp.len / 0 > 1", 10, 1, "by zero"},
           {"size(tcp) > 1", 0, 4, "len, count"},
           {R"(tcp matches "a\.b")", 14, 2, "raw string"},
           {R"-(tcp matches "a(?=b)")-", 12, 8, "lookahead"},
           {R"(tcp matches r"(a)\1")", 12, 8, "backreferences"},
           {Raw(50'000, '('), filter::kDeepest, 1, "levels deep"},
           {Raw(50'000, '!'), filter::kDeepest, 1, "levels deep"},
       }) {
    SCOPED_TRACE(wrong.filter.substr(0, 40));
    try {
      compileFilter(wrong.filter);
      ADD_FAILURE() << "compiled";
    } catch (const FilterError& error) {
      EXPECT_EQ(std::pair(error.offset, error.length), std::pair(wrong.offset, wrong.length));
      EXPECT_NE(std::string(error.what()).find(wrong.hint), std::string::npos) << error.what();
    }
  }
}

TEST_F(FilterTest, TakesLongListsButNotLongSums) {
  std::string either = "udp.port == 8";
  std::string sum = "tcp.port";
  for (int i = 0; i < 2000; ++i) {
    either += " or frame.len == " + std::to_string(1000 + i);
    sum += " + tcp.port";
  }
  EXPECT_EQ(passing(either), "4");
  EXPECT_THROW(compileFilter(sum), FilterError);
}

TEST_F(FilterTest, RandomTextRunsOrIsRefusedAtAPlaceInIt) {
  const std::vector<std::string> values{"tcp",
                                        "ip.addr",
                                        "tcp.port",
                                        "tcp.payload",
                                        "dns.qry.name",
                                        "frame.time",
                                        "eth.src",
                                        "icmp.resptime",
                                        "_ws.col.Source",
                                        "tcp.flags.syn",
                                        "1",
                                        "0",
                                        "-1",
                                        "0.5",
                                        "0xffffffffffffffff",
                                        "10.0.0.0/8",
                                        "aa:bb",
                                        "\"a\"",
                                        "\"\"",
                                        "'\\n'",
                                        "frame[1:2]",
                                        "ip.src#2",
                                        "len(udp)",
                                        "max(1,udp.port)",
                                        "string(ip.src)",
                                        "{1,2..3}"};
  const std::vector<std::string> signs{" == ", "!=", "<", " and ", "||", " in ", " contains ",
                                       "~",    "&",  "+", " - ",   "*",  "/",    "%"};
  const std::string strays = "()[]{}\"'\\#.,:-! \xc3";
  std::mt19937 random(4);
  size_t compiled = 0;
  for (int round = 0; round < 10'000; ++round) {
    std::string text = values[random() % values.size()];
    for (size_t n = random() % 3; n > 0; --n)
      text += signs[random() % signs.size()] + values[random() % values.size()];
    if (random() % 3 == 0) text.insert(random() % text.size(), 1, strays[random() % strays.size()]);
    try {
      compileFilter(text);
      if (++compiled % 4 == 0) passing(text);
    } catch (const FilterError& error) {
      ASSERT_LE(error.offset + error.length, text.size()) << text;
    }
  }
  EXPECT_GT(compiled, 1000);
}

TEST(FilterFor, EveryLineOfEveryTreeMatchesItsPacket) {
  const Folder folder;
  const std::vector<Raw> frames = assortedFrames();
  const FileSpec file = folder.write("a", Pcap{.link = kEthernetLink}.file(frames));
  Capture capture({file}, CaptureOptions{folder.path("index")});
  scan(capture, {});

  // Hands a filter the fields that it wants of an indexed frame.
  struct Relay final : RowSink {
    explicit Relay(Matcher& to) : matcher(to) {
      for (const Field* field : Field::all()) {
        if (to.selection().has(*field)) select(*field);
      }
    }
    void number(const Field& field, int64_t value, Range range, uint32_t level) override {
      matcher.number(field, value, range, level);
    }
    void bytes(const Field& field, Bytes value, Range range, uint32_t level) override {
      matcher.bytes(field, value, range, level);
    }
    void endRow(const Frame& /*frame*/, Bytes /*data*/) override {}

    Matcher& matcher;
  };
  std::set<std::string> tried;
  for (size_t row = 0; row < frames.size(); ++row) {
    TreeSink tree;
    capture.read(row, tree);
    for (const TreeNode& node : tree.nodes()) {
      if (node.filter.empty() || !tried.insert(node.filter).second) continue;
      SCOPED_TRACE(node.filter);
      const std::unique_ptr<Matcher> matcher = compileFilter(node.filter);
      Relay relay(*matcher);
      capture.read(row, relay);
      EXPECT_TRUE(matcher->matches());
    }
  }
  EXPECT_GT(tried.size(), 1000);
}

}  // namespace
}  // namespace nightjar::test
