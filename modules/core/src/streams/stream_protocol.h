// What a protocol on TCP implements. ssh.cpp is a short example, and http.cpp a full one.
//
// In capture order, a StreamReader cuts each direction of its connection into messages and notes
// what a message cannot say alone. In any order, `decode` then gives the fields of one message from
// its bytes and those notes.
#pragma once

#include <memory>

#include "decode/packet.h"
#include "history/budget.h"

namespace nightjar {

class Turns;

enum class Side : uint8_t { kClient, kServer };

constexpr Side otherThan(Side side) {
  return side == Side::kClient ? Side::kServer : Side::kClient;
}

// Who could have sent some bytes as the start of a message.
enum class Sender : uint8_t { kNobody, kClient, kServer, kEither };

// A reader's verdict on the bytes ahead. A length may reach far past them.
struct Cut {
  enum Verdict : uint8_t { kUndecided, kPart, kEnd, kUntilClose, kForeign };

  // Ask again with more bytes. After 256 KiB without a verdict they count as foreign.
  static Cut undecided() { return {kUndecided, 0}; }
  // The same for a reader that bounds the cost of being asked again; it gets up to 16 MiB.
  static Cut awaiting() { return {kUndecided, 1}; }
  // So many bytes, at least one, belong to the message, and more follow.
  static Cut part(uint64_t length) { return {kPart, length}; }
  // So many bytes end the message.
  static Cut end(uint64_t length) { return {kEnd, length}; }
  // The message lasts until its sender closes the connection.
  static Cut untilClose() { return {kUntilClose, 0}; }
  // This is not the protocol, or not a place where a message or its next part starts.
  static Cut foreign() { return {kForeign, 0}; }

  Verdict verdict;
  uint64_t length;
};

// A message as a reader sees it, once, when its last byte has arrived or the capture has missed
// some.
class Message {
 public:
  Side side = Side::kClient;
  // Its start, if some was not captured or it is longer than what is kept.
  Bytes bytes;
  uint64_t length = 0;
  // When its first byte came, and its last.
  Moment first;
  Moment last;
  // Where `bytes` can be found again.
  std::span<const Piece> pieces;

  Message(Turns& turns, History& history, Budget& budget)
      : turns_(turns), history_(history), budget_(budget) {}

  bool whole() const { return bytes.size() == length; }
  Cursor cursor() const { return {bytes, length}; }
  // For `decode`, which reads them in the same order.
  Notes& notes() { return history_.reader_notes; }
  // For what several messages carry between them. `decode` finds it in the history by its number.
  uint32_t keep(Assembly&& assembly) { return history_.keep(std::move(assembly)); }
  Budget& budget() { return budget_; }

  // Gives the message the reply fields that all protocols share. `request` is when that one ended;
  // protocols/application/requests.h keeps such moments.
  void replyTo(const Moment& request) { reply_ = Reply::between(request, first, last); }
  // Where only taking turns shows: the client's latest message is a request, and the server's next
  // its reply.
  void takeTurn();

  // After this message both directions speak the protocol of that name; if it is empty, whichever
  // they are recognised as.
  void switchTo(std::string_view protocol) { successor_ = protocol; }

  const Reply& answered() const { return reply_; }
  const std::optional<std::string_view>& successor() const { return successor_; }

 private:
  Turns& turns_;
  History& history_;
  Budget& budget_;
  Reply reply_;
  std::optional<std::string_view> successor_;
};

// Follows one connection. It must bound whatever it keeps.
class StreamReader {
 public:
  virtual ~StreamReader() = default;

  // `ahead` is not empty, and starts where the last cut on that side ended. At the start of a
  // capture and after a loss that is merely the start of a segment, so check that it is plausible.
  virtual Cut cut(Side side, Bytes ahead) = 0;
  virtual void read(Message& message) = 0;
  // Bytes of that side were lost or foreign, so the next cut is the first of a message.
  virtual void lose(Side /*side*/) {}
  // Precedes a loss of the server's bytes, which answered no request from this frame on.
  virtual void loseRepliesBefore(uint64_t /*frame*/) {}
  // If so, it outlives the connection, since a reply may cross a reset.
  virtual bool awaitsReply() const { return false; }
  // About how many bytes it keeps that a new reader would not. It is asked at every segment.
  virtual size_t memory() const { return 0; }
};

// What `decode` gets besides a message's bytes.
struct MessageContext {
  Side side = Side::kClient;
  Reply reply;
  NoteReader notes;
};

// A constant of this type, below its Protocol, lists itself.
struct StreamProtocol {
  struct Parts {
    // Whether the bytes start a message. It finds the protocol on other ports, so it is strict.
    Sender (*recognises)(Bytes start);
    std::unique_ptr<StreamReader> (*open)();
    // The layer is already entered. If no field of interest is wanted, it may return at once.
    void (*decode)(Packet&, Cursor& message, MessageContext&);
  };

  StreamProtocol(const Protocol& layer, std::initializer_list<uint16_t> server_ports,
                 const Parts& implementation);
  StreamProtocol(const StreamProtocol&) = delete;

  // In the order of their ids.
  static const std::vector<const StreamProtocol*>& all();
  // Null if there is none.
  static const StreamProtocol* named(std::string_view name);
  static const StreamProtocol* onPort(uint32_t port);

  uint8_t id;
  const Protocol& protocol;
  Parts parts;
};

// For Parts::open.
template <typename Reader>
std::unique_ptr<StreamReader> openReader() {
  return std::make_unique<Reader>();
}

}  // namespace nightjar
