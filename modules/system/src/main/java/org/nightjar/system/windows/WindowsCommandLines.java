package org.nightjar.system.windows;

import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.WString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Windows gives a program one line, which most cut into words by the same rules. */
final class WindowsCommandLines {
  private static final int PROCESS_COMMAND_LINE_INFORMATION = 60;
  private static final int ANSWER_BYTES = 16 + (64 << 10);

  interface Shell32 extends Library {
    Shell32 INSTANCE = Native.load("shell32", Shell32.class);

    @Nullable Pointer CommandLineToArgvW(WString line, int[] count);
  }

  private WindowsCommandLines() {}

  /** None if the process is not ours to look at. */
  static List<String> of(int pid) {
    long process = Kernel32.OpenProcess(Kernel32.PROCESS_QUERY_LIMITED_INFORMATION, false, pid);
    if (process == Kernel32.NO_HANDLE) {
      return List.of();
    }
    try (Memory answer = new Memory(ANSWER_BYTES)) {
      int status =
          Ntdll.NtQueryInformationProcess(
              process, PROCESS_COMMAND_LINE_INFORMATION, answer, ANSWER_BYTES, new int[1]);
      // A UNICODE_STRING: its length in bytes, and then where it is.
      int length = status < 0 ? 0 : Short.toUnsignedInt(answer.getShort(0)) / Character.BYTES;
      return length == 0
          ? List.of()
          : split(new String(answer.getPointer(8).getCharArray(0, length)));
    } finally {
      Kernel32.CloseHandle(process);
    }
  }

  private static List<String> split(String line) {
    int[] count = {0};
    Pointer words = Shell32.INSTANCE.CommandLineToArgvW(new WString(line), count);
    if (words == null) {
      return List.of();
    }
    try {
      return List.of(words.getWideStringArray(0, count[0]));
    } finally {
      Kernel32.LocalFree(words);
    }
  }

  /**
   * Prepares a command for {@link ProcessBuilder}, which puts quotes around spaces but loses those
   * within a word, and lets a batch file run what follows an ampersand.
   */
  static List<String> quoted(List<String> command) {
    boolean batch = command.get(0).matches("(?i).*\\.(bat|cmd)");
    List<String> words = new ArrayList<>(command.subList(0, 1));
    for (String word : command.subList(1, command.size())) {
      if (batch && word.matches("(?s).*[\"&|<>^()].*")) {
        words.add('"' + word.replace("\"", "\"\"") + '"');
      } else {
        words.add(word.contains("\"") ? quote(word) : word);
      }
    }
    return words;
  }

  /** Backslashes count double only before a quote. */
  private static String quote(String word) {
    return '"' + word.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\\\"") + '"';
  }
}
