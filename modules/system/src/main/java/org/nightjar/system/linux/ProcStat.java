package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.nightjar.system.ThreadState;

/** The stat file of a process or thread, parsed into a reusable object. See proc(5). */
final class ProcStat {
  private static final int STATE = 3;
  private static final int PARENT = 4;
  private static final int USER = 14;
  private static final int KERNEL = 15;
  private static final int CHILDREN_USER = 16;
  private static final int CHILDREN_KERNEL = 17;
  private static final int THREADS = 20;
  private static final int START = 22;

  private final long[] fields = new long[START + 1];
  private byte[] nameBytes = new byte[0];
  private String name = "";
  private ThreadState state = ThreadState.SLEEPING;

  static ProcStat read(Path process) throws IOException {
    ProcStat stat = new ProcStat();
    stat.parse(ByteBuffer.wrap(Files.readAllBytes(process.resolve("stat"))));
    return stat;
  }

  void parse(ByteBuffer text) throws IOException {
    // A name may hold any byte, brackets too, but nothing after it holds a bracket.
    int close = text.limit() - 1;
    while (close > 0 && text.get(close) != ')') {
      close--;
    }
    int open = 0;
    while (open < close && text.get(open) != '(') {
      open++;
    }
    if (open >= close || close + 4 > text.limit()) {
      throw new IOException("A stat file in /proc is not in the form that Linux documents.");
    }
    parseName(text, open + 1, close - open - 1);
    state =
        switch (text.get(close + 2)) {
          case 'R' -> ThreadState.RUNNING;
          case 'D' -> ThreadState.UNINTERRUPTIBLE;
          case 'T', 't' -> ThreadState.STOPPED;
          case 'Z', 'X' -> ThreadState.ENDED;
          default -> ThreadState.SLEEPING;
        };
    text.position(close + 4);
    for (int field = STATE + 1; field < fields.length; field++) {
      fields[field] = nextNumber(text);
    }
  }

  /** Reads a number and the byte after it. No field in use is negative, so signs are ignored. */
  static long nextNumber(ByteBuffer text) {
    long number = 0;
    while (text.hasRemaining()) {
      byte next = text.get();
      if (next <= ' ') {
        break;
      }
      if (next != '-') {
        number = number * 10 + (next - '0');
      }
    }
    return number;
  }

  private void parseName(ByteBuffer text, int start, int length) {
    byte[] bytes = new byte[length];
    text.get(start, bytes);
    if (!Arrays.equals(bytes, nameBytes)) {
      nameBytes = bytes;
      name = new String(bytes, UTF_8);
    }
  }

  String name() {
    return name;
  }

  boolean isDead() {
    return state == ThreadState.ENDED;
  }

  ThreadState state() {
    return state;
  }

  int parentPid() {
    return (int) fields[PARENT];
  }

  long userNs() {
    return fields[USER] * Proc.TICK_NS;
  }

  long kernelNs() {
    return fields[KERNEL] * Proc.TICK_NS;
  }

  long childrenCpuNs() {
    return (fields[CHILDREN_USER] + fields[CHILDREN_KERNEL]) * Proc.TICK_NS;
  }

  int threadCount() {
    return (int) fields[THREADS];
  }

  long startNs() {
    return fields[START] * Proc.TICK_NS;
  }
}
