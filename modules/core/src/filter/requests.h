#pragma once

#include "filter/filter.h"
#include "nightjar/core.pb.h"

namespace nightjar {

inline std::unique_ptr<Filter> compileFilter(const core::Filter& filter, schema::Catalog& catalog) {
  Zone zone;
  for (const core::ZoneOffset& offset : filter.zone()) {
    zone.push_back({offset.since_s(), offset.offset_s()});
  }
  return compileFilter(filter.text(), zone, catalog);
}

}  // namespace nightjar
