package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.prefs.BackingStoreException;
import java.util.prefs.Preferences;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.logs.RotatedSets;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.NbPreferences;

/**
 * The time formats that the user has chosen, kept in the settings for each log and its rotated
 * files.
 */
final class ChosenTimeFormats {
  /** {@code input} is the log itself, or the recording that holds it. */
  private record Choice(String input, String log, String format) {
    boolean isFor(String opened, LogSource source) {
      return areOneLog(input, opened) && areOneLog(log, source.path());
    }

    /** The paths of the logs that it holds for, among some inputs. */
    List<String> logsAmong(List<Path> inputs) {
      Stream<String> paths = inputs.stream().map(Path::toString);
      return input.equals(log)
          ? paths.filter(path -> areOneLog(log, path)).toList()
          : paths.filter(input::equals).map(recording -> log).toList();
    }
  }

  private static final int MOST_LOGS = 200;

  private ChosenTimeFormats() {}

  static boolean areOneLog(String path, String other) {
    return RotatedSets.unrotated(path).equals(RotatedSets.unrotated(other));
  }

  private static Preferences node() {
    return NbPreferences.forModule(ChosenTimeFormats.class).node("timeFormats");
  }

  /** The latest choice comes first. */
  private static List<Choice> load() {
    Preferences node = node();
    List<Choice> choices = new ArrayList<>();
    for (int i = 0; node.get(i + ".path", null) != null; i++) {
      String log = node.get(i + ".path", "");
      choices.add(new Choice(node.get(i + ".input", log), log, node.get(i + ".format", "")));
    }
    choices.removeIf(choice -> choice.format.isBlank());
    return choices;
  }

  private static void save(List<Choice> choices) {
    Preferences node = node();
    try {
      node.clear();
      for (int i = 0; i < Math.min(choices.size(), MOST_LOGS); i++) {
        Choice choice = choices.get(i);
        node.put(i + ".path", choice.log);
        node.put(i + ".format", choice.format);
        if (!choice.input.equals(choice.log)) {
          node.put(i + ".input", choice.input);
        }
      }
      node.flush();
    } catch (BackingStoreException e) {
      Logger.getLogger(ChosenTimeFormats.class.getName())
          .warning("Cannot save the settings: " + e.getMessage());
    }
  }

  /** Null forgets the choice, so that the format is worked out again. */
  static void remember(Workspace workspace, LogSource log, @Nullable String format) {
    String input = inputOf(workspace, log);
    List<Choice> choices = load();
    choices.removeIf(choice -> choice.isFor(input, log));
    if (format != null) {
      choices.add(0, new Choice(input, log.path(), format));
    }
    save(choices);
  }

  private static String inputOf(Workspace workspace, LogSource log) {
    return workspace.recordings().stream()
        .filter(recording -> recording.logPaths().contains(log.path()))
        .map(recording -> recording.folder().toString())
        .findFirst()
        .orElse(log.path());
  }

  /** The formats in use, to offer for another log. */
  static List<String> used() {
    return load().stream().map(Choice::format).distinct().toList();
  }

  /** Forgets the formats that a refusal names, and gives the options without them. */
  static ReadOptions forgetRefused(Setup setup, String refusal) {
    List<Choice> choices = load();
    if (choices.removeIf(
        choice -> !choice.logsAmong(setup.inputs()).isEmpty() && isAbout(refusal, choice.format))) {
      save(choices);
    }
    ReadOptions options = setup.options();
    for (Map.Entry<String, String> rule : setup.options().timeFormats().entrySet()) {
      if (isAbout(refusal, rule.getValue())) {
        options = options.withTimeFormat(rule.getKey(), null);
      }
    }
    return options;
  }

  /** A format may be a key as short as "ts", which many a sentence holds by chance. */
  private static boolean isAbout(String refusal, String format) {
    return refusal.contains("time format '" + format + "'");
  }

  /** The options, with the formats that were chosen for inputs that they give none. */
  static ReadOptions appliedTo(Setup setup) {
    ReadOptions chosen = ReadOptions.DEFAULT;
    for (Choice choice : load()) {
      for (String log : choice.logsAmong(setup.inputs())) {
        chosen = chosen.withTimeFormat(log, choice.format);
      }
    }
    return chosen.overruledBy(setup.options());
  }
}
