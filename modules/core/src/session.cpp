#include "session.h"

#include <bit>

#include "capture.h"
#include "decode/column_sink.h"
#include "errors.h"
#include "nightjar/core.pb.h"
#include "reports/requests.h"
#include "search/requests.h"

namespace nightjar {
namespace {

static_assert(std::endian::native == std::endian::little, "columns are sent as they lie in memory");

core::Field::Type typeOf(Kind kind) {
  switch (kind) {
    case Kind::kInteger:
      return core::Field::INTEGER;
    case Kind::kDecimal:
      return core::Field::DECIMAL;
    case Kind::kFlag:
    case Kind::kMarker:
      return core::Field::FLAG;
    case Kind::kEpoch:
    case Kind::kDate:
      return core::Field::TIME;
    case Kind::kDuration:
      return core::Field::DURATION;
    default:
      return core::Field::TEXT;
  }
}

void listFields(core::FieldList& list) {
  for (const Field* field : Field::byName()) {
    core::Field& entry = *list.add_fields();
    entry.set_name(std::string(field->name));
    entry.set_label(std::string(field->label));
    entry.set_type(typeOf(field->kind));
    entry.set_hex_digits(field->traits.hex_digits);
    entry.set_calendar(field->kind == Kind::kDate);
  }
}

template <typename Message>
std::vector<FileSpec> filesOf(const Message& message) {
  std::vector<FileSpec> files;
  for (const core::CaptureFile& file : message.files()) {
    Text name;
    name.printable(asBytes(file.name().empty() ? file.path() : file.name()));
    files.push_back({file.path(), std::string(name.view()), file.shift_ns()});
  }
  return files;
}

template <typename Message>
ColumnSink columnsFor(const Message& message) {
  return ColumnSink({message.fields().begin(), message.fields().end()});
}

template <typename T>
std::string packed(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

void pack(const ColumnSink& sink, core::Batch& batch) {
  batch.set_row_count(sink.rowCount());
  for (size_t i = 0; i < sink.columnCount(); ++i) {
    const Column& from = sink.column(i);
    core::Column& to = *batch.add_columns();
    to.set_row_ends(packed(from.row_ends));
    to.set_integers(packed(from.integers));
    to.set_text(std::string(from.text.view()));
    to.set_text_ends(packed(from.text_ends));
  }
}

void scan(Capture& capture, const core::Scan& request, core::Batch& batch) {
  ScanOptions options{.max_frames = request.max_frames(), .growing = request.growing()};
  if (request.has_range()) {
    options.since_ns = request.range().since_ns();
    options.until_ns = request.range().until_ns();
  }
  ColumnSink sink = columnsFor(request);
  const Progress progress = capture.scan(options, sink);
  pack(sink, batch);
  batch.set_exhausted(progress.exhausted);
  batch.set_bytes_read(progress.bytes_read);
  batch.set_bytes_total(progress.bytes_total);
}

void readFrames(Capture& capture, const core::ReadFrames& request, core::Batch& batch) {
  ColumnSink sink = columnsFor(request);
  for (const uint64_t row : request.rows()) {
    if (sink.full()) throw RequestError("These rows are too large for one reply; ask for fewer.");
    capture.read(row, sink);
  }
  pack(sink, batch);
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
    to.set_field(std::string(from.field));
    to.set_text(from.text);
    to.set_offset(from.range.offset);
    to.set_length(from.range.length);
    to.set_source(from.source);
    to.set_value(from.value);
    to.set_filter(from.filter);
  }
}

CaptureOptions optionsOf(const core::OpenCapture& request) {
  CaptureOptions options{.index_path = request.index_path()};
  for (const std::string& rule : request.decode_as()) options.decoding.decodeAs(rule);
  options.decoding.validate_checksums = request.validate_checksums();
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
  SearchRequests search;

  void answer(const core::Request& request, core::Reply& reply);
};

void Session::State::answer(const core::Request& request, core::Reply& reply) {
  const auto opened = [&]() -> Capture& {
    if (!capture) throw RequestError("No capture is open.");
    return *capture;
  };
  switch (request.kind_case()) {
    case core::Request::kListFields:
      return listFields(*reply.mutable_fields());
    case core::Request::kOpenCapture:
      capture.reset();
      capture = std::make_unique<Capture>(filesOf(request.open_capture()),
                                          optionsOf(request.open_capture()));
      reports = std::make_unique<ReportRequests>();
      return;
    case core::Request::kAddFiles:
      return opened().addFiles(filesOf(request.add_files()));
    case core::Request::kScan:
      return scan(opened(), request.scan(), *reply.mutable_batch());
    case core::Request::kReadFrames:
      return readFrames(opened(), request.read_frames(), *reply.mutable_batch());
    case core::Request::kDescribeFrame:
      return describe(opened(), request.describe_frame().row(), *reply.mutable_detail());
    case core::Request::kReport: {
      Capture& reported = opened();
      return reports->answer(reported, request.report(), *reply.mutable_report());
    }
    case core::Request::kSearch:
      return search.answer(request.search(), *reply.mutable_search());
    case core::Request::KIND_NOT_SET:
      break;
  }
  throw RequestError("The core does not know this kind of request; rebuild Nightjar.");
}

Session::Session() : state_(std::make_unique<State>()) {}
Session::~Session() = default;

std::string Session::call(const std::string& request) {
  core::Request parsed;
  if (!parsed.ParseFromString(request)) return refusal("The request is not a protobuf Request.");
  core::Reply reply;
  try {
    state_->answer(parsed, reply);
  } catch (const RequestError& error) {
    fail(reply, core::Failure::REQUEST, error.what());
  } catch (const InputError& error) {
    fail(reply, core::Failure::INPUT, error.what());
  } catch (const std::exception& error) {
    fail(reply, core::Failure::INPUT, std::string("Reading packets failed: ") + error.what() + ".");
  }
  if (state_->capture) {
    for (const std::string& warning : state_->capture->takeWarnings()) reply.add_warnings(warning);
  }
  return reply.SerializeAsString();
}

std::string Session::refusal(const std::string& message) {
  core::Reply reply;
  fail(reply, core::Failure::REQUEST, message);
  return reply.SerializeAsString();
}

}  // namespace nightjar
