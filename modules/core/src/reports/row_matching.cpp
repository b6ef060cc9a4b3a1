#include "reports/row_matching.h"

#include <algorithm>

namespace nightjar::reports {

FirstMatch::FirstMatch(std::vector<std::unique_ptr<Filter>> filters)
    : filters_(std::move(filters)) {
  for (const auto& filter : filters_) {
    if (filter) select(filter->selection());
  }
}

void FirstMatch::number(const Field& field, int64_t value, Range range, uint32_t level) {
  for (const auto& filter : filters_) {
    if (filter && filter->selection().has(field)) filter->number(field, value, range, level);
  }
}

void FirstMatch::bytes(const Field& field, Bytes value, Range range, uint32_t level) {
  for (const auto& filter : filters_) {
    if (filter && filter->selection().has(field)) filter->bytes(field, value, range, level);
  }
}

void FirstMatch::endRow(const Frame& /*frame*/, Bytes /*data*/) {
  verdict_ = 0;
  // Each is asked, since that also makes it forget the row.
  for (auto place = static_cast<uint32_t>(filters_.size()); place > 0; --place) {
    Filter* filter = filters_[place - 1].get();
    if (filter == nullptr || filter->matches()) verdict_ = place;
  }
}

bool FirstMatch::overflowed() const {
  return std::ranges::any_of(filters_,
                             [](const auto& filter) { return filter && filter->overflowed(); });
}

}  // namespace nightjar::reports
