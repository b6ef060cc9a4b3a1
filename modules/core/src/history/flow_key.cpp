#include "history/flow_key.h"

#include <random>

namespace nightjar {

const std::array<uint64_t, 7> FlowKey::kSeeds = [] {
  std::random_device random;
  std::array<uint64_t, 7> seeds{};
  for (uint64_t& seed : seeds) seed = uint64_t{random()} << 32 | random();
  return seeds;
}();

}  // namespace nightjar
