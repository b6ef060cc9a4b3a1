#include "search/requests.h"

#include "errors.h"

namespace nightjar {

void SearchRequests::answer(const core::SearchRequest&, core::SearchReply&) {
  throw RequestError("The core does not know this kind of request; rebuild Nightjar.");
}

}  // namespace nightjar
