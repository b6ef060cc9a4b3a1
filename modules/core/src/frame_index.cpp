#include "frame_index.h"

#include "errors.h"

namespace nightjar {
namespace {

constexpr size_t kHistoryBytesPerWrite = size_t{1024} * 1024;

template <typename Value>
Bytes bytesOf(std::span<const Value> values) {
  static_assert(std::is_trivially_copyable_v<Value>);
  return {reinterpret_cast<const uint8_t*>(values.data()), values.size_bytes()};
}

[[noreturn]] void failAsChanged() {
  throw InputError("The packet index was changed while in use; open the capture again.");
}

// Bytes that cannot be found again in the capture are stored themselves.
bool needsCopy(const std::vector<Piece>& pieces) {
  return std::any_of(pieces.begin(), pieces.end(),
                     [](const Piece& piece) { return piece.offset == Piece::kElsewhere; });
}

}  // namespace

FrameIndex::FrameIndex(const std::string& path) : file_(File::create(path, "the packet index")) {
  startBlock();
}

void FrameIndex::append(const Frame& frame, const History& history,
                        const std::vector<Reply>& replies) {
  if (entries_.size() == kEntriesPerBlock) startBlock();
  const size_t start = histories_.bytes().size();
  histories_.putBytes(history.notes.bytes());
  for (const Assembly& assembly : history.assemblies) {
    histories_.putBytes(bytesOf<Piece>(assembly.pieces));
    if (needsCopy(assembly.pieces)) histories_.putBytes(assembly.bytes);
  }
  entries_.push_back({frame, histories_offset_ + start, histories_.bytes().size() - start});
  if (histories_.bytes().size() >= kHistoryBytesPerWrite) writeHistories();
  for (const Reply& reply : replies) link(reply.request_frame - 1, frame.number);
}

void FrameIndex::startBlock() {
  if (!entries_.empty()) file_.writeAt(block_offsets_.back(), bytesOf<Entry>(entries_));
  entries_.clear();
  writeHistories();
  block_offsets_.push_back(histories_offset_);
  histories_offset_ += kEntriesPerBlock * sizeof(Entry);
}

void FrameIndex::writeHistories() {
  file_.writeAt(histories_offset_, histories_.bytes());
  histories_offset_ += histories_.bytes().size();
  histories_.clear();
}

void FrameIndex::link(uint64_t request_row, uint64_t reply_frame) {
  if (request_row >= rowsWritten()) {
    entries_[request_row - rowsWritten()].frame.answered_in = reply_frame;
  } else {
    file_.writeAt(offsetOf(request_row) + offsetof(Entry, frame.answered_in),
                  bytesOf<uint64_t>({&reply_frame, 1}));
  }
}

uint64_t FrameIndex::offsetOf(uint64_t row) const {
  return block_offsets_[row / kEntriesPerBlock] + row % kEntriesPerBlock * sizeof(Entry);
}

FrameIndex::Entry FrameIndex::entryAt(uint64_t row) const {
  if (row >= rowsWritten()) return entries_[row - rowsWritten()];
  Entry entry;
  const size_t size =
      file_.readAt(offsetOf(row), {reinterpret_cast<uint8_t*>(&entry), sizeof entry});
  // A file that was emptied and then written further has a hole of zeros.
  if (size != sizeof entry || entry.frame.number != row + 1) failAsChanged();
  return entry;
}

void FrameIndex::readHistory(uint64_t row, History& history, const ByteReader& bytes_of) const {
  const Entry entry = entryAt(row);
  Notes stored;
  if (entry.history_offset >= histories_offset_) {
    stored.append(
        histories_.bytes().subspan(entry.history_offset - histories_offset_, entry.history_size));
  } else {
    std::vector<uint8_t> bytes(entry.history_size);
    if (file_.readAt(entry.history_offset, bytes) != bytes.size()) failAsChanged();
    stored.append(bytes);
  }

  NoteReader reader(stored);
  history.restart(Depth::kApplication);
  history.notes.append(reader.getBytes());
  while (reader.more()) {
    Assembly& assembly = history.assemblies.emplace_back();
    for (NoteReader pieces = reader.getNotes(); pieces.more();) {
      assembly.pieces.push_back(pieces.get<Piece>());
    }
    const auto add = [&](Bytes bytes) {
      assembly.bytes.insert(assembly.bytes.end(), bytes.begin(), bytes.end());
    };
    if (needsCopy(assembly.pieces)) {
      add(reader.getBytes());
      continue;
    }
    for (const Piece& piece : assembly.pieces) {
      add(bytes_of(frameAt(piece.frame - 1).record).subspan(piece.offset, piece.length));
    }
  }
}

}  // namespace nightjar
