#pragma once

#include "decode/frame.h"
#include "decode/sink.h"

namespace nightjar {

class Connections;

// Drives the decoders through a frame, and is what they report to. It is reused for every frame.
class Packet {
 public:
  // While one lives, fields go under the field before them in the tree.
  class Nested {
   public:
    explicit Nested(Packet& packet) : packet_(packet) { ++packet_.level_; }
    Nested(const Nested&) = delete;
    ~Nested() { --packet_.level_; }

   private:
    Packet& packet_;
  };

  // While one lives, nothing that decoders report has any effect.
  class Muted {
   public:
    explicit Muted(Packet& packet) : packet_(packet), selection_(packet.selection_) {
      packet_.selection_ = &kNoFields;
    }
    Muted(const Muted&) = delete;
    ~Muted() { packet_.selection_ = selection_; }

   private:
    Packet& packet_;
    const Selection* selection_;
  };

  // With `connections` this is the streaming pass, which decides `frame.history`; without, that is
  // taken as given. `sink` may be null if nothing is selected.
  void decode(Frame& frame, Bytes data, const Selection& selection, Sink* sink,
              Connections* connections);

  bool wants(const Field& field) const { return selection_->has(field); }
  // Whether any field that is wanted depends on a layer this deep.
  bool wants(Depth depth) const { return selection_->depth() >= depth; }

  void add(const Field& field, Number number) {
    if (wants(field) && number.present()) sink_->number(field, number.value, number.range, level_);
  }
  void add(const Field& field, const Slice& slice) {
    if (wants(field) && !slice.bytes.empty()) sink_->bytes(field, slice.bytes, slice.range, level_);
  }
  void addNumber(const Field& field, int64_t value, Range range = {}) {
    if (wants(field)) sink_->number(field, value, range, level_);
  }
  void addText(const Field& field, std::string_view text, Range range = {}) {
    if (wants(field)) sink_->bytes(field, asBytes(text), range, level_);
  }

  // The Info column, emptied for this layer to fill. Null if it is not wanted from this layer.
  Text* summary();

  // The protocol for an ethertype or an IP protocol number, or else kData.
  const Protocol* byEthertype(Number type);
  const Protocol* byIpProtocol(Number number);

  // The addresses of the innermost layer so far.
  void setAddresses(Bytes source, Bytes destination);
  Bytes source() const { return source_; }
  Bytes destination() const { return destination_; }

  // What follows is the start of another packet, as quoted in an ICMP error.
  void startQuote() { quoted_ = true; }
  bool quoted() const { return quoted_; }

  // Flags the current layer as malformed while decoding goes on.
  void flagMalformed();

  // Lets the first fragment of a datagram count toward its connection, without any fields.
  void trackFragment(Number ip_protocol, Cursor payload);

  // Null unless this is the streaming pass.
  Connections* connections() { return connections_; }
  History& history() { return frame_->history; }

 private:
  void addRecordFields();
  void decodeLayers(Bytes data, Depth depth);
  void enter(const Protocol& protocol, uint32_t offset);
  void addWholePacketFields();

  Frame* frame_ = nullptr;
  const Selection* selection_ = &kNoFields;
  Sink* sink_ = nullptr;
  Connections* connections_ = nullptr;
  uint32_t level_ = 1;
  bool quoted_ = false;
  bool cut_short_ = false;
  Bytes source_;
  Bytes destination_;
  // For the columns, which describe the packet and not what it quotes.
  Bytes shown_source_;
  Bytes shown_destination_;
  std::string_view shown_protocol_;
  std::string_view malformed_in_;
  Text protocols_;
  Text info_;
  Text scratch_;
};

}  // namespace nightjar
