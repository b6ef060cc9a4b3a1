// The parts of the TCP decoder.
#pragma once

#include "decode/packet.h"
#include "history/tcp_connection.h"

namespace nightjar::tcp {

// Each part's fields are constructed on their own, in an order that C++ leaves open.
const Protocol& protocol();

// Fills in what the options say of window scaling and selective acknowledgment.
void readOptions(const Cursor& options, TcpSegment& segment);
// `info` may be null.
void addOptions(Packet& packet, const Cursor& options, uint32_t acknowledgment_base, Text* info);

// Follows the segment's connection and stream, or recalls what came of that.
void analyse(Packet& packet, const TcpSegment& segment, Bytes payload, TcpAnalysis& analysis);
void addAnalysis(Packet& packet, const TcpAnalysis& analysis);
// Puts signs such as "[TCP Retransmission]" first in the Info column.
void summariseSigns(Packet& packet, const TcpAnalysis& analysis);

// Decodes the messages that the segment completed. Returns kData if its payload is of no protocol.
const Protocol* decodeMessages(Packet& packet, const Cursor& payload);

}  // namespace nightjar::tcp
