#include "session.h"

#include "batches.h"
#include "capture.h"
#include "errors.h"
#include "field_list.h"
#include "filter/requests.h"
#include "kaitai/requests.h"
#include "nightjar/core.pb.h"
#include "output/requests.h"
#include "protobuf/compiler.h"
#include "reports/requests.h"
#include "search/requests.h"

namespace nightjar {
namespace {

template <typename Message>
std::vector<FileSpec> filesOf(const Message& message) {
  std::vector<FileSpec> files;
  for (const core::CaptureFile& file : message.files()) {
    Text name;
    name.printable(asBytes(file.name().empty() ? file.path() : file.name()));
    files.push_back(
        {file.path(),
         std::string(name.view()),
         file.shift_ns(),
         file.arriving(),
         file.head(),
         file.interface_name(),
         {file.hardware_address(), {file.addresses().begin(), file.addresses().end()}}});
  }
  return files;
}

void describe(Capture& capture, uint64_t row, core::FrameDetail& detail) {
  TreeSink tree;
  capture.read(row, tree);
  for (const TreeSource& from : tree.sources()) {
    core::ByteSource& to = *detail.add_sources();
    to.set_label(from.label);
    to.set_data(std::string(asText(from.data)));
  }
  for (const TreeNode& from : tree.nodes()) {
    core::TreeNode& to = *detail.add_nodes();
    to.set_depth(from.depth);
    to.set_field(from.field);
    to.set_text(from.text);
    to.set_offset(from.range.offset);
    to.set_length(from.range.length);
    to.set_source(from.source);
    to.set_value(from.value);
    to.set_filter(from.filter);
  }
}

void load(const google::protobuf::RepeatedPtrField<core::Schema>& schemas,
          schema::Catalog& catalog) {
  for (const core::Schema& each : schemas) {
    try {
      catalog.load(each.kind(), asBytes(each.compiled()));
    } catch (const InputError& error) {
      throw SchemaError(each.file(), each.name_line(), 0, error.what());
    }
  }
}

void checkFilter(const core::CheckFilter& request, core::FilterFacts& facts) {
  schema::Catalog catalog;
  load(request.schemas(), catalog);
  const std::unique_ptr<Matcher> filter = compileFilter(request.filter(), catalog);
  facts.set_looks_ahead(filter && filter->selection().lookingAhead() != nullptr);
}

CaptureOptions optionsOf(const core::OpenCapture& request) {
  CaptureOptions options{.index_path = request.index_path()};
  load(request.schemas(), options.decoding.catalog());
  for (const std::string& rule : request.decode_as()) options.decoding.decodeAs(rule);
  options.decoding.validate_checksums = request.validate_checksums();
  options.filter = compileFilter(request.filter(), options.decoding.catalog());
  return options;
}

void fail(core::Reply& reply, core::Failure::Cause cause, const std::string& message) {
  reply.mutable_failure()->set_cause(cause);
  reply.mutable_failure()->set_message(message);
}

}  // namespace

struct Session::State {
  std::unique_ptr<Capture> capture;
  std::unique_ptr<ReportRequests> reports;
  OutputRequests output;
  SearchRequests search;
  DecodeRequests decode;

  void answer(const core::Request& request, std::string_view lent, core::Reply& reply);
};

void Session::State::answer(const core::Request& request, std::string_view lent,
                            core::Reply& reply) {
  const auto opened = [&]() -> Capture& {
    if (!capture) throw RequestError("No capture is open.");
    return *capture;
  };
  switch (request.kind_case()) {
    case core::Request::kListFields: {
      schema::Catalog catalog;
      load(request.list_fields().schemas(), catalog);
      return listFields(request.list_fields(), catalog, *reply.mutable_fields());
    }
    case core::Request::kOpenCapture:
      output = {};
      capture.reset();
      capture = std::make_unique<Capture>(filesOf(request.open_capture()),
                                          optionsOf(request.open_capture()));
      reports = std::make_unique<ReportRequests>();
      return;
    case core::Request::kAddFiles:
      return opened().addFiles(filesOf(request.add_files()));
    case core::Request::kFeed:
      return opened().files().feed(request.feed().file(), asBytes(request.feed().data()),
                                   request.feed().last());
    case core::Request::kOutput:
      return output.answer(opened(), request.output(), *reply.mutable_batch());
    case core::Request::kScan:
      return scan(opened(), request.scan(), reply);
    case core::Request::kReadFrames:
      return readFrames(opened(), request.read_frames(), reply);
    case core::Request::kDescribeFrame:
      return describe(opened(), request.describe_frame().row(), *reply.mutable_detail());
    case core::Request::kReport: {
      Capture& reported = opened();
      return reports->answer(reported, request.report(), *reply.mutable_report());
    }
    case core::Request::kDecode:
      return decode.answer(request.decode(), *reply.mutable_decoded());
    case core::Request::kSearch:
      return search.answer(request.search(), lent, *reply.mutable_search());
    case core::Request::kCheckFilter:
      return checkFilter(request.check_filter(), *reply.mutable_filter_facts());
    case core::Request::kCompileProto:
      return protobuf::compile(request.compile_proto(), *reply.mutable_compiled_proto());
    case core::Request::KIND_NOT_SET:
      break;
  }
  throw RequestError("The core does not know this kind of request; rebuild Nightjar.");
}

Session::Session() : state_(std::make_unique<State>()) {}
Session::~Session() = default;

std::string Session::call(const std::string& request, std::string_view lent) {
  core::Request parsed;
  if (!parsed.ParseFromString(request)) return refusal("The request is not a protobuf Request.");
  core::Reply reply;
  try {
    state_->answer(parsed, lent, reply);
  } catch (const FilterError& error) {
    fail(reply, core::Failure::REQUEST, error.what());
    core::Place& place = *reply.mutable_failure()->mutable_place();
    place.set_offset(static_cast<uint32_t>(error.offset));
    place.set_length(static_cast<uint32_t>(error.length));
  } catch (const RequestError& error) {
    fail(reply, core::Failure::REQUEST, error.what());
  } catch (const SchemaError& error) {
    fail(reply, core::Failure::INPUT, error.what());
    core::FilePlace& place = *reply.mutable_failure()->mutable_in_schema();
    place.set_file(error.file);
    place.set_line(error.line);
    place.set_column(error.column);
  } catch (const InputError& error) {
    fail(reply, core::Failure::INPUT, error.what());
  } catch (const std::exception& error) {
    fail(reply, core::Failure::INPUT, std::string("Reading packets failed: ") + error.what() + ".");
  }
  if (state_->capture) {
    for (const std::string& warning : state_->capture->takeWarnings()) reply.add_warnings(warning);
    for (const std::string& warning : state_->output.takeWarnings()) reply.add_warnings(warning);
    if (const auto file = state_->capture->files().starved())
      reply.mutable_starved()->set_file(*file);
  }
  return reply.SerializeAsString();
}

std::string Session::refusal(const std::string& message) {
  core::Reply reply;
  fail(reply, core::Failure::REQUEST, message);
  return reply.SerializeAsString();
}

}  // namespace nightjar
