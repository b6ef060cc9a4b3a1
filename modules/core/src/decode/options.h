#pragma once

#include <string_view>
#include <vector>

namespace nightjar {

struct Protocol;
struct StreamProtocol;

// What the user chose about decoding.
class DecodeOptions {
 public:
  // Takes a rule such as "tcp.port==9000,http" or "udp.port==9000-9010,dns". Later rules win.
  // Throws RequestError.
  void decodeAs(std::string_view rule);

  // By the user's rules, else by the registered ports, the lower first. Null if there is none.
  const Protocol* onUdp(uint32_t source, uint32_t destination) const;

  struct TcpChoice {
    const StreamProtocol* protocol = nullptr;
    // Whether a rule chose it. A rule for "data" chooses no protocol.
    bool ruled = false;
  };
  TcpChoice onTcp(uint32_t port) const;

  bool validate_checksums = false;

 private:
  template <typename Target>
  struct Rule {
    uint32_t first;
    uint32_t last;
    const Target* target;

    bool covers(uint32_t port) const { return port >= first && port <= last; }
  };

  // The latest first.
  std::vector<Rule<Protocol>> udp_;
  std::vector<Rule<StreamProtocol>> tcp_;
};

}  // namespace nightjar
