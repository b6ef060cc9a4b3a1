package org.nightjar.engine.kaitai;

import java.util.Collection;
import java.util.Locale;
import org.nightjar.engine.export.PlainText;

/** Sentences about names. */
final class Phrases {
  private static final int LONGEST_QUOTE = 80;

  private Phrases() {}

  static String quoted(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    return "'" + PlainText.shortened(line, LONGEST_QUOTE) + "'";
  }

  static String twice(String what, String name, Yaml first) {
    return "The %s %s is also on line %s.".formatted(what, quoted(name), first.place.line());
  }

  /** Suggests the nearest of the known names, if one is near. */
  static String unknown(String what, String name, String where, Collection<String> known) {
    String suggestion = "";
    int least = Math.min(name.length() / 3 + 2, 5);
    for (String candidate : known) {
      if (name.length() <= LONGEST_QUOTE && Math.abs(candidate.length() - name.length()) < least) {
        int edits = edits(name.toLowerCase(Locale.ROOT), candidate);
        if (edits < least && edits < Math.max(name.length(), 2)) {
          least = edits;
          suggestion = " Did you mean " + candidate + "?";
        }
      }
    }
    return "There is no " + what + " " + quoted(name) + where + "." + suggestion;
  }

  /** Swapping two neighbours counts as one. */
  private static int edits(String a, String b) {
    int[][] table = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          table[i][j] = i + j;
          continue;
        }
        int replaced = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        table[i][j] = Math.min(replaced, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          table[i][j] = Math.min(table[i][j], table[i - 2][j - 2] + 1);
        }
      }
    }
    return table[a.length()][b.length()];
  }
}
