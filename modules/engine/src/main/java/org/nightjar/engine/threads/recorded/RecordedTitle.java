package org.nightjar.engine.threads.recorded;

import java.util.HashSet;
import java.util.Set;
import org.nightjar.proto.recording.WatchedProcess;

/** Names a recording's threads after its first process. A restart adds nothing to the name. */
final class RecordedTitle {
  private final Set<String> others = new HashSet<>();
  private int firstKey;
  private String first = "";
  private volatile String text = "Threads";

  /** Such as {@code shop.jar (java)}. */
  static String of(WatchedProcess process) {
    String program = process.getProgram();
    return program.isEmpty() || program.startsWith(process.getName())
        ? process.getName()
        : program + " (" + process.getName() + ")";
  }

  void name(int processKey, String name) {
    if (firstKey == 0 || firstKey == processKey) {
      firstKey = processKey;
      first = name;
    } else {
      others.add(name);
    }
    others.remove(first);
    text = others.isEmpty() ? first : first + " and " + others.size() + " more";
  }

  String text() {
    return text;
  }
}
