#include "capture.h"

#include "errors.h"

namespace nightjar {

Capture::Capture(const std::vector<FileSpec>& files, const std::string& index_path) {
  merger_.add(files);
  if (!index_path.empty()) index_.emplace(index_path);
}

Progress Capture::scan(const ScanOptions& options, ColumnSink& sink) {
  if (!connections_ && (index_ || sink.selection().needsHistory())) startTracking();
  Connections* connections = connections_ ? &*connections_ : nullptr;

  merger_.resume(options.growing);
  for (uint32_t count = 0; count < options.max_frames && !sink.full(); ++count) {
    Bytes data;
    const Record* record = merger_.next(data);
    if (record == nullptr) break;
    Frame frame = number(*record);
    if (record->time_ns >= options.since_ns && record->time_ns < options.until_ns) {
      packet_.decode(frame, data, sink.selection(), &sink, connections);
      sink.endRow();
    } else if (connections != nullptr) {
      packet_.decode(frame, data, kNoFields, nullptr, connections);
    }
    if (index_) index_->append(frame);
  }
  if (index_) index_->flush();
  return merger_.progress();
}

void Capture::read(uint64_t row, ColumnSink& sink) {
  Frame frame = indexed(row);
  const bool needs_bytes = sink.selection().depth() != Depth::kRecord;
  const Bytes data = needs_bytes ? merger_.bytesOf(frame.record) : Bytes();
  packet_.decode(frame, data, sink.selection(), &sink, nullptr);
  sink.endRow();
}

Bytes Capture::describe(uint64_t row, TreeSink& tree) {
  Frame frame = indexed(row);
  const Bytes data = merger_.bytesOf(frame.record);
  packet_.decode(frame, data, tree.selection(), &tree, nullptr);
  return data;
}

Frame Capture::number(const Record& record) {
  Frame frame{.record = record, .number = ++frame_count_};
  if (record.has_time) {
    if (!first_ns_) first_ns_ = previous_ns_ = record.time_ns;
    frame.since_first_ns = record.time_ns - *first_ns_;
    frame.since_previous_ns = record.time_ns - previous_ns_;
    previous_ns_ = record.time_ns;
  }
  return frame;
}

Frame Capture::indexed(uint64_t row) {
  if (!index_) throw RequestError("The capture was opened without an index.");
  if (row >= frame_count_) {
    throw RequestError("Row " + std::to_string(row) + " is beyond the " +
                       std::to_string(frame_count_) + " frames scanned so far.");
  }
  return index_->at(row);
}

// Frames that earlier scans only walked past are read again, so that stream numbers do not depend
// on which fields were asked for when.
void Capture::startTracking() {
  Connections connections;
  Merger again = merger_.replay();
  Bytes data;
  uint64_t count = 0;
  for (; const Record* record = again.next(data); ++count) {
    Frame frame{.record = *record};
    packet_.decode(frame, data, kNoFields, nullptr, &connections);
  }
  if (count != frame_count_)
    throw InputError("The capture was changed while in use; open it again.");
  connections_ = std::move(connections);
}

}  // namespace nightjar
