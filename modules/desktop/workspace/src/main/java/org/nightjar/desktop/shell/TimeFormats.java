package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.prefs.BackingStoreException;
import java.util.prefs.Preferences;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.source.ReadOptions;
import org.openide.util.NbPreferences;

/** The time formats that the user has chosen, by the log's path, kept in the settings. */
final class TimeFormats {
  private static final int MOST_LOGS = 200;

  private TimeFormats() {}

  private static Preferences node() {
    return NbPreferences.forModule(TimeFormats.class).node("timeFormats");
  }

  /** The latest choice comes first. */
  private static Map<String, String> load() {
    Preferences node = node();
    Map<String, String> formats = new LinkedHashMap<>();
    for (int i = 0; node.get(i + ".path", null) != null; i++) {
      formats.put(node.get(i + ".path", ""), node.get(i + ".format", ""));
    }
    formats.values().removeIf(String::isBlank);
    return formats;
  }

  /** Null forgets the choice, so that the format is worked out again. */
  static void remember(String path, @Nullable String format) {
    Map<String, String> others = load();
    others.remove(path);
    Map<String, String> formats =
        new LinkedHashMap<>(format == null ? Map.of() : Map.of(path, format));
    others.entrySet().stream()
        .limit(MOST_LOGS - 1)
        .forEach(each -> formats.put(each.getKey(), each.getValue()));
    Preferences node = node();
    try {
      node.clear();
      int i = 0;
      for (Map.Entry<String, String> each : formats.entrySet()) {
        node.put(i + ".path", each.getKey());
        node.put(i++ + ".format", each.getValue());
      }
      node.flush();
    } catch (BackingStoreException e) {
      Logger.getLogger(TimeFormats.class.getName())
          .warning("Cannot save the settings: " + e.getMessage());
    }
  }

  static @Nullable String of(String path) {
    return load().get(path);
  }

  /** The formats in use, to offer for another log. */
  static List<String> used() {
    return load().values().stream().distinct().toList();
  }

  static boolean anyFor(List<Path> paths) {
    return paths.stream().map(Path::toString).anyMatch(load()::containsKey);
  }

  /** The options, with the formats that were chosen for the inputs. */
  static ReadOptions appliedTo(Inputs inputs) {
    ReadOptions options = inputs.options();
    for (Map.Entry<String, String> each : load().entrySet()) {
      if (inputs.paths().stream().map(Path::toString).anyMatch(each.getKey()::equals)) {
        options = options.withTimeFormat(each.getKey(), each.getValue());
      }
    }
    return options;
  }
}
