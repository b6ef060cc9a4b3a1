#pragma once

#include <list>

#include "streams/stream_protocol.h"

namespace nightjar::http {

// Finds where HTTP/1 messages end (RFC 9112, section 6.3). A response's notes are the URI it is
// for.
class Reader final : public StreamReader {
 public:
  static Sender recognises(Bytes start);

  Cut cut(Side side, Bytes ahead) override;
  void read(Message& message) override;
  void lose(Side side) override;

 private:
  enum class Expecting : uint8_t { kHead, kChunk, kTrailer };
  enum class Method : uint8_t { kOther, kHead, kConnect };

  struct Request {
    Method method = Method::kOther;
    std::string uri;
  };

  Cut cutHead(Side side, std::string_view text);
  Cut cutChunk(Side side, std::string_view text);
  void remember(std::string_view line, std::string_view host);
  bool hasBody(uint32_t status) const;
  Method askedWith() const {
    return unanswered_.empty() || dropped_ != 0 ? Method::kOther : unanswered_.front().method;
  }
  Expecting& expecting(Side side) { return expecting_[static_cast<size_t>(side)]; }

  std::array<Expecting, 2> expecting_{};
  // From the moment their heads are complete, since a server may answer before the body has come.
  std::list<Request> unanswered_;
  // Those before them that there was no room for.
  uint64_t dropped_ = 0;
  // After a loss, the latest request may or may not have had its response.
  bool in_doubt_ = false;
  uint64_t stray_response_frame_ = 0;
  // What the latest response's Upgrade header names.
  std::string_view upgrade_;
};

}  // namespace nightjar::http
