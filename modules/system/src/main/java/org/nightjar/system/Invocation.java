package org.nightjar.system;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a process is called, and how it was started.
 *
 * @param name the system's name for it, which Linux cuts to 15 bytes
 * @param words its command line; none for the kernel's own threads and for a process that has ended
 */
public record Invocation(String name, List<String> words) {
  /** In bytes, for a thread too. */
  public static final int LONGEST_NAME = 15;

  private static final int MAX_COMMAND_LINE = 8192;
  private static final Pattern JAVA = Pattern.compile("javaw?");
  private static final Pattern INTERPRETER =
      Pattern.compile("(python|pypy|ruby|perl|php|lua)[\\d.]*|node|nodejs|dotnet|(ba|da|k|z)?sh");
  private static final Pattern FILE_TYPE =
      Pattern.compile("\\.(jar|war|java|py|rb|pl|php|lua|[cm]?js|dll|sh)$");
  private static final Pattern DESCRIPTOR = Pattern.compile("/dev/stdin|/(dev|proc/\\w+)/fd/\\d+");
  private static final Pattern EXE = Pattern.compile("(?i)\\.exe$");
  private static final Pattern VERSION = Pattern.compile("-\\d+\\.\\d.*");
  private static final Set<String> JAVA_OPTIONS_WITH_VALUE =
      Set.of(
          "-cp",
          "-classpath",
          "--class-path",
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-exports",
          "--add-opens",
          "--add-reads",
          "--patch-module",
          "--enable-native-access",
          "--source");

  /** The words joined by spaces, and cut if they are very many. */
  public String commandLine() {
    String line = String.join(" ", words).strip();
    return line.substring(0, Math.min(line.length(), MAX_COMMAND_LINE));
  }

  /** The jar, main class or script that a JVM or an interpreter runs; otherwise empty. */
  public String program() {
    if (JAVA.matcher(name).matches() || JAVA.matcher(executable()).matches()) {
      return javaProgram();
    }
    return INTERPRETER.matcher(executable()).matches() ? script() : "";
  }

  /** The name that best tells it from other processes, and that {@link #called} finds again. */
  public String distinctName() {
    String program = program();
    if (!program.isEmpty()) {
      return withoutVersion(withoutType(program));
    }
    return name.length() == LONGEST_NAME && executable().startsWith(name) ? executable() : name;
  }

  /**
   * Tests for a name as a user gives it, in any letter case: that of the process, its executable or
   * its program. With {@code *} for any text, it may also match the whole command line.
   */
  public static Predicate<Invocation> called(String wanted) {
    // Atomic groups, so that many stars cannot make a long command line take for ever.
    List<String> parts = Arrays.stream(wanted.split("\\*", -1)).map(Pattern::quote).toList();
    String middle =
        parts.stream()
            .limit(parts.size() - 1L)
            .skip(1)
            .map(part -> "(?>.*?" + part + ")")
            .collect(Collectors.joining());
    boolean wild = parts.size() > 1;
    Predicate<String> fits =
        Pattern.compile(
                parts.get(0) + (wild ? middle + ".*" + parts.get(parts.size() - 1) : ""),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
            .asMatchPredicate();
    return process ->
        !process.words.isEmpty()
            && (process.names().anyMatch(fits)
                || (wild && fits.test(String.join(" ", process.words))));
  }

  private Stream<String> names() {
    String program = program();
    String bare = withoutType(program);
    String simpleClass = bare.equals(program) ? bare.substring(bare.lastIndexOf('.') + 1) : bare;
    return Stream.of(
            name,
            words.get(0),
            fileName(words.get(0)),
            executable(),
            program,
            bare,
            withoutVersion(bare),
            simpleClass)
        .filter(each -> !each.isEmpty());
  }

  private String executable() {
    return words.isEmpty() ? "" : withoutExe(fileName(words.get(0)));
  }

  private String javaProgram() {
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      if (JAVA_OPTIONS_WITH_VALUE.contains(word)) {
        i++;
      } else if (word.startsWith("--module=")) {
        return fileName(word.substring("--module=".length()));
      } else if (!word.startsWith("-") && !word.startsWith("@")) {
        return fileName(word);
      }
    }
    return "";
  }

  private String script() {
    for (String word : words.subList(1, words.size())) {
      // What follows these is code, not a file.
      if (word.matches("-[a-z]*c|--eval") || (word.equals("-e") && !executable().endsWith("sh"))) {
        return "";
      }
      if (!word.startsWith("-")) {
        return DESCRIPTOR.matcher(word).matches() ? "" : fileName(word);
      }
    }
    return "";
  }

  private static String fileName(String path) {
    return path.substring(
        Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
  }

  public static String withoutExe(String file) {
    return EXE.matcher(file).replaceFirst("");
  }

  private static String withoutType(String file) {
    return FILE_TYPE.matcher(file).replaceFirst("");
  }

  private static String withoutVersion(String file) {
    return VERSION.matcher(file).replaceFirst("");
  }
}
