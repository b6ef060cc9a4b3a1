// Wireshark's display-filter language.
#pragma once

#include <memory>

#include "decode/sink.h"
#include "filter/dates.h"
#include "filter/error.h"
#include "schema/catalog.h"

namespace nightjar {

class Filter : public Matcher {
 public:
  // Whether the packet that `matches` judged last had more values than could be compared.
  bool overflowed() const { return overflowed_; }

 protected:
  bool overflowed_ = false;
};

// Null if the text is blank. `zone` is for dates that name none. Throws FilterError.
// A Filter holds the fields of one packet, so each thread needs its own.
std::unique_ptr<Filter> compileFilter(std::string_view text, const Zone& zone = {},
                                      schema::Catalog& catalog = schema::Catalog::builtIn());

}  // namespace nightjar
