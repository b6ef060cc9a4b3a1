// A field's values as text.
#pragma once

#include <string>

#include "decode/field.h"
#include "decode/text.h"

namespace nightjar {

void spellNumber(const Field& field, int64_t value, Text& text);
void spellBytes(const Field& field, Bytes value, Text& text);

// A display filter that matches packets in which the field has this value.
std::string filterFor(const Field& field, int64_t value);
std::string filterFor(const Field& field, Bytes value);

}  // namespace nightjar
