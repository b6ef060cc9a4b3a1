// The fields that a reply has whatever its protocol.
#pragma once

#include "decode/packet.h"

namespace nightjar {

void addReplyFields(Packet& packet, const Reply& reply);

// Points from a request to its reply, if the index knows it.
void addAnswerLink(Packet& packet);

}  // namespace nightjar
