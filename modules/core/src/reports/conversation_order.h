#pragma once

#include "nightjar/reports.pb.h"
#include "reports/conversations.h"

namespace nightjar::reports {

// The places of all conversations, in the order asked for.
std::vector<uint32_t> orderOf(const std::deque<Conversation>& all,
                              const core::OrderConversations& request);

}  // namespace nightjar::reports
