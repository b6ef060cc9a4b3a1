#include "decode/protocol.h"

namespace nightjar {
namespace {

// Zero before any Registration runs. Only the few pages that are touched take memory.
constinit std::array<std::array<const Protocol*, 65536>, static_cast<size_t>(Table::kCount)>
    tables{};

struct Candidate {
  const Protocol* protocol;
  bool (*recognises)(Bytes);
};

std::vector<Candidate>& candidates() {
  static std::vector<Candidate> list;
  return list;
}

}  // namespace

Registration::Registration(const Protocol& protocol, Table table,
                           std::initializer_list<uint16_t> keys) {
  for (const uint16_t key : keys) tables[static_cast<size_t>(table)][key] = &protocol;
}

const Protocol* lookUp(Table table, uint32_t key) {
  return tables[static_cast<size_t>(table)][static_cast<uint16_t>(key)];
}

Heuristic::Heuristic(const Protocol& protocol, bool (*recognises)(Bytes)) {
  candidates().push_back({&protocol, recognises});
}

const Protocol* Heuristic::guess(Bytes datagram) {
  for (const Candidate& candidate : candidates()) {
    if (candidate.recognises(datagram)) return candidate.protocol;
  }
  return nullptr;
}

}  // namespace nightjar
