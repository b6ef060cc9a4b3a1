#pragma once

#include <memory>

#include "output/output_sink.h"

namespace nightjar {

class Capture;

namespace core {
class Batch;
class Output;
}  // namespace core

// Answers the Output requests for one capture. Throws RequestError and InputError.
class OutputRequests {
 public:
  void answer(Capture& capture, const core::Output& request, core::Batch& batch);
  std::vector<std::string> takeWarnings();

 private:
  std::unique_ptr<OutputSink> sink_;
};

}  // namespace nightjar
