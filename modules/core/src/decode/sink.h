#pragma once

#include "decode/cursor.h"
#include "decode/field.h"
#include "decode/text.h"

namespace nightjar {

// Receives the wanted fields of a packet in the order they are decoded.
class Sink {
 public:
  virtual ~Sink() = default;

  // A protocol's layer starts at `offset`.
  virtual void layer(const Protocol& protocol, uint32_t offset) = 0;
  // `level` is 1 directly under the layer, and one more under the field before.
  virtual void number(const Field& field, int64_t value, Range range, uint32_t level) = 0;
  // `value` is valid only during the call.
  virtual void bytes(const Field& field, Bytes value, Range range, uint32_t level) = 0;

 protected:
  static void spell(const Field& field, Bytes value, Text& text) {
    if (field.kind == Kind::kAddress) {
      text.address(value);
    } else if (field.kind == Kind::kHex) {
      text.hexBytes(value);
    } else {
      text.printable(value);
    }
  }
};

}  // namespace nightjar
