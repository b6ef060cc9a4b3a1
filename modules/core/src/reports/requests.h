#pragma once

#include <optional>

#include "reports/conversations.h"
#include "reports/follower.h"
#include "reports/protocol_tree.h"

namespace nightjar {

class Capture;

namespace core {
class ReportRequest;
class ReportReply;
}  // namespace core

// Answers proto/nightjar/reports.proto for one capture. Throws RequestError and InputError.
class ReportRequests {
 public:
  void answer(Capture& capture, const core::ReportRequest& request, core::ReportReply& reply);

 private:
  // Each is made when it is first asked for.
  std::optional<reports::Conversations> conversations_;
  std::optional<reports::ProtocolTree> protocols_;
  std::optional<reports::Follower> follower_;
};

}  // namespace nightjar
