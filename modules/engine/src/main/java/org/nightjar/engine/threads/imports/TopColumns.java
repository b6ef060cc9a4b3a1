package org.nightjar.engine.threads.imports;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.nightjar.engine.time.Nanos;

/**
 * The header of top's table, which reads the rows beneath it. Users choose and order its columns.
 */
final class TopColumns {
  private static final Pattern EXACT_TIME = Pattern.compile("(\\d{1,7}):(\\d\\d)[.,](\\d\\d)");

  private final List<String> names;
  private final int count;
  private final int tid;
  private final int pid;
  private final int user;
  private final int size;
  private final int memory;
  private final int shared;
  private final int state;
  private final int share;
  private final int total;
  private final int command;

  /** Some locales translate the headings, but keep their signs and their order. */
  private TopColumns(List<String> names) {
    this.names = names;
    count = names.size();
    tid = Math.max(0, names.indexOf("PID"));
    pid = names.indexOf("TGID");
    user = names.indexOf("USER");
    state = names.indexOf("S");
    size = find(names, name -> name.equals("VIRT") || name.equals("WIRT"));
    memory = find(names, name -> name.equals("RES") || name.equals("REZ"));
    shared = memory < 0 || memory + 1 != state - 1 ? names.indexOf("SHR") : memory + 1;
    share = names.indexOf("%CPU");
    total = find(names, name -> name.endsWith("+"));
    int named = find(names, name -> name.equalsIgnoreCase("COMMAND"));
    command = named < 0 ? count - 1 : named;
  }

  private static int find(List<String> names, Predicate<String> wanted) {
    return IntStream.range(0, names.size())
        .filter(column -> wanted.test(names.get(column)))
        .findFirst()
        .orElse(-1);
  }

  static Optional<TopColumns> of(List<String> words) {
    return words.size() > 2 && (words.contains("%CPU") || words.contains("TIME+"))
        ? Optional.of(new TopColumns(words))
        : Optional.empty();
  }

  /** A locale whose word for the state is too wide leaves that heading blank, as a row shows. */
  TopColumns fittedTo(Lines row) {
    if (state >= 0 || share < 0 || share >= row.count() || !text(row, share, 0).matches("[A-Zt]")) {
      return this;
    }
    List<String> whole = new ArrayList<>(names);
    whole.add(share, "S");
    return new TopColumns(whole);
  }

  Optional<TopFrame.Task> read(Lines line) {
    int extraWords = line.count() - count;
    double id = line.number(word(tid, extraWords));
    double percent = line.number(word(share, extraWords));
    if (extraWords < 0 || !(id > 0) || (share >= 0 && !(percent >= 0))) {
      return Optional.empty();
    }
    boolean hasMemory = size < 0 || line.number(word(size, extraWords)) > 0;
    return Optional.of(
        new TopFrame.Task(
            (long) id,
            (long) line.number(word(pid, extraWords)),
            hasMemory ? text(line, user, extraWords) + " " + text(line, size, extraWords) : "",
            text(line, shared, extraWords),
            // The forest view draws its branches before the name.
            line.text(command, command + extraWords + 1).replaceFirst("^`- ", ""),
            text(line, state, extraWords).equals("R"),
            percent / 100,
            nanos(text(line, total, extraWords)),
            line.number(word(memory, extraWords)) * 1024));
  }

  /** Only the command may be several words. */
  private int word(int column, int extraWords) {
    return column > command ? column + extraWords : column;
  }

  private String text(Lines line, int column, int extraWords) {
    int word = word(column, extraWords);
    return column < 0 ? "" : line.text(word, word + 1);
  }

  /** NaN once a time has grown so long that top drops its hundredths. */
  private static double nanos(String time) {
    Matcher parts = EXACT_TIME.matcher(time);
    return parts.matches()
        ? (double)
            (Long.parseLong(parts.group(1)) * Nanos.MINUTE
                + Long.parseLong(parts.group(2) + parts.group(3)) * RoundTotals.TICK)
        : Double.NaN;
  }
}
