#include "reports/conversation_order.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace nightjar::reports {
namespace {

using Order = core::OrderConversations;

// kNever if the conversation has no such number.
int64_t numberOf(const Conversation& each, Order::Key key) {
  const auto count = [](uint64_t value) { return static_cast<int64_t>(value); };
  switch (key) {
    case Order::TRANSPORT:
      return static_cast<int64_t>(each.transport);
    case Order::STREAM:
      return count(each.stream);
    case Order::CLIENT_PORT:
      return each.client.socket.port;
    case Order::SERVER_PORT:
      return each.server.socket.port;
    case Order::PACKETS:
      return count(each.client.packets + each.server.packets);
    case Order::BYTES:
      return count(each.client.bytes + each.server.bytes);
    case Order::CLIENT_PACKETS:
      return count(each.client.packets);
    case Order::CLIENT_BYTES:
      return count(each.client.bytes);
    case Order::SERVER_PACKETS:
      return count(each.server.packets);
    case Order::SERVER_BYTES:
      return count(each.server.bytes);
    case Order::START:
      return each.first_ns;
    case Order::DURATION:
      return each.duration();
    case Order::ROUND_TRIP:
      return each.roundTrip();
    case Order::REPLIES:
      return count(each.replies);
    case Order::MEAN_REPLY:
      return each.meanReply();
    case Order::LONGEST_REPLY:
      return each.replies == 0 ? kNever : each.longest_reply_ns;
    case Order::RETRANSMISSIONS:
      return count(each.retransmissions);
    default:
      return 0;
  }
}

template <typename KeyOf>
std::vector<uint32_t> sorted(const std::deque<Conversation>& all, bool descending, KeyOf key_of) {
  std::vector<decltype(key_of(all.front()))> keys;
  keys.reserve(all.size());
  for (const Conversation& each : all) keys.push_back(key_of(each));
  std::vector<uint32_t> places(all.size());
  std::iota(places.begin(), places.end(), 0);
  std::stable_sort(places.begin(), places.end(), [&](uint32_t one, uint32_t other) {
    return descending ? keys[other] < keys[one] : keys[one] < keys[other];
  });
  return places;
}

}  // namespace

std::vector<uint32_t> orderOf(const std::deque<Conversation>& all, const Order& request) {
  const Order::Key key = request.key();
  if (key == Order::CLIENT || key == Order::SERVER) {
    return sorted(all, request.descending(), [&](const Conversation& each) {
      const Socket& socket = (key == Order::CLIENT ? each.client : each.server).socket;
      return std::tuple(socket.size, socket.octets, socket.port);
    });
  }
  if (key == Order::PROTOCOL) {
    return sorted(all, request.descending(),
                  [](const Conversation& each) { return each.protocolName(); });
  }
  return sorted(all, request.descending(), [&](const Conversation& each) {
    const int64_t number = numberOf(each, key);
    return number == kNever && request.descending() ? std::numeric_limits<int64_t>::min() : number;
  });
}

}  // namespace nightjar::reports
