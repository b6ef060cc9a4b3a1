#include "capture.h"

#include "errors.h"
#include "frame_index.h"
#include "history/tracker.h"

namespace nightjar {

namespace {

// Without an index they are always absent, so that every request would seem unanswered.
void refuseLinksToReplies(const Selection& selection) {
  if (const Field* field = selection.lookingAhead()) {
    throw RequestError(
        "A single pass cannot filter by " + std::string(field->name) +
        "; filter the replies by reply.to or reply.time, or use the desktop's packet list.");
  }
}

}  // namespace

Capture::Capture(const std::vector<FileSpec>& files, CaptureOptions options)
    : options_(std::move(options)) {
  merger_.add(files);
  if (!options_.index_path.empty()) index_ = std::make_unique<FrameIndex>(options_.index_path);
}

Capture::~Capture() = default;

Progress Capture::scan(const ScanOptions& options, RowSink& sink) {
  prepareFor(sink.selection());
  Filter* filter = options_.filter.get();
  merger_.resume(options.growing);
  for (uint32_t count = 0; count < options.max_frames && !sink.full(); ++count) {
    Bytes data;
    const Record* record = merger_.next(data);
    if (record == nullptr) break;
    const Frame frame = number(*record);
    const bool in_range = record->time_ns >= options.since_ns && record->time_ns < options.until_ns;
    Sink* first = filter != nullptr ? static_cast<Sink*>(filter) : &sink;
    packet_.track(frame, data, *tracker_, history_, in_range ? first : nullptr);
    if (index_) index_->append(frame, history_, packet_.replies());
    if (!in_range) continue;
    if (filter != nullptr) {
      const bool passes = filter->matches();
      if (filter->overflowed()) noteOverflow(frame.number);
      if (!passes) continue;
    }
    if (record->has_time) shown_ns_ = record->time_ns;
    // Decoding again spares the frames that do not pass the cost of the sink's fields.
    if (filter != nullptr) packet_.replay(frame, data, history_, sink);
    sink.endRow(frame, data);
  }
  return merger_.progress();
}

void Capture::read(uint64_t row, RowSink& sink) {
  if (!index_) throw RequestError("The capture was opened without an index.");
  if (row >= frame_count_) {
    throw RequestError("Row " + std::to_string(row) + " is beyond the " +
                       std::to_string(frame_count_) + " frames scanned so far.");
  }
  const Frame frame = index_->frameAt(row);
  if (sink.selection().depth() != Depth::kRecord) {
    index_->readHistory(row, history_,
                        [&](const Record& record) { return merger_.bytesOf(record); });
  }
  const Bytes data = merger_.bytesOf(frame.record);
  packet_.replay(frame, data, history_, sink);
  sink.endRow(frame, data);
}

void Capture::noteOverflow(uint64_t frame) {
  if (first_overflow_ == 0) first_overflow_ = frame;
}

std::vector<std::string> Capture::takeWarnings() {
  std::vector<std::string> warnings = merger_.takeWarnings();
  if (first_overflow_ != 0 && !std::exchange(warned_of_overflow_, true)) {
    warnings.push_back("Frame " + std::to_string(first_overflow_) +
                       " has more than 256 MiB of the values that a filter reads; in such frames "
                       "the rest are not compared.");
  }
  return warnings;
}

Frame Capture::number(const Record& record) {
  Frame frame{.record = record, .number = ++frame_count_};
  if (record.has_time) {
    if (!first_ns_) first_ns_ = previous_ns_ = record.time_ns;
    frame.since_first_ns = record.time_ns - *first_ns_;
    frame.since_previous_ns = record.time_ns - previous_ns_;
    frame.since_shown_ns = record.time_ns - shown_ns_.value_or(record.time_ns);
    previous_ns_ = record.time_ns;
  }
  return frame;
}

void Capture::prepareFor(const Selection& selection) {
  Depth depth = index_ ? Depth::kApplication : selection.depth();
  if (options_.filter) depth = std::max(depth, options_.filter->selection().depth());
  if (options_.filter && !index_) refuseLinksToReplies(options_.filter->selection());
  if (frame_count_ == 0) tracker_ = std::make_unique<Tracker>(depth);
  if (depth > tracker_->depth) {
    throw RequestError("These fields need history that earlier scans of the capture did not keep.");
  }
}

}  // namespace nightjar
