#pragma once

#include "nightjar/core.pb.h"

namespace nightjar {

// Throws RequestError for an unknown name.
void listFields(const core::ListFields& request, core::FieldList& list);

}  // namespace nightjar
