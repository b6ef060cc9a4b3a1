#include "decode/protocol.h"

#include <algorithm>
#include <array>

namespace nightjar {
namespace {

// Zero before any Registration runs. Only the few pages that are touched take memory.
constinit std::array<std::array<const Protocol*, 65536>, static_cast<size_t>(Table::kCount)>
    tables{};

}  // namespace

Registration::Registration(const Protocol& protocol, Table table,
                           std::initializer_list<uint16_t> keys) {
  for (const uint16_t key : keys) tables[static_cast<size_t>(table)][key] = &protocol;
}

const Protocol* lookUp(Table table, uint32_t key) {
  return tables[static_cast<size_t>(table)][static_cast<uint16_t>(key)];
}

const Protocol* lookUpPorts(Table table, uint32_t source, uint32_t destination) {
  const Protocol* lower = lookUp(table, std::min(source, destination));
  return lower != nullptr ? lower : lookUp(table, std::max(source, destination));
}

}  // namespace nightjar
