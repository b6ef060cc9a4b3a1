#include "history/unacknowledged.h"

#include <algorithm>

namespace nightjar {
namespace {

constexpr size_t kMostSegments = 10'000;
// Segments overlap only where they were sent again, so a search need not look far.
constexpr size_t kMostOverlaps = 64;

}  // namespace

size_t Unacknowledged::firstEndingAfter(uint32_t number) const {
  const auto found =
      std::partition_point(sent_.begin() + static_cast<ptrdiff_t>(first_), sent_.end(),
                           [&](const Sent& sent) { return !before(number, sent.end); });
  return found - sent_.begin();
}

void Unacknowledged::add(uint32_t start, uint32_t end, const Moment& sent) {
  if (sent_.size() - first_ == kMostSegments) return;
  if (empty() || !before(end, sent_.back().end)) {
    if (sent_.capacity() == 0) sent_.reserve(8);
    // In parts, since copying one that was just put together would stall.
    Sent& added = sent_.emplace_back();
    added.start = start;
    added.end = end;
    added.moment.frame = sent.frame;
    added.moment.time_ns = sent.time_ns;
  } else {
    sent_.insert(sent_.begin() + static_cast<ptrdiff_t>(firstEndingAfter(end)), {start, end, sent});
  }
}

std::optional<Moment> Unacknowledged::acknowledge(uint32_t number) {
  std::optional<Moment> exact;
  for (; !empty() && !before(number, sent_[first_].end); ++first_) {
    if (!exact && sent_[first_].end == number) exact = sent_[first_].moment;
  }
  for (size_t i = first_; i < sent_.size() && before(sent_[i].start, number); ++i) {
    sent_[i].start = number;
  }
  if (2 * first_ >= sent_.size() && first_ != 0) {
    sent_.erase(sent_.begin(), sent_.begin() + static_cast<ptrdiff_t>(first_));
    first_ = 0;
  }
  return exact;
}

std::optional<Moment> Unacknowledged::firstFrom(uint32_t start) const {
  std::optional<Moment> first;
  const size_t from = firstEndingAfter(start);
  for (size_t i = from; i < std::min(sent_.size(), from + kMostOverlaps); ++i) {
    const Sent& sent = sent_[i];
    if (!before(sent.start, start) && (!first || sent.moment.frame < first->frame))
      first = sent.moment;
  }
  return first;
}

}  // namespace nightjar
