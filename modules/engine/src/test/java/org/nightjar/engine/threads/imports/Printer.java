package org.nightjar.engine.threads.imports;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.nightjar.engine.threads.imports.SimulatedLoad.Task;

/** Prints a load as one sampler does, in a locale and with options chosen at random. */
enum Printer {
  PIDSTAT {
    @Override
    String print(SimulatedLoad load, Random random) {
      Style style = STYLES.get(random.nextInt(STYLES.size()));
      boolean horizontal = random.nextBoolean();
      String user = random.nextBoolean() ? "1000" : "shop";
      StringBuilder text = new StringBuilder("Linux 6.1.0 (host) \t");
      text.append(load.start().format(style.format(style.date))).append(" \t_x86_64_\t(8 CPU)\n");
      for (int second = 0; second < load.seconds(); second++) {
        text.append('\n')
            .append(horizontal ? "# Time" : load.at(second).format(style.format(style.clock)))
            .append("  UID  TGID  TID  %usr %system  %guest  %wait  %CPU  CPU  Command\n");
        String start = load.at(second + 1).format(style.format(style.clock)) + "  " + user;
        for (Task task : load.tasks()) {
          if (task.tid() == task.pid()) {
            String all = figures(ticksOfProcess(load, task.pid(), second), style);
            text.append(start + "  " + task.pid() + "  -" + all + task.name() + "\n");
          }
          String own = figures(task.ticks().get(second), style);
          text.append(start + "  -  " + task.tid() + own + "|__" + task.name() + "\n");
        }
      }
      return text.toString();
    }

    private String figures(double percent, Style style) {
      return String.format(
          style.locale, " %7.2f %7.2f %7.2f %7.2f %7.2f  1  ", percent, 0.0, 0.0, 0.0, percent);
    }

    private int ticksOfProcess(SimulatedLoad load, int pid, int second) {
      return load.tasks().stream()
          .filter(task -> task.pid() == pid)
          .mapToInt(task -> task.ticks().get(second))
          .sum();
    }
  },

  TOP {
    @Override
    String print(SimulatedLoad load, Random random) {
      Style style = STYLES.get(random.nextInt(STYLES.size()));
      StringBuilder text = new StringBuilder();
      for (int second = 0; second <= load.seconds(); second++) {
        text.append("top - ")
            .append(load.at(second).format(style.format("HH:mm:ss")))
            .append(" up 25 min,  0 user,  load average: 2.93, 1.08, 0.40\n")
            .append("Threads:  23 total,   1 running,  22 sleeping\n\n")
            .append(style.topHeader);
        List<Task> tasks = new ArrayList<>(load.tasks());
        Collections.shuffle(tasks, random);
        for (Task task : tasks) {
          int total = 5900 + task.ticksUntil(second);
          text.append(
              String.format(
                  style.locale,
                  "%5d root  20  0 %d  82200  %d S %5.1f  0 %3d:%02d.%02d %s\n",
                  task.tid(),
                  8_000_000 + task.pid() / 300,
                  21_000 + task.pid(),
                  second == 0 ? 0.0 : (double) task.ticks().get(second - 1),
                  total / 6000,
                  total / 100 % 60,
                  total % 100,
                  task.name()));
        }
        text.append('\n');
      }
      return text.toString();
    }
  },

  CSV {
    @Override
    String print(SimulatedLoad load, Random random) {
      String separator = List.of(",", ";", "\t").get(random.nextInt(3));
      List<String> rows = new ArrayList<>();
      for (int second = 0; second <= load.seconds(); second++) {
        for (Task task : load.tasks()) {
          rows.add(
              String.join(
                  separator,
                  load.at(second).toInstant(ZoneOffset.UTC).toString(),
                  String.valueOf(task.pid()),
                  String.valueOf(task.tid()),
                  '"' + task.name().replace("\"", "\"\"") + '"',
                  String.valueOf((700 + task.ticksUntil(second)) * RoundTotals.TICK)));
        }
      }
      Collections.shuffle(rows, random);
      rows.add(0, "time,pid,tid,name,cpu_ns".replace(",", separator));
      return String.join("\n", rows) + "\n";
    }
  };

  private record Style(Locale locale, String date, String clock, String topHeader) {
    DateTimeFormatter format(String pattern) {
      return DateTimeFormatter.ofPattern(pattern, Locale.US);
    }
  }

  private static final String ENGLISH = "  PID USER PR NI VIRT RES SHR S %CPU %MEM TIME+ COMMAND\n";
  private static final String GERMAN = "  PID USER PR NI VIRT RES SHR S %CPU %MEM ZEIT+ BEFEHL\n";
  private static final String FRENCH = "  PID UTIL. PR NI VIRT RES SHR S %CPU %MEM TEMPS+ COM.\n";
  // The heading of the state is too wide for its column, and is left blank.
  private static final String CHINESE = " 进程 USER PR NI VIRT RES SHR   %CPU %MEM TIME+ COMMAND\n";
  private static final List<Style> STYLES =
      List.of(
          new Style(Locale.ROOT, "MM/dd/yy", "HH:mm:ss", ENGLISH),
          new Style(Locale.US, "MM/dd/yyyy", "hh:mm:ss a", ENGLISH),
          new Style(Locale.UK, "dd/MM/yy", "hh:mm:ss a 'UTC'", ENGLISH),
          new Style(Locale.GERMANY, "dd.MM.yyyy", "HH:mm:ss", GERMAN),
          new Style(Locale.GERMANY, "yyyy-MM-dd", "HH.mm.ss", ENGLISH),
          new Style(Locale.FRANCE, "dd/MM/yyyy", "HH:mm:ss", FRENCH),
          new Style(Locale.KOREA, "yyyy년 MM월 dd일", "HH시 mm분 ss초", ENGLISH),
          new Style(Locale.CHINA, "yyyy年MM月dd日", "HH时mm分ss秒", CHINESE));

  abstract String print(SimulatedLoad load, Random random);
}
