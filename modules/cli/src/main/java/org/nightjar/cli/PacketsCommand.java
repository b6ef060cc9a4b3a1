package org.nightjar.cli;

import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTable;
import org.nightjar.engine.table.Table;
import org.nightjar.engine.workspace.Workspace;
import picocli.CommandLine.Command;

@Command(
    header = "List the packets of captures.",
    description =
        "%nReads pcap and pcapng. Several files are one capture, merged by time. Fields have Wireshark's names; 'nightjar fields' lists them.%n",
    footer = {
      "%nExamples:",
      "  nightjar packets trace.pcapng --since 03:10 --until 03:15",
      "  nightjar packets night/ -e frame.time_epoch -e ip.src -e dns.qry.name --format tsv"
    })
final class PacketsCommand extends TableCommand {
  PacketsCommand(Console console) {
    super(console);
  }

  @Override
  Table table(Workspace workspace) {
    return new PacketTable(input.sources(workspace, PacketSource.class, "packets", console));
  }
}
