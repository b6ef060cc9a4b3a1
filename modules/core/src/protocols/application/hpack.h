// HTTP/2's header compression (RFC 7541), through libnghttp2.
#pragma once

#include <memory>
#include <optional>

#include "bytes.h"

struct nghttp2_hd_inflater;

namespace nightjar {

// Follows the header blocks of one direction.
class HeaderInflater {
 public:
  // A header, or just a name, that was defined before the capture began or in lost bytes is empty.
  struct Header {
    std::string_view name;
    std::string_view value;
  };

  // Says that no block came before, which saves filling the table with unknowns.
  void startAfresh() { missed_blocks_ = false; }
  // After a loss or a fault, nothing is read until the next block starts.
  void startBlock() { in_block_ = true; }
  void lose();

  // Consumes `fragment` up to the end of the next header, which is valid until the next call.
  // Absent once the fragment is used up, or if it is at fault.
  std::optional<Header> next(Bytes& fragment, bool ends_block);

  size_t memory() const;

 private:
  struct Deleter {
    void operator()(nghttp2_hd_inflater* inflater) const;
  };

  void open();

  std::unique_ptr<nghttp2_hd_inflater, Deleter> inflater_;
  bool missed_blocks_ = true;
  bool in_block_ = false;
};

}  // namespace nightjar
