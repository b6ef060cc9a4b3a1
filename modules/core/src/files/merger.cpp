#include "files/merger.h"

#include <algorithm>

#include "errors.h"

namespace nightjar {

void Merger::add(const std::vector<FileSpec>& specs) {
  std::vector<Entry> added;
  added.reserve(specs.size());
  for (const FileSpec& spec : specs) {
    added.push_back({std::make_unique<CaptureFile>(
        spec, static_cast<uint32_t>(entries_.size() + added.size()))});
  }
  for (Entry& entry : added) entries_.push_back(std::move(entry));
}

void Merger::resume(bool growing) {
  growing_ = growing;
  starved_.reset();
  requeueCurrent();
  for (uint32_t number = 0; number < entries_.size(); ++number) {
    Entry& entry = entries_[number];
    if (entry.queued || entry.file->ended()) continue;
    if (advance(number)) enqueue(number);
  }
}

const Record* Merger::next(Bytes& data) {
  for (;;) {
    // Most of the time the same file stays the earliest, and the heap is left alone.
    if (const std::optional<uint32_t> number = current_) {
      if (!advance(*number)) {
        current_.reset();
      } else if (!queue_.empty() &&
                 queue_.front() < Head(entries_[*number].file->head().time_ns, *number)) {
        enqueue(*number);
        current_.reset();
      }
    }
    if (!current_) {
      if (queue_.empty() || starved_) return nullptr;
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
      current_ = queue_.back().second;
      queue_.pop_back();
      entries_[*current_].queued = false;
    }
    CaptureFile& file = use(*current_);
    try {
      data = file.bytesOf(file.head());
      return &file.head();
    } catch (const InputError& error) {
      warnings_.emplace_back(error.what());
      file.end();
    }
  }
}

Progress Merger::progress() {
  requeueCurrent();
  Progress progress{.exhausted = queue_.empty() && !starved_};
  for (const Entry& entry : entries_) {
    progress.bytes_total += entry.file->size();
    progress.bytes_read += entry.file->ended() ? entry.file->size() : entry.file->position();
  }
  return progress;
}

void Merger::feed(uint32_t file, Bytes bytes, bool last) {
  if (starved_ != file) throw RequestError("That file is not waiting for bytes.");
  entries_[file].file->feed(bytes, last);
  starved_.reset();
}

std::vector<const Interface*> Merger::interfaces() const {
  std::vector<const Interface*> all;
  for (const Entry& entry : entries_) entry.file->addInterfacesTo(all);
  return all;
}

void Merger::makeRoomFor(uint32_t number) {
  std::erase(open_, number);
  if (open_.size() == kMostOpenFiles) {
    entries_[open_.front()].file->window().close();
    open_.erase(open_.begin());
  }
  open_.push_back(number);
}

bool Merger::advance(uint32_t number) {
  CaptureFile& file = *entries_[number].file;
  if (!file.ended() && use(number).advance(growing_, warnings_)) return true;
  if (file.arriving()) {
    if (!starved_) starved_ = number;
  } else {
    // An open descriptor would keep a deleted segment's space in use.
    file.window().close();
  }
  return false;
}

void Merger::enqueue(uint32_t number) {
  entries_[number].queued = true;
  queue_.emplace_back(entries_[number].file->head().time_ns, number);
  std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
}

void Merger::requeueCurrent() {
  const std::optional<uint32_t> number = std::exchange(current_, std::nullopt);
  if (number && advance(*number)) enqueue(*number);
}

}  // namespace nightjar
