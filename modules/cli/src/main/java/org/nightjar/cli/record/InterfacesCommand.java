package org.nightjar.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Collectors;
import org.nightjar.cli.Console;
import org.nightjar.engine.InputException;
import org.nightjar.engine.export.PlainText;
import org.nightjar.system.Machine;
import org.nightjar.system.capture.InterfaceInfo;
import org.nightjar.system.capture.Interfaces;
import picocli.CommandLine.Command;

@Command(
    header = "List what can be captured, and say whether you may.",
    footer = {"%nExample:", "  nightjar interfaces"})
public final class InterfacesCommand implements Runnable {
  private final Console console;

  InterfacesCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    try {
      Machine machine = Machine.local();
      String table = table(machine.interfaces().list());
      console.print(out -> out.write(table.getBytes(UTF_8)));
      console.say(machine.captureRights().obstacle().orElse("You may capture packets."));
    } catch (IOException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }

  private static String table(List<InterfaceInfo> interfaces) {
    StringBuilder text = new StringBuilder(row("name", "state", "addresses"));
    for (InterfaceInfo info : interfaces) {
      String addresses =
          info.name().equals(Interfaces.ANY)
              ? "(all interfaces at once)"
              : info.addresses().stream()
                  .map(InterfacesCommand::shortForm)
                  .collect(Collectors.joining(" "));
      text.append(row(PlainText.escape(info.name()), info.up() ? "up" : "down", addresses));
    }
    return text.toString();
  }

  /** Writes an IPv6 address's first run of zeros as "::". */
  private static String shortForm(InetAddress address) {
    return address.getHostAddress().replaceFirst("(^|:)0(:0)+(:|$)", "::");
  }

  private static String row(String name, String state, String addresses) {
    return String.format("%-15s  %-5s  %s", name, state, addresses).stripTrailing() + "\n";
  }
}
