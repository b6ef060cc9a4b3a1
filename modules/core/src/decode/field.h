#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "decode/protocol.h"

namespace nightjar {

enum class Kind : uint8_t {
  // Numbers.
  kInteger,
  kFlag,
  kEpoch,
  kDate,
  kDuration,
  // Bytes.
  kAddress,
  kHex,
  kString,
};

// How a field appears in the tree.
enum class Show : uint8_t {
  kLine,
  // Repeated in its layer's heading.
  kHeadline,
  // Its bytes belong to the next layer.
  kPayload,
  kHidden,
};

struct ValueName {
  uint32_t value;
  std::string_view name;
};

// Empty if the value has no name.
std::string_view nameOf(std::span<const ValueName> names, int64_t value);

struct Traits {
  uint8_t hex_digits = 0;
  std::span<const ValueName> names{};
  Show show = Show::kLine;
  // Depends on earlier packets of the connection.
  bool history = false;
  // Depends on every layer of the packet.
  bool whole_packet = false;
};

inline constexpr Traits kHeadline{.show = Show::kHeadline};
inline constexpr Traits kHidden{.show = Show::kHidden};
inline constexpr Traits kHex2{.hex_digits = 2};
inline constexpr Traits kHex4{.hex_digits = 4};

// Something a decoder can say. A Field is a constant next to its decoder, and lists itself.
struct Field {
  static constexpr size_t kMost = 2048;

  Field(const Protocol& protocol, std::string_view dotted_name, std::string_view short_label,
        Kind value_kind = Kind::kInteger, const Traits& options = {});
  Field(const Field&) = delete;

  // In the order of their ids.
  static const std::vector<const Field*>& all();
  static std::vector<const Field*> byName();
  // Throws a RequestError that suggests the nearest name.
  static const Field& named(std::string_view name);

  uint32_t id;
  std::string_view name;
  std::string_view label;
  Kind kind;
  Depth depth;
  Traits traits;
};

// The fields that a sink wants, and how much work they take.
class Selection {
 public:
  void add(const Field& field);

  bool has(const Field& field) const { return wanted_[field.id]; }
  Depth depth() const { return depth_; }
  bool needsHistory() const { return history_; }

 private:
  std::array<bool, Field::kMost> wanted_{};
  Depth depth_ = Depth::kRecord;
  bool history_ = false;
};

inline constexpr Selection kNoFields;

}  // namespace nightjar
