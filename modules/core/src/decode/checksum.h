// The Internet checksum (RFC 1071).
#pragma once

#include "bytes.h"
#include "decode/field.h"

namespace nightjar {

enum ChecksumStatus : uint8_t { kBadChecksum, kGoodChecksum, kUnverified, kNoChecksum };

inline constexpr auto kChecksumStatuses = std::to_array<ValueName>({{kBadChecksum, "Bad"},
                                                                    {kGoodChecksum, "Good"},
                                                                    {kUnverified, "Unverified"},
                                                                    {kNoChecksum, "Not present"}});
inline constexpr Traits kChecksumStatusTraits{.names = kChecksumStatuses};

class Checksum {
 public:
  // Only the last bytes added may be of odd length.
  Checksum& add(Bytes bytes) {
    for (size_t i = 0; i + 1 < bytes.size(); i += 2) sum_ += bytes[i] << 8 | bytes[i + 1];
    if (bytes.size() % 2 != 0) sum_ += bytes.back() << 8;
    return *this;
  }

  // `segment` after the pseudo-header that TCP, UDP and ICMPv6 cover too.
  Checksum& addSegment(Bytes source, Bytes destination, uint32_t ip_protocol, Bytes segment) {
    sum_ += ip_protocol + segment.size();
    return add(source).add(destination).add(segment);
  }

  // Of bytes that include their checksum.
  ChecksumStatus status() const {
    return sum_ != 0 && sum_ % 0xffff == 0 ? kGoodChecksum : kBadChecksum;
  }

 private:
  uint64_t sum_ = 0;
};

}  // namespace nightjar
