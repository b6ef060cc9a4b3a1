#include "schema/stream_reader.h"

#include "schema/boundary_search.h"
#include "streams/stream_parts.h"

namespace nightjar::schema {
namespace {

using Start = BoundarySearch::Start;

// A message's note is the place of its prefix in the binding, or this for bytes that were skipped.
constexpr uint8_t kSkipped = UINT8_MAX;
// After each search in vain, twice as many segments are passed over, up to so many.
constexpr uint32_t kLongestPause = 256;
// Enough of a message to tell whether it starts as one.
constexpr size_t kTellingBytes = 16;

// Cuts one direction into messages.
class Direction {
 public:
  void follow(const Binding* binding, bool from_start) {
    binding_ = binding;
    start_ = from_start ? Start::kCertain : Start::kLikely;
    if (binding != nullptr && from_start && binding->prefixes.size() == 1)
      adopt(binding->prefixes[0]);
  }

  Cut cut(Bytes ahead, const Direction& reverse) {
    if (binding_ == nullptr) return Cut::foreign();
    if (!in_step_) adoptIfEmpty(ahead, reverse);
    if (!in_step_) {
      if (const std::optional<Cut> skip = search(ahead)) return *skip;
    }
    const bool judged = tellVarintFromByte(ahead);
    note_ = static_cast<uint8_t>(prefix_ - binding_->prefixes.data());
    if (!judged) return Cut::awaiting();
    if (ahead.size() < needed_) return Cut::awaiting();
    const Extent extent = measure(ahead);
    const bool plausible = extent.length <= kLongestMessage && measured_ <= kMostRemeasuredBytes;
    if (extent.verdict == Extent::kMore && plausible) {
      needed_ = extent.length;
      if (!progress_) measured_ += ahead.size();
      return Cut::awaiting();
    }
    needed_ = measured_ = 0;
    if (extent.verdict == Extent::kUntilClose) return Cut::untilClose();
    if (extent.verdict == Extent::kKnown && plausible && extent.length != 0)
      return Cut::end(extent.length);
    // Decoding these bytes will say what is wrong with them.
    lose();
    const auto next =
        BoundarySearch(*binding_->layer.definition, {prefix_, 1}, Start::kUnknown).look(ahead);
    in_step_ = next && next->offset != 0;
    if (!in_step_) prefix_ = nullptr;
    return Cut::end(in_step_ ? next->offset : ahead.size());
  }

  void lose() {
    in_step_ = false;
    start_ = Start::kUnknown;
    search_.reset();
    progress_.reset();
    needed_ = measured_ = 0;
  }

  uint8_t note() const { return note_; }

 private:
  void adopt(const Prefix& prefix) {
    prefix_ = &prefix;
    in_step_ = true;
    pause_ = 0;
    search_.reset();
  }

  bool guesses() const { return binding_ != nullptr && binding_->prefixes.size() > 1; }

  // Empty messages convince no search, so they go by what is known of the prefix already.
  void adoptIfEmpty(Bytes ahead, const Direction& reverse) {
    const Prefix* prefix = !guesses() ? binding_->prefixes.data() : prefix_;
    if (prefix == nullptr && reverse.guesses()) prefix = reverse.prefix_;
    if (prefix == nullptr || prefix->width == 0) return;
    const Prefix::Read read = prefix->read(ahead);
    if (read.verdict == Extent::kKnown && read.length == 0 &&
        (read.size == ahead.size() ||
         (start_ == Start::kCertain && std::ranges::none_of(ahead, std::identity())))) {
      adopt(*prefix);
    }
  }

  // The two write short lengths alike, so the first long message decides. False until it can.
  bool tellVarintFromByte(Bytes ahead) {
    if (prefix_->width != Prefix::kVarint || ahead[0] < 0x80 || surely_varint_ || !guesses())
      return true;
    if (ahead.size() < kTellingBytes) return false;
    const auto fits = [&](const Prefix& prefix) {
      const Prefix::Read read = prefix.read(ahead);
      if (read.verdict != Extent::kKnown || read.length < 0x80) return false;
      const Bytes body =
          ahead.subspan(read.size, std::min<uint64_t>(read.length, ahead.size() - read.size));
      const Extent extent = binding_->layer.definition->measure(body);
      return extent.verdict != Extent::kWrong && extent.length <= read.length;
    };
    const Prefix& byte = *std::ranges::find(binding_->prefixes, 1, &Prefix::width);
    surely_varint_ = fits(*prefix_);
    if (!surely_varint_ && fits(byte)) prefix_ = &byte;
    return true;
  }

  Extent measure(Bytes ahead) {
    if (prefix_->width == 0) return binding_->layer.definition->resume(ahead, progress_);
    const Prefix::Read read = prefix_->read(ahead);
    return {read.verdict, read.size + read.length};
  }

  // Absent if a message starts right ahead.
  std::optional<Cut> search(Bytes ahead) {
    note_ = kSkipped;
    if (paused_for_ != 0) {
      --paused_for_;
      return Cut::foreign();
    }
    if (!search_) {
      search_ = std::make_unique<BoundarySearch>(
          *binding_->layer.definition,
          prefix_ != nullptr ? std::span(prefix_, 1) : binding_->prefixes, start_);
    }
    if (const auto found = search_->look(ahead)) {
      adopt(*found->prefix);
      return found->offset == 0 ? std::nullopt : std::optional(Cut::end(found->offset));
    }
    if (!search_->hopeless()) return Cut::awaiting();
    if (start_ == Start::kCertain) {
      note_ = 0;
      lose();
      return Cut::end(ahead.size());
    }
    prefix_ = nullptr;
    paused_for_ = pause_;
    pause_ = std::min(2 * pause_ + 1, kLongestPause);
    return Cut::foreign();
  }

  const Binding* binding_ = nullptr;
  // Null until it is known, and again once it leads nowhere.
  const Prefix* prefix_ = nullptr;
  bool surely_varint_ = false;
  bool in_step_ = false;
  Start start_ = Start::kUnknown;
  uint8_t note_ = kSkipped;
  uint32_t pause_ = 0;
  uint32_t paused_for_ = 0;
  // Of the message under way.
  uint64_t needed_ = 0;
  uint64_t measured_ = 0;
  std::unique_ptr<Progress> progress_;
  std::unique_ptr<BoundarySearch> search_;
};

class Reader final : public StreamReader {
 public:
  Reader(const Binding* client, const Binding* server, bool from_start) {
    directions_[Side::kClient].follow(client, from_start);
    directions_[Side::kServer].follow(server, from_start);
  }

  Cut cut(Side side, Bytes ahead) override {
    return directions_[side].cut(ahead, directions_[otherThan(side)]);
  }

  void read(Message& message) override {
    message.notes().put(directions_[message.side].note());
    message.takeTurn();
  }

  void lose(Side side) override { directions_[side].lose(); }

 private:
  PerSide<Direction> directions_;
};

}  // namespace

std::unique_ptr<StreamReader> openReader(const DecodeOptions& options, uint32_t client_port,
                                         uint32_t server_port, bool from_start) {
  const Binding* client = options.definedOnTcp(client_port, server_port);
  const Binding* server = options.definedOnTcp(server_port, client_port);
  if (client == nullptr && server == nullptr) return nullptr;
  return std::make_unique<Reader>(client, server, from_start);
}

void decodeFromStream(Packet& packet, Cursor& message, MessageContext& context) {
  const auto note = context.notes.get<uint8_t>();
  if (note == kSkipped) {
    packet.enter(kData, message);
    kData.decode(packet, message);
    return packet.addReply(context.reply);
  }
  const Binding& binding =
      *packet.options().definedOnTcp(packet.source().port, packet.destination().port);
  packet.enter(*binding.layer.protocol, message);
  if (wanted(packet, binding.layer)) {
    decodeMessage(packet, binding.layer, binding.prefixes[note], message, packet.summary());
  }
  packet.addReply(context.reply);
}

}  // namespace nightjar::schema
