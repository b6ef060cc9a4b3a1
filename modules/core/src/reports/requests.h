#pragma once

#include <memory>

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
};

}  // namespace nightjar
