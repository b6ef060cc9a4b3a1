#include "filter/operands.h"

#include <cmath>

#include "decode/protocol.h"
#include "decode/text.h"

namespace nightjar::filter {
namespace {

using Maybe = std::optional<Value>;

// Arithmetic on repeated fields pairs every value with every other.
constexpr size_t kMostResults = 10'000;

// An operand whose `compute` fills a list that is kept between packets.
template <typename Compute>
OperandPtr computed(const Type& type, Compute compute) {
  class Computed final : public Operand {
   public:
    Computed(const Type& result, Compute&& action) : Operand(result), compute_(std::move(action)) {}

    Values values() override {
      results_.clear();
      compute_(results_);
      return results_;
    }

   private:
    Compute compute_;
    std::vector<Value> results_;
  };
  return std::make_unique<Computed>(type, std::move(compute));
}

template <typename Map>
OperandPtr mapped(const Type& type, OperandPtr operand, Map map) {
  return computed(type, [from = std::move(operand), map](std::vector<Value>& results) mutable {
    for (const Value& value : from->values()) {
      if (const Maybe result = map(value)) results.push_back(*result);
    }
  });
}

template <typename Combine>
OperandPtr combined(const Type& type, OperandPtr left, OperandPtr right, Combine combine) {
  return computed(
      type, [a = std::move(left), b = std::move(right), combine](std::vector<Value>& results) {
        const Values seconds = b->values();
        for (const Value& first : a->values()) {
          for (const Value& second : seconds) {
            if (results.size() == kMostResults) return;
            if (const Maybe result = combine(first, second)) results.push_back(*result);
          }
        }
      });
}

class Constant final : public Operand {
 public:
  Constant(const Type& result, Literal&& literal) : Operand(result), literal_(std::move(literal)) {}
  Values values() override { return {&value_, 1}; }

 private:
  const Literal literal_;
  const Value value_ = literal_.first();
};

class Stored final : public Operand {
 public:
  Stored(const Type& result, const Slot& slot) : Operand(result), slot_(slot) {}
  Values values() override { return slot_.values; }

 private:
  const Slot& slot_;
};

Type typeOf(const Field& field) {
  if (field.kind <= Kind::kUnsigned) return {Sort::kInteger, &field};
  if (field.kind == Kind::kReal) return {Sort::kReal, &field};
  if (isNumber(field.kind)) return {Sort::kFraction, &field};
  if (isAddress(field.kind)) return {Sort::kAddress, &field};
  return {field.kind == Kind::kString ? Sort::kText : Sort::kBytes, &field};
}

Maybe fittingReal(double number) { return std::isnan(number) ? Maybe() : Value::ofReal(number); }

OperandPtr scaled(OperandPtr number, int64_t factor) {
  const Type type{Sort::kFraction, number->type.field};
  return mapped(type, std::move(number),
                [factor](const Value& value) { return Maybe(Value{value.number * factor}); });
}

// Decimal fields come in millionths, and a NaN compares with nothing.
OperandPtr inCommonUnits(OperandPtr field) {
  if (const Type type = field->type; type.sort == Sort::kReal) {
    return mapped(type, std::move(field),
                  [](const Value& value) { return fittingReal(value.real()); });
  }
  return field->type.is(Kind::kDecimal) ? scaled(std::move(field), kWhole / 1'000'000)
                                        : std::move(field);
}

// `unit` stands for 1.
template <typename Number>
std::optional<Number> calculate(Symbol sign, Number a, Number b, Number unit) {
  if (sign == Symbol::kPlus) return a + b;
  if (sign == Symbol::kMinus) return a - b;
  constexpr bool kReal = std::is_floating_point_v<Number>;
  if (sign == Symbol::kTimes) {
    if constexpr (!kReal) {
      if (Number product = 0; __builtin_mul_overflow(a, b, &product)) return std::nullopt;
    }
    return a * b / unit;
  }
  if constexpr (!kReal) {
    if (sign == Symbol::kBitAnd) return a & b;
  }
  if (b == 0) return std::nullopt;
  if (sign == Symbol::kDivide) return a * unit / b;
  if constexpr (kReal) {
    return std::fmod(a, b);
  } else {
    return a % b;
  }
}

// None if the range does not fit.
std::optional<Bytes> partOf(Bytes whole, const IndexRange& range) {
  const auto [begin, end] = range.within(std::ssize(whole));
  if (begin < 0 || begin >= end || end > std::ssize(whole)) return std::nullopt;
  return whole.subspan(begin, end - begin);
}

}  // namespace

OperandPtr constant(const Type& type, Literal literal) {
  return std::make_unique<Constant>(type, std::move(literal));
}

OperandPtr valuesOf(const Field& field, Store& store) {
  Slot& slot = store.slotFor(field);
  slot.keeps_values = true;
  return inCommonUnits(std::make_unique<Stored>(typeOf(field), slot));
}

OperandPtr valuesInLayers(const Field& field, std::vector<IndexRange> layers, Store& store) {
  Slot& slot = store.slotFor(field);
  slot.keeps_values = true;
  slot.protocol = &store.slotFor(field.protocol.field);
  return inCommonUnits(
      computed(typeOf(field), [&slot, ranges = std::move(layers)](std::vector<Value>& results) {
        for (size_t i = 0; i < slot.values.size(); ++i) {
          const bool chosen = std::ranges::any_of(ranges, [&](const IndexRange& range) {
            const auto [begin, end] = range.within(int64_t{slot.layers.back()} + 1);
            return slot.layers[i] >= begin && slot.layers[i] < end;
          });
          if (chosen) results.push_back(slot.values[i]);
        }
      }));
}

OperandPtr withoutPayload(OperandPtr operand) {
  struct Header {
    std::string_view protocol;
    size_t size;
  };
  static constexpr auto kHeaders =
      std::to_array<Header>({{"eth", 14}, {"vlan", 4}, {"ip", 0}, {"ipv6", 40}, {"udp", 8}});
  const Type type = operand->type;
  if (!type.is(Kind::kProtocol)) return operand;
  const auto* header = std::ranges::find(kHeaders, type.field->name, &Header::protocol);
  if (header == kHeaders.end()) return operand;
  return mapped(type, std::move(operand), [fixed = header->size](const Value& value) {
    // IPv4 states its own.
    const size_t size =
        fixed != 0 || value.bytes.empty() ? fixed : (value.bytes[0] & 0x0fU) * size_t{4};
    return Maybe(Value{.bytes = value.bytes.first(std::min(size, value.bytes.size()))});
  });
}

OperandPtr countOf(OperandPtr operand) {
  return computed({Sort::kInteger}, [counted = std::move(operand)](std::vector<Value>& results) {
    if (const int64_t count = std::ssize(counted->values()); count > 0) results.push_back({count});
  });
}

OperandPtr slice(OperandPtr operand, std::vector<IndexRange> ranges, Store& store) {
  if (ranges.size() == 1) {
    return mapped({Sort::kBytes}, std::move(operand), [range = ranges[0]](const Value& value) {
      const std::optional<Bytes> part = partOf(value.bytes, range);
      return part ? Maybe(Value{.bytes = *part}) : Maybe();
    });
  }
  return mapped(
      {Sort::kBytes}, std::move(operand),
      [parts = std::move(ranges), &store, joined = std::string()](const Value& value) mutable {
        joined.clear();
        for (const IndexRange& range : parts) {
          const std::optional<Bytes> part = partOf(value.bytes, range);
          if (!part) return Maybe();
          joined += asText(*part);
        }
        return Maybe(Value{.bytes = store.copy(asBytes(joined))});
      });
}

OperandPtr widened(OperandPtr operand, const Type& type) {
  const Type from = operand->type;
  if (!type.isNumber() || from.sort >= type.sort) return operand;
  if (type.sort == Sort::kFraction) return scaled(std::move(operand), kWhole);
  return mapped({Sort::kReal}, std::move(operand), [from](const Value& value) {
    return fittingReal(static_cast<double>(value.number) /
                       (from.sort == Sort::kFraction ? kWhole : 1.0));
  });
}

OperandPtr negative(OperandPtr number) {
  const Type from = number->type;
  return mapped({from.sort}, std::move(number), [from](const Value& value) {
    return from.sort == Sort::kReal ? fittingReal(-value.real()) : Value{-value.number};
  });
}

OperandPtr absolute(OperandPtr number) {
  const Type type = number->type;
  return mapped(type, std::move(number), [type](const Value& value) {
    if (type.sort == Sort::kReal) return fittingReal(std::abs(value.real()));
    return Maybe(Value{value.number < 0 ? -value.number : value.number});
  });
}

OperandPtr arithmetic(Symbol sign, OperandPtr left, OperandPtr right) {
  const Type first = left->type;
  // A date moved by some seconds is still a date.
  const bool alike = first.is(Kind::kDate) || first.is(Kind::kEpoch);
  const Type type{first.sort, alike ? first.field : nullptr};
  return combined(type, std::move(left), std::move(right), [=](const Value& a, const Value& b) {
    if (type.sort == Sort::kReal) {
      const std::optional<double> real = calculate(sign, a.real(), b.real(), 1.0);
      return real ? fittingReal(*real) : Maybe();
    }
    const std::optional<Wide> whole =
        calculate<Wide>(sign, a.number, b.number, type.sort == Sort::kFraction ? kWhole : 1);
    return whole && type.holds(*whole) ? Maybe(Value{*whole}) : Maybe();
  });
}

OperandPtr maskedBytes(OperandPtr left, OperandPtr right, Store& store) {
  const Type type = left->type;
  return combined(
      type, std::move(left), std::move(right), [&store](const Value& a, const Value& b) {
        const std::span<uint8_t> result = store.allocate(std::min(a.bytes.size(), b.bytes.size()));
        for (size_t i = 0; i < result.size(); ++i) result[i] = a.bytes[i] & b.bytes[i];
        return Maybe(Value{.bytes = result});
      });
}

OperandPtr extreme(bool greatest, std::vector<OperandPtr> operands) {
  const Type type = operands[0]->type;
  return withOrderOf(type, [&]<typename Order>(Order) {
    return computed(type, [greatest, all = std::move(operands)](std::vector<Value>& best) {
      for (const OperandPtr& operand : all) {
        for (const Value& value : operand->values()) {
          if (best.empty() || (Order::order(value, best[0]) > 0) == greatest) best.assign(1, value);
        }
      }
    });
  });
}

OperandPtr lengthOf(OperandPtr operand) {
  return mapped({Sort::kInteger}, std::move(operand),
                [](const Value& value) { return Maybe(Value{std::ssize(value.bytes)}); });
}

OperandPtr inCase(bool upper, OperandPtr text, Store& store) {
  const uint8_t first = upper ? 'a' : 'A';
  return mapped({Sort::kText}, std::move(text), [first, &store](const Value& value) {
    const std::span<uint8_t> changed = store.copy(value.bytes);
    for (uint8_t& letter : changed) {
      if (letter >= first && letter < first + 26) letter ^= 'a' ^ 'A';
    }
    return Maybe(Value{.bytes = changed});
  });
}

OperandPtr spelled(OperandPtr operand, Store& store) {
  const Type type = operand->type;
  return mapped({Sort::kText}, std::move(operand),
                [type, &store, text = Text()](const Value& value) mutable {
                  text.clear();
                  const auto narrow = static_cast<int64_t>(value.number);
                  if (type.sort == Sort::kReal) {
                    text.real(value.real());
                  } else if (type.sort == Sort::kInteger) {
                    const bool below = value.number < 0;
                    (text << (below ? "-" : ""))
                        .natural(static_cast<uint64_t>(below ? -value.number : value.number));
                  } else if (narrow != value.number) {
                    return Maybe();
                  } else if (type.is(Kind::kDate)) {
                    text.utcDate(narrow);
                  } else if (type.is(Kind::kDecimal)) {
                    text.millionths(narrow / (kWhole / 1'000'000));
                  } else if (type.sort == Sort::kFraction) {
                    text.seconds(narrow);
                  } else if (type.sort == Sort::kAddress) {
                    text.address(value.bytes);
                  } else if (type.sort == Sort::kBytes) {
                    text.hexPairs(value.bytes);
                  } else {
                    return Maybe(value);
                  }
                  return Maybe(Value{.bytes = store.copy(asBytes(text.view()))});
                });
}

OperandPtr valueNames(OperandPtr number) {
  const std::span<const ValueName> names = number->type.field->traits.names;
  return mapped({Sort::kText}, std::move(number), [names](const Value& value) {
    const std::string_view name = nameOf(names, static_cast<int64_t>(value.number));
    return name.empty() ? Maybe() : Maybe(Value{.bytes = asBytes(name)});
  });
}

}  // namespace nightjar::filter
