#include "decode/options.h"

#include <algorithm>
#include <charconv>

#include "decode/text.h"
#include "errors.h"
#include "streams/stream_protocol.h"

namespace nightjar {
namespace {

constexpr uint32_t kLastPort = 65535;

[[noreturn]] void refuse(std::string_view rule, std::string_view reason) {
  Text message;
  (message << "Cannot decode as \"").printable(asBytes(rule.substr(0, 100))) << "\": " << reason;
  throw RequestError(std::string(message.view()));
}

bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool readNumber(std::string_view& text, uint32_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() && number <= kLastPort;
}

// One port, FIRST-LAST or FIRST:COUNT.
bool readPorts(std::string_view& text, uint32_t& first, uint32_t& last) {
  if (!readNumber(text, first)) return false;
  last = first;
  const bool counted = skip(text, ":");
  if ((counted || skip(text, "-")) && !readNumber(text, last)) return false;
  if (counted) last += first - 1;
  return first <= last && last <= kLastPort;
}

std::vector<const Protocol*> udpProtocols() {
  std::vector<const Protocol*> protocols{&kData};
  for (uint32_t port = 0; port <= kLastPort; ++port) {
    const Protocol* protocol = lookUp(Table::kUdpPort, port);
    if (protocol != nullptr && std::count(protocols.begin(), protocols.end(), protocol) == 0) {
      protocols.push_back(protocol);
    }
  }
  return protocols;
}

[[noreturn]] void refuseName(std::string_view rule, std::vector<std::string_view> names) {
  std::sort(names.begin(), names.end());
  Text reason;
  reason << "the protocol must be one of";
  for (const std::string_view name : names) reason << " " << name;
  refuse(rule, (reason << ".").view());
}

const Protocol* onUdpNamed(std::string_view rule, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Protocol* protocol : udpProtocols()) {
    if (protocol->field.name == name) return protocol;
    names.push_back(protocol->field.name);
  }
  refuseName(rule, names);
}

const StreamProtocol* onTcpNamed(std::string_view rule, std::string_view name) {
  const StreamProtocol* found = StreamProtocol::named(name == "ssl" ? "tls" : name);
  if (found != nullptr || name == kData.field.name) return found;
  std::vector<std::string_view> names{kData.field.name};
  for (const StreamProtocol* known : StreamProtocol::all()) {
    names.push_back(known->protocol.field.name);
  }
  refuseName(rule, names);
}

}  // namespace

void DecodeOptions::decodeAs(std::string_view rule) {
  std::string plain;
  for (const char c : rule) {
    if (c != ' ') plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
  }
  std::string_view text = plain;
  const bool tcp = skip(text, "tcp.port==");
  uint32_t first = 0;
  uint32_t last = 0;
  if ((!tcp && !skip(text, "udp.port==")) || !readPorts(text, first, last) || !skip(text, ",")) {
    refuse(rule, "write it like tcp.port==9000,http or udp.port==9000-9010,dns.");
  }
  if (tcp) {
    tcp_.insert(tcp_.begin(), {first, last, onTcpNamed(rule, text)});
  } else {
    udp_.insert(udp_.begin(), {first, last, onUdpNamed(rule, text)});
  }
}

const Protocol* DecodeOptions::onUdp(uint32_t source, uint32_t destination) const {
  for (const auto& rule : udp_) {
    if (rule.covers(source) || rule.covers(destination)) return rule.target;
  }
  const Protocol* lower = lookUp(Table::kUdpPort, std::min(source, destination));
  return lower != nullptr ? lower : lookUp(Table::kUdpPort, std::max(source, destination));
}

DecodeOptions::TcpChoice DecodeOptions::onTcp(uint32_t port) const {
  for (const auto& rule : tcp_) {
    if (rule.covers(port)) return {rule.target, true};
  }
  return {StreamProtocol::onPort(port), false};
}

}  // namespace nightjar
