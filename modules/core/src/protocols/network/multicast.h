// The membership reports that IGMPv3 and MLDv2 share.
#pragma once

#include "decode/packet.h"

namespace nightjar {

struct GroupRecordFields {
  Field record_count;
  Field type;
  Field source_count;
  Field group;
  Field source;
};

// Reads from after a report's checksum.
void readGroupRecords(Packet& packet, Cursor& in, const GroupRecordFields& fields, Text* info);

// The field's kind gives the size of an address.
void readAddressList(Packet& packet, Cursor& in, const Field& field, uint32_t count);

}  // namespace nightjar
