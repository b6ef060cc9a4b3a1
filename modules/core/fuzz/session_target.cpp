// What JNI brings: any requests in any order.
#include <deque>

#include "conversations.h"
#include "nightjar/core.pb.h"
#include "schemas.h"
#include "session.h"
#include "target.h"

namespace nightjar::fuzz {
namespace {

// One more name than this is left without a file.
constexpr int kFiles = 2;

void confine(google::protobuf::RepeatedPtrField<core::CaptureFile>& files) {
  for (core::CaptureFile& file : files) {
    if (file.path().empty()) continue;
    const int number = static_cast<uint8_t>(file.path().back()) % (kFiles + 1);
    file.set_path(scratch().path(std::to_string(number)));
  }
}

// Moves every path that a request can name into the scratch folder. A new one must be added here.
std::string confined(const std::string& bytes) {
  core::Request request;
  // The session refuses these just as early.
  if (!request.ParseFromString(bytes)) return bytes;
  if (request.has_add_files()) confine(*request.mutable_add_files()->mutable_files());
  if (request.has_open_capture()) {
    core::OpenCapture& open = *request.mutable_open_capture();
    confine(*open.mutable_files());
    if (!open.index_path().empty()) open.set_index_path(scratch().path("index"));
  }
  return request.SerializeAsString();
}

void check(const Calls& input) {
  for (int i = 0; i < kFiles; ++i) {
    scratch().write(std::to_string(i), i < input.files_size() ? input.files(i) : "");
  }
  // Any bytes will do as the text to search.
  const std::string text = input.SerializeAsString();
  Session session;
  for (const std::string& request : input.requests()) {
    core::Reply reply;
    require(reply.ParseFromString(session.call(confined(request), text)), "a reply can be parsed");
    const std::string& failure = reply.failure().message();
    require(!failure.starts_with("Reading packets failed"), "no failure is unforeseen: " + failure);
  }
}

// Writes a sequence of requests.
class Script {
 public:
  core::Request& next() { return requests_.emplace_back(); }
  core::ReportRequest& report() { return *next().mutable_report(); }

  core::OpenCapture& open() {
    core::OpenCapture& request = *next().mutable_open_capture();
    request.add_files()->set_path("0");
    request.set_index_path("index");
    return request;
  }

  void scan(const Names& fields) {
    core::Scan& request = *next().mutable_scan();
    request.set_max_frames(20);
    for (const std::string& field : fields) request.add_fields(field);
  }

  // Ends the sequence and starts another.
  Calls take(const std::vector<Raw>& files = {}) {
    Calls calls;
    for (const core::Request& each : requests_) calls.add_requests(each.SerializeAsString());
    for (const Raw& file : files) calls.add_files(file);
    requests_.clear();
    return calls;
  }

 private:
  std::deque<core::Request> requests_;
};

void fill(core::Step& step) {
  step.set_max_frames(20);
  step.set_until_ns(INT64_MAX);
}

void addReadingSeeds(const Raw& file, std::vector<Calls>& all) {
  Script script;
  script.open().add_decode_as("tcp.port==9000-9001,http");
  script.scan({"frame.time", "ip.src", "_ws.col.Info"});
  core::ReadFrames& read = *script.next().mutable_read_frames();
  read.add_fields("tcp.seq");
  read.add_rows(1);
  script.next().mutable_describe_frame()->set_row(1);
  core::Filter filter;
  filter.set_text("tcp.len > 0");
  core::MatchRows& match = *script.report().mutable_match_rows();
  match.add_filters(filter.SerializeAsString());
  match.add_rows(1);
  all.push_back(script.take({file}));

  core::CaptureFile& fed = *script.next().mutable_open_capture()->add_files();
  fed.set_arriving(true);
  fed.set_head(file.substr(0, 50));
  script.scan({"frame.len"});
  script.next().mutable_feed()->set_data(file.substr(50));
  script.next().mutable_add_files()->add_files()->set_path("1");
  script.scan({"frame.len"});
  all.push_back(script.take({"", file}));

  for (int format = 0; format < core::Output::Format_ARRAYSIZE; ++format) {
    *script.open().mutable_filter() = filter;
    core::Output::Start& start = *script.next().mutable_output()->mutable_start();
    start.set_format(static_cast<core::Output::Format>(format));
    start.set_max_rows(2);
    script.next().mutable_output()->mutable_scan()->set_max_frames(20);
    script.next().mutable_output()->mutable_frames()->add_rows(0);
    script.next().mutable_output()->mutable_finish();
    all.push_back(script.take({file}));
  }
}

void addReportSeeds(const Raw& file, std::vector<Calls>& all) {
  Script script;
  script.open();
  fill(*script.report().mutable_count_conversations());
  script.report().mutable_order_conversations()->set_key(core::OrderConversations::BYTES);
  script.report().mutable_read_conversations()->add_ids(0);
  all.push_back(script.take({file}));
  script.open();
  fill(*script.report().mutable_count_protocols());
  all.push_back(script.take({file}));
  script.open();
  fill(*script.report().mutable_find_rows());
  all.push_back(script.take({file}));
  for (const core::Transport transport : {core::TCP, core::UDP}) {
    script.open();
    core::Follow& follow = *script.report().mutable_follow();
    follow.set_transport(transport);
    fill(*follow.mutable_step());
    all.push_back(script.take({file}));
  }
}

void addSearchSeeds(std::vector<Calls>& all) {
  const Raw text = "timed out\r\nId=42 caf\xc3\xa9 \xff\n\nlast";
  Script script;
  for (const char* typed : {"timed? ?out|^$", R"(id=(\d+)\s[^\n\pL[:alpha:]]\Qa.\E(?s:.)\z)"}) {
    core::SearchRequest& first = *script.next().mutable_search();
    first.mutable_expression()->set_text(typed);
    first.mutable_expression()->set_ignore_case(true);
    first.set_describe(true);
    script.next().mutable_search()->mutable_lines();
    script.next().mutable_search()->set_whole(text);
    core::FindMatches& find = *script.next().mutable_search()->mutable_find();
    find.set_texts(text);
    find.add_ends(20);
    find.set_most_per_text(5);
    all.push_back(script.take());
  }
}

void addSchemaSeeds(const Raw& file, std::vector<Calls>& all) {
  const Raw proto =
      "package t; message M { optional M next = 1; /* Note. */ optional int32 a = 2; }";
  const Raw program = Inventor().program().SerializeAsString();
  Script script;
  core::CompileProto& compile = *script.next().mutable_compile_proto();
  compile.add_sources()->set_text("import \"t.proto\"; message N { optional t.M m = 1; }");
  compile.add_sources()->set_text(proto);
  compile.mutable_sources(1)->set_name("t.proto");
  all.push_back(script.take());

  script.next().mutable_decode()->set_input(zeros(20));
  script.next().mutable_decode()->set_program(program);
  script.next().mutable_decode()->set_more(true);
  all.push_back(script.take());

  for (const bool kaitai : {false, true}) {
    core::Schema schema;
    schema.set_kind(kaitai ? "kaitai" : "protobuf");
    schema.set_compiled(kaitai ? program : compiled(proto));
    const std::string name = kaitai ? "t0" : "t.M";
    core::ListFields& list = *script.next().mutable_list_fields();
    *list.add_schemas() = schema;
    if (kaitai) list.add_names(name);
    all.push_back(script.take());
    core::CheckFilter& check = *script.next().mutable_check_filter();
    *check.add_schemas() = schema;
    check.mutable_filter()->set_text(name + " or frame.time > \"2004-09-26 23:18\"");
    check.mutable_filter()->add_zone()->set_offset_s(3600);
    all.push_back(script.take());
    core::OpenCapture& open = script.open();
    *open.add_schemas() = schema;
    open.add_decode_as("tcp.port==80," + name);
    script.scan({name});
    script.next().mutable_describe_frame()->set_row(2);
    all.push_back(script.take({file}));
  }
}

std::vector<Calls> seeds() {
  std::vector<Raw> frames = assortedFrames();
  frames.resize(6);
  const Raw assorted = Pcap{.link = kEthernetLink}.file(frames);
  const Pcapng ng;
  Raw talk = ng.section() + ng.describe(kEthernetLink, ng.option(2, "eth0"));
  const Conversation get{"", 6379, {client(redis({"get", "a"})), server("+OK\r\n")}};
  for (const Raw& frame : get.frames()) talk += ng.packet(0, talk.size(), frame);

  std::vector<Calls> all;
  for (const Raw& file : {assorted, talk}) {
    addReadingSeeds(file, all);
    addReportSeeds(file, all);
  }
  addSearchSeeds(all);
  addSchemaSeeds(assorted, all);
  return all;
}

const Target kTarget{"session", check, seeds};

}  // namespace
}  // namespace nightjar::fuzz
