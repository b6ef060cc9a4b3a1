package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process's status file. */
record ProcStatus(String text) {
  static final int CAP_NET_RAW = 13;

  static ProcStatus self() throws IOException {
    return read(Proc.ROOT.resolve("self"));
  }

  static ProcStatus read(Path process) throws IOException {
    return new ProcStatus(Files.readString(process.resolve("status"), ISO_8859_1));
  }

  int processId() throws IOException {
    return Integer.parseInt(find("\nTgid:\t(\\d+)"));
  }

  /** The id by which the process or thread knows itself, which in a container is another. */
  int innermostId() throws IOException {
    return Integer.parseInt(find("(?s).*\n(?:NSpid|Pid):[\t\\d]*\t(\\d+)\n"));
  }

  boolean catchesQuit() throws IOException {
    return (Integer.parseInt(find("\nSigCgt:\t\\p{XDigit}*(\\p{XDigit})\n"), 16) & 4) != 0;
  }

  int effectiveUid() throws IOException {
    return Integer.parseUnsignedInt(find("\nUid:\t\\d+\t(\\d+)"));
  }

  boolean hasNetRaw() throws IOException {
    return (Long.parseUnsignedLong(find("\nCapEff:\t(\\p{XDigit}+)"), 16) & 1L << CAP_NET_RAW) != 0;
  }

  private String find(String pattern) throws IOException {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    if (!matcher.find()) {
      throw new IOException("This kernel's /proc/PID/status lacks a field that Nightjar needs.");
    }
    return matcher.group(1);
  }
}
