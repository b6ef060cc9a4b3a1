#include "reports/requests.h"

#include "errors.h"

namespace nightjar {

void ReportRequests::answer(Capture&, const core::ReportRequest&, core::ReportReply&) {
  throw RequestError("The core does not know this kind of request; rebuild Nightjar.");
}

}  // namespace nightjar
