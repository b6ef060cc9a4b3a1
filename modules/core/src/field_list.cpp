#include "field_list.h"

#include "decode/protocol.h"

namespace nightjar {
namespace {

core::Field::Type typeOf(Kind kind) {
  switch (kind) {
    case Kind::kInteger:
      return core::Field::INTEGER;
    case Kind::kDecimal:
      return core::Field::DECIMAL;
    case Kind::kFlag:
    case Kind::kMarker:
      return core::Field::FLAG;
    case Kind::kEpoch:
    case Kind::kDate:
      return core::Field::TIME;
    case Kind::kDuration:
      return core::Field::DURATION;
    default:
      return core::Field::TEXT;
  }
}

const char* wordsFor(Kind kind) {
  switch (kind) {
    case Kind::kInteger:
      return "integer";
    case Kind::kFlag:
      return "flag";
    case Kind::kMarker:
      return "marker";
    case Kind::kDecimal:
      return "decimal";
    case Kind::kEpoch:
    case Kind::kDuration:
      return "seconds";
    case Kind::kDate:
      return "time";
    case Kind::kMac:
      return "MAC address";
    case Kind::kIpv4:
      return "IPv4 address";
    case Kind::kIpv6:
      return "IPv6 address";
    case Kind::kAddress:
      return "address";
    case Kind::kHex:
      return "bytes";
    case Kind::kProtocol:
      return "protocol";
    default:
      return "text";
  }
}

void describe(const Field& field, core::Field& entry) {
  entry.set_name(std::string(field.name));
  entry.set_label(std::string(field.label));
  entry.set_type(typeOf(field.kind));
  entry.set_hex_digits(field.traits.hex_digits);
  entry.set_calendar(field.kind == Kind::kDate);
  entry.set_kind(wordsFor(field.kind));
  if (field.kind != Kind::kProtocol) entry.set_protocol(std::string(field.protocol.abbreviation));
}

}  // namespace

void listFields(const core::ListFields& request, core::FieldList& list) {
  for (const std::string& name : request.names()) describe(Field::named(name), *list.add_fields());
  if (!request.names().empty()) return;
  for (const Field* field : Field::byName()) describe(*field, *list.add_fields());
}

}  // namespace nightjar
