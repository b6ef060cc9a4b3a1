package org.nightjar.engine.findings;

import java.util.List;
import org.nightjar.engine.time.TimeRange;

/**
 * An incident: signs that began together.
 *
 * @param summary one or two plain sentences, which name no time of day
 * @param ongoing whether it lasted to the end of what was examined
 * @param signs the one that names the finding, then the others by weight
 */
public record Finding(
    TimeRange range, Severity severity, String summary, boolean ongoing, List<Sign> signs) {
  public FindingKind kind() {
    return signs.get(0).kind();
  }

  public String subject() {
    return signs.get(0).subject();
  }

  /**
   * What to remember it by once it is marked as expected, such as {@code spin:worker-*}. It holds
   * no time, and no number but a server's, so the same thing on another night has the same key.
   */
  public String key() {
    return key(kind(), subject());
  }

  /** The key of any finding of this kind and subject. */
  public static String key(FindingKind kind, String subject) {
    boolean isServer = subject.strip().matches("([\\d.]+:|\\[\\S+]:|port )\\d+");
    return kind.word()
        + ":"
        + (isServer ? subject : subject.replaceAll("\\d+", "*")).replaceAll("\\s+", " ").strip();
  }
}
