#include "output/requests.h"

#include "batches.h"
#include "errors.h"

namespace nightjar {
namespace {

std::unique_ptr<OutputSink> sinkFor(core::Output::Format format, const Merger& files) {
  switch (format) {
    case core::Output::PCAP:
      return pcapOutput(files);
    case core::Output::PCAPNG:
      return pcapngOutput(files);
    default:
      return treeOutput(format == core::Output::TREE_AND_BYTES);
  }
}

}  // namespace

void OutputRequests::answer(Capture& capture, const core::Output& request, core::Batch& batch) {
  if (request.has_start()) {
    sink_ = sinkFor(request.start().format(), capture.files());
    sink_->limitTo(request.start().max_rows());
    return;
  }
  if (!sink_) throw RequestError("No output has been started.");
  const uint64_t rows_before = sink_->rows();
  if (request.has_scan()) scanInto(capture, request.scan(), *sink_, batch);
  for (const uint64_t row : request.frames().rows()) capture.read(row, *sink_);
  if (request.has_finish()) sink_->finish();
  batch.set_row_count(static_cast<uint32_t>(sink_->rows() - rows_before));
  batch.set_output(sink_->takeBytes());
}

std::vector<std::string> OutputRequests::takeWarnings() {
  return sink_ ? sink_->takeWarnings() : std::vector<std::string>();
}

}  // namespace nightjar
