#include "schema/reporter.h"

#include <charconv>

#include "schema/catalog.h"
#include "streams/stream_parts.h"

namespace nightjar::schema {
namespace {

constexpr size_t kLongestSummary = 100;
constexpr size_t kLongestSummarisedValue = 40;
// A tree shows no more, and each costs a name.
constexpr size_t kMostDescribed = 100'000;

void spell(const Member& member, int64_t value, Text& text) {
  if (const std::string_view name = nameOf(member.names, value); !name.empty()) {
    text << name;
  } else if (member.type == Type::kReal) {
    text.real(std::bit_cast<double>(value));
  } else if (member.type == Type::kUnsigned64) {
    text.natural(value);
  } else if (member.type == Type::kFlag) {
    text << (value != 0 ? "true" : "false");
  } else {
    text << value;
  }
}

void spell(const Member& member, Bytes value, Text& text) {
  const bool hex = member.type == Type::kBytes;
  const Bytes start = value.first(std::min(value.size(), kLongestSummarisedValue / (hex ? 4 : 1)));
  (hex ? text.hexBytes(start) : appendExcerpt(text, start))
      << (start.size() < value.size() ? "…" : "");
}

}  // namespace

Reporter::Group::Group(Reporter& out, const Member& member, Range range, Bytes title)
    : out_(out), outer_(out.path_), nested_(out.enter(member, range, title)) {}

Reporter::Group::~Group() {
  out_.path_ = outer_;
  if (out_.describing_) out_.described_.pop_back();
}

Reporter::Reporter(Packet& packet, const Path& root, uint32_t start, bool cut, Text* summary)
    : packet_(packet),
      path_(&root),
      start_(start),
      cut_(cut),
      describing_(packet.wantsTree()),
      searching_(packet.options().catalog().hasAnywhere()),
      summary_(summary),
      summary_start_(summary != nullptr ? summary->size() : 0) {}

double Reporter::widened(float value) {
  std::array<char, 32> text{};
  double wide = value;
  std::from_chars(text.begin(), std::to_chars(text.begin(), text.end(), value).ptr, wide);
  return wide;
}

bool Reporter::shows(const Member& member) const {
  const Path* path = path_ != nullptr ? path_->find(member) : nullptr;
  return describing_ || (path != nullptr && selected(*path));
}

void Reporter::summariseAs(Bytes text) { appendExcerpt(*std::exchange(summary_, nullptr), text); }

bool Reporter::stillDescribing() {
  describing_ = describing_ && ++described_count_ <= kMostDescribed;
  return describing_;
}

// A tree shows every field, so it makes them in passing and keeps none.
const Path* Reporter::pathOf(const Member& member, std::optional<Path>& passing) {
  if (stillDescribing()) return &passing.emplace(*path_, member.id, 0);
  return path_ != nullptr ? path_->find(member) : nullptr;
}

Packet& Reporter::enter(const Member& member, Range range, Bytes title) {
  if (stillDescribing()) {
    path_ = described_.emplace_back(std::make_unique<Path>(*path_, member.id, 0)).get();
  } else if (path_ != nullptr) {
    path_ = path_->find(member);
  }
  if (path_ != nullptr && selected(*path_)) {
    packet_.report(path_->field(), title, placed(range).offset, range.length);
  }
  reportAnywhere(member, title, range);
  return packet_;
}

void Reporter::report(const Member& member, int64_t value, Range range) {
  if (range.length != 0) summarise(member, value);
  reportAnywhere(member, value, range);
  std::optional<Path> passing;
  const Path* path = pathOf(member, passing);
  if (path == nullptr || !selected(*path)) return;
  const Field& field = path->field();
  if (field.kind == Kind::kString) {
    Text text;
    spell(member, value, text);
    return packet_.report(field, asBytes(text.view()), placed(range).offset, range.length);
  }
  if (field.kind == Kind::kReal && member.type != Type::kReal) {
    value = std::bit_cast<int64_t>(static_cast<double>(value));
  }
  packet_.report(field, value, placed(range).offset, range.length);
}

void Reporter::report(const Member& member, Bytes value, Range range) {
  if (range.length != 0) summarise(member, value);
  reportAnywhere(member, value, range);
  std::optional<Path> passing;
  const Path* path = pathOf(member, passing);
  if (path == nullptr || !selected(*path)) return;
  Text hex;
  if (member.type == Type::kBytes && path->field().kind != Kind::kHex) {
    value = asBytes(hex.hexBytes(value).view());
  }
  packet_.report(path->field(), value, placed(range).offset, range.length);
}

template <typename Value>
void Reporter::reportAnywhere(const Member& member, Value value, Range range) {
  const Field* field = searching_ ? packet_.options().catalog().anywhere(member) : nullptr;
  if (field != nullptr && packet_.wants(*field)) {
    packet_.report(*field, value, placed(range).offset, range.length);
  }
}

template <typename Value>
void Reporter::summarise(const Member& member, Value value) {
  if (summary_ == nullptr) return;
  if (summary_->size() - summary_start_ >= kLongestSummary) {
    *std::exchange(summary_, nullptr) << " …";
    return;
  }
  spell(member, value,
        *summary_ << (summary_->size() == summary_start_ ? "" : " ") << member.id << "=");
}

template void Reporter::summarise(const Member&, int64_t);
template void Reporter::summarise(const Member&, Bytes);

}  // namespace nightjar::schema
