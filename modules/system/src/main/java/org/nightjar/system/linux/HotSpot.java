package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.nightjar.system.Jvm.NoDumpException;
import org.nightjar.system.Jvm.NoDumpException.Cause;
import org.nightjar.system.ThreadCounters;
import org.nightjar.system.ThreadState;

/**
 * A process that is known to hold a HotSpot JVM, and what can be seen of it from outside.
 *
 * <p>SIGQUIT ends a process that does not catch it, means something else to a program that embeds a
 * JVM, and makes a JVM that allows no attaching print a dump on its own output. So whatever cannot
 * be ruled out counts as a reason not to send it.
 */
final class HotSpot {
  private static final int MAX_FILE_BYTES = 4 << 20;
  private static final int MAX_NESTED_FILES = 3;
  private static final Pattern COUNTERS_FILE = Pattern.compile("/hsperfdata_[^/]+/\\d+$");
  private static final Pattern MAY_ATTACH = Pattern.compile("sun\\.rt\\.jvmCapabilities\0+([01])");
  private static final Pattern OPTIONS_VARIABLE =
      Pattern.compile("(?:^|\0)(?:JAVA_TOOL|JDK_JAVA|_JAVA)_OPTIONS=([^\0]*)");
  private static final Pattern OPTIONS_FILE =
      Pattern.compile("(?:@|-XX:Flags=|-XX:VMOptionsFile=)([^@].*)");

  private final int pid;
  private final Path process;
  private final List<String> mapped;

  private HotSpot(int pid, List<String> mapped) {
    this.pid = pid;
    this.mapped = mapped;
    process = Proc.of(pid);
  }

  static HotSpot in(int pid) throws IOException {
    ProcStat stat = ProcStat.read(Proc.of(pid));
    HotSpot found;
    try (Stream<String> maps = Files.lines(Proc.of(pid).resolve("maps"), ISO_8859_1)) {
      found =
          new HotSpot(
              pid,
              maps.filter(line -> line.contains("/libj") || line.contains("/hsperfdata_"))
                  .toList());
    } catch (AccessDeniedException e) {
      throw new NoDumpException(
          stat.name().equals("java") ? Cause.REFUSED : Cause.NOT_A_JVM,
          "The process has another user or added rights; record with sudo to look into it.");
    }
    if (!found.hasLoaded("/libjvm.so")) {
      throw new NoDumpException(Cause.NOT_A_JVM, ThreadCounters.NATIVE_THREADS_HAVE_NO_STACK);
    }
    if (found.hasLoaded("/libj9vm")) {
      throw new NoDumpException(Cause.REFUSED, "The JVM is OpenJ9, and only HotSpot is asked.");
    }
    if (stat.state() == ThreadState.STOPPED) {
      throw new NoDumpException(Cause.NOT_NOW, "The JVM was stopped by a signal or a debugger.");
    }
    return found;
  }

  void requireSafeToSignal() throws IOException {
    String counters = performanceCounters();
    // Both appear once the JVM has set up its signals. Java 8 does not name its threads.
    if (!counters.contains("sun.rt.javaCommand") && !hasThread("Service Thread")) {
      throw new NoDumpException(Cause.NOT_NOW, "The JVM was not seen to have finished starting.");
    }
    Matcher mayAttach = MAY_ATTACH.matcher(counters);
    if (mayAttach.find() ? mayAttach.group(1).equals("0") : forbidAttaching(options(), 0)) {
      throw new NoDumpException(Cause.REFUSED, "The JVM runs with -XX:+DisableAttachMechanism.");
    }
    if (!hasLoaded("/libjli.so")) {
      throw new NoDumpException(
          Cause.REFUSED,
          "The JVM is embedded in a program that a signal might harm; start it with"
              + " -XX:+StartAttachListener.");
    }
    if (!ProcStatus.read(process).catchesQuit()) {
      throw new NoDumpException(
          Cause.REFUSED, "The JVM runs with -Xrs, and its socket in /tmp is gone.");
    }
  }

  private boolean hasLoaded(String library) {
    return mapped.stream().anyMatch(line -> line.contains(library));
  }

  private boolean hasThread(String name) {
    for (int tid : Proc.ids(process.resolve("task"))) {
      try {
        if (ProcStat.read(process.resolve("task/" + tid)).name().equals(name)) {
          return true;
        }
      } catch (IOException e) {
        // It ended since the listing.
      }
    }
    return false;
  }

  /** The file that jstat reads, as text; empty if the JVM keeps none. */
  private String performanceCounters() throws IOException {
    for (String line : mapped) {
      Matcher name = COUNTERS_FILE.matcher(line);
      if (name.find() && Files.isRegularFile(process.resolve("root/tmp" + name.group()))) {
        return read(process.resolve("root/tmp" + name.group()));
      }
    }
    return "";
  }

  private List<String> options() throws IOException {
    List<String> options = new ArrayList<>(Proc.words(pid));
    OPTIONS_VARIABLE
        .matcher(read(process.resolve("environ")))
        .results()
        .forEach(variable -> options.addAll(split(variable.group(1))));
    return options;
  }

  private boolean forbidAttaching(List<String> options, int depth) throws IOException {
    for (String option : options) {
      if (option.endsWith("+DisableAttachMechanism")) {
        return true;
      }
      Matcher named = OPTIONS_FILE.matcher(option);
      if (named.matches()) {
        String name = named.group(1);
        Path file = process.resolve((name.startsWith("/") ? "root" : "cwd/") + name);
        if (depth == MAX_NESTED_FILES || !Files.isRegularFile(file)) {
          throw new NoDumpException(
              Cause.REFUSED,
              "The JVM's options in " + name + " cannot be read, and might forbid attaching.");
        }
        if (forbidAttaching(split(read(file)), depth + 1)) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<String> split(String options) {
    return Arrays.asList(options.replaceAll("(?m)^\\s*#.*|[\"']", "").split("\\s+"));
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_FILE_BYTES), ISO_8859_1);
    }
  }
}
