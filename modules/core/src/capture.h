#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "decode/column_sink.h"
#include "decode/connections.h"
#include "decode/packet.h"
#include "decode/tree_sink.h"
#include "files/merger.h"
#include "frame_index.h"

namespace nightjar {

struct ScanOptions {
  uint32_t max_frames = 0;
  bool growing = false;
  int64_t since_ns = std::numeric_limits<int64_t>::min();
  int64_t until_ns = std::numeric_limits<int64_t>::max();
};

// Files read as one sequence of frames: first in order, then, given an index, in any order.
class Capture {
 public:
  // With an empty `index_path` the capture can only be scanned.
  Capture(const std::vector<FileSpec>& files, const std::string& index_path);

  void addFiles(const std::vector<FileSpec>& files) { merger_.add(files); }

  // Appends a row for each of the next frames that lies in the time range.
  Progress scan(const ScanOptions& options, ColumnSink& sink);

  // Appends the row of a frame that has been scanned.
  void read(uint64_t row, ColumnSink& sink);

  // Returns the frame's bytes, which are valid until the next call.
  Bytes describe(uint64_t row, TreeSink& tree);

  std::vector<std::string> takeWarnings() { return merger_.takeWarnings(); }

 private:
  Frame number(const Record& record);
  Frame indexed(uint64_t row);
  void startTracking();

  Merger merger_;
  std::optional<FrameIndex> index_;
  // Kept from the first time that a field or the index needs it.
  std::optional<Connections> connections_;
  Packet packet_;
  uint64_t frame_count_ = 0;
  std::optional<int64_t> first_ns_;
  int64_t previous_ns_ = 0;
};

}  // namespace nightjar
