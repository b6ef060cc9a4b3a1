#include "history/fragments.h"

namespace nightjar {
namespace {

// RFC 8200's. After it, the same identification means another datagram.
constexpr int64_t kLifetimeNs = 60'000'000'000;
constexpr size_t kMostFragments = 1024;
// Twice the largest datagram, since a capture may hold each fragment twice.
constexpr size_t kMostHeldBytes = size_t{128} * 1024;

}  // namespace

std::optional<Assembly> Fragments::add(const FlowKey& datagram, const Fragment& fragment,
                                       int64_t time_ns) {
  auto* partial = partials_.find(datagram);
  if (partial != nullptr &&
      (time_ns - partial->started_ns > kLifetimeNs || partial->held.size() == kMostFragments ||
       partial->held_bytes + fragment.bytes.size() > kMostHeldBytes)) {
    partials_.erase(*std::exchange(partial, nullptr));
  }
  if (partial == nullptr) {
    partial = &partials_.insert(datagram);
    partial->started_ns = time_ns;
  }
  auto place = partial->held.end();
  while (place != partial->held.begin() && std::prev(place)->offset > fragment.offset) --place;
  partial->held.insert(
      place, {fragment.offset, {fragment.bytes.begin(), fragment.bytes.end()}, fragment.piece});
  partial->held_bytes += fragment.bytes.size();
  if (fragment.last && !partial->length) partial->length = fragment.offset + fragment.bytes.size();
  if (!partial->complete()) return std::nullopt;
  Assembly whole = partial->join();
  partials_.erase(*partial);
  return whole;
}

bool Fragments::Partial::complete() const {
  if (!length || held_bytes < *length) return false;
  size_t reach = 0;
  for (const Held& part : held) {
    if (part.offset <= reach) reach = std::max(reach, part.offset + part.bytes.size());
  }
  return reach >= *length;
}

Assembly Fragments::Partial::join() const {
  Assembly whole;
  for (const Held& part : held) {
    const size_t end = std::min(part.offset + part.bytes.size(), length.value_or(0));
    if (end <= whole.bytes.size()) continue;
    const size_t overlap = whole.bytes.size() - part.offset;
    const size_t size = end - whole.bytes.size();
    whole.append(Bytes(part.bytes).subspan(overlap, size), part.piece.part(overlap, size));
  }
  return whole;
}

}  // namespace nightjar
