package org.nightjar.engine.patterns;

/**
 * The messages of one template.
 *
 * @param number its place in {@link Patterns#all}
 * @param key comes from its words alone, so it is the same in every log that has them
 * @param example the first line of one of its messages
 */
public record Pattern(int number, long key, String template, String example) {
  /** Stands for a variable in a template. */
  static final String PLACEHOLDER = "<*>";

  /** A short name to type. */
  public String id() {
    return Long.toHexString(key >>> 24 | 1L << 40).substring(1);
  }
}
