package org.nightjar.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.DisplayFilters;
import picocli.CommandLine.Option;

/** Which packets are wanted, and how they are decoded. */
final class PacketOptions {
  @Option(
      names = {"-Y", "--filter"},
      paramLabel = "FILTER",
      description =
          "Only packets that match this display filter, as in Wireshark:%n'tcp.port == 443 && ip.addr == 10.0.0.0/8'.")
  private String filter = "";

  @Option(
      names = {"-d", "--decode-as"},
      paramLabel = "RULE",
      description =
          "Decode ports as a protocol. Repeat it for more:%ntcp.port==9000,http or udp.port==9000-9010,dns.")
  private List<String> rules = new ArrayList<>();

  @Option(
      names = "--validate-checksums",
      description =
          "Check IP, TCP and UDP checksums, into fields such as%ntcp.checksum.status. Those of outgoing packets are often wrong, since the card adds them later.")
  private boolean validateChecksums;

  /** Throws if it is not valid. */
  String filter() {
    Optional<DisplayFilters.Fault> fault = DisplayFilters.check(filter);
    if (fault.isPresent()) {
      throw new FilterMistake(filter, fault.get());
    }
    return filter;
  }

  /** Throws if a rule is not valid. */
  Decoding decoding() {
    Decoding decoding = new Decoding(rules, validateChecksums);
    decoding.check();
    return decoding;
  }
}
