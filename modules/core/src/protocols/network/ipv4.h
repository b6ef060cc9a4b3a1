#pragma once

#include "decode/field.h"

namespace nightjar {

// "ip.version", which IPv6 reports too.
extern const Field kIpVersion;

}  // namespace nightjar
