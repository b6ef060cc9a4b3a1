#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "decode/packet.h"
#include "decode/tree_sink.h"
#include "files/merger.h"
#include "filter/filter.h"

namespace nightjar {

class FrameIndex;

struct CaptureOptions {
  // If empty, the capture can only be scanned.
  std::string index_path{};
  DecodeOptions decoding{};
  // If set, scans give only the frames that it matches.
  std::unique_ptr<Filter> filter{};
};

struct ScanOptions {
  uint32_t max_frames = 0;
  bool growing = false;
  int64_t since_ns = std::numeric_limits<int64_t>::min();
  int64_t until_ns = std::numeric_limits<int64_t>::max();
};

// Files read as one sequence of frames: first in order, then, given an index, in any order.
class Capture {
 public:
  explicit Capture(const std::vector<FileSpec>& files, CaptureOptions options = {});
  Capture(const Capture&) = delete;
  ~Capture();

  void addFiles(const std::vector<FileSpec>& files) { merger_.add(files); }
  schema::Catalog& catalog() const { return options_.decoding.catalog(); }
  Merger& files() { return merger_; }

  // Gives the sink a row for each of the next frames that lies in the time range and passes the
  // filter. Without an index, the first scan settles how deep the fields of later ones may go.
  Progress scan(const ScanOptions& options, RowSink& sink);

  // Gives the sink the row of a frame that has been scanned.
  void read(uint64_t row, RowSink& sink);

  // How many frames the scans have read, whether or not they passed.
  uint64_t frameCount() const { return frame_count_; }

  // Warns of the first frame that had more values than a filter could compare.
  void noteOverflow(uint64_t frame);
  std::vector<std::string> takeWarnings();

 private:
  Frame number(const Record& record);
  void prepareFor(const Selection& selection);

  CaptureOptions options_;
  Merger merger_;
  std::unique_ptr<FrameIndex> index_;
  std::unique_ptr<Tracker> tracker_;
  Packet packet_{options_.decoding};
  History history_;
  uint64_t frame_count_ = 0;
  // 0 if there is none.
  uint64_t first_overflow_ = 0;
  bool warned_of_overflow_ = false;
  std::optional<int64_t> first_ns_;
  int64_t previous_ns_ = 0;
  std::optional<int64_t> shown_ns_;
};

}  // namespace nightjar
