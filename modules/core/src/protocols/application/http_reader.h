#pragma once

#include "protocols/application/requests.h"

namespace nightjar::http {

// Finds where HTTP/1 messages end (RFC 9112, section 6.3). A response's notes are the URI it is
// for.
class Reader final : public StreamReader {
 public:
  static Sender recognises(Bytes start);

  Cut cut(Side side, Bytes ahead) override;
  void read(Message& message) override;
  void lose(Side side) override;
  void loseRepliesBefore(uint64_t frame) override;
  bool awaitsReply() const override { return !unanswered_.empty(); }
  size_t memory() const override {
    return unanswered_.memory() + unanswered_.room() * longest_uri_;
  }

 private:
  enum class Expecting : uint8_t { kHead, kChunk, kTrailer };
  enum class Method : uint8_t { kOther, kHead, kConnect };

  struct Request {
    Method method = Method::kOther;
    std::string uri;
    // Absent until it is whole, and once its response may have been lost.
    std::optional<Moment> asked;
  };

  Cut cutHead(Side side, std::string_view text);
  Cut cutChunk(Side side, std::string_view text);
  void remember(std::string_view line, std::string_view host);
  void readRequest(const Message& request, std::string_view text);
  void pair(Message& response);
  bool hasBody(uint32_t status);
  Method askedWith();
  Expecting& expecting(Side side) { return expecting_[static_cast<size_t>(side)]; }

  std::array<Expecting, 2> expecting_{};
  // From the moment their heads are complete, since a server may answer before the body has come.
  Backlog<Request> unanswered_;
  size_t longest_uri_ = 0;
  // Of the request under way.
  bool head_was_whole_ = false;
  // After a loss, the latest request may or may not have had its response.
  bool in_doubt_ = false;
  // What the latest response's Upgrade header names.
  std::string_view upgrade_;
};

}  // namespace nightjar::http
