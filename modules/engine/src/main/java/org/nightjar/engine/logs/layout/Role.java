package org.nightjar.engine.logs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.nightjar.engine.logs.Slice;

/** What a named field may be to its record, and the keys that say so, best first. */
enum Role {
  TIME(
      "timestamp time ts t datetime eventtime logtime realtimetimestamp tdate timelocal timeiso8601"
          + " asctime timemillis timeunixnano instantepochsecond timestampseconds epoch"
          + " timegenerated timecreated dateandtime starttime startutc date created createdat"),
  LEVEL(
      "level levelname loglevel severity lvl severitytext errorseverity l s priority levelstr"
          + " leveldisplayname entrytype"),
  THREAD("thread threadname processthreadname ctx threadid tid"),
  LOGGER(
      "logger loggername loglogger sourcecontext category c syslogidentifier component target caller"),
  MESSAGE(
      "message msg log m mt renderedmessage messagetemplate shortmessage fieldsmessage textpayload"
          + " jsonpayloadmessage body event text content");

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<String> names;

  Role(String names) {
    this.names = List.of(names.split(" ", -1));
  }

  /** In lower case and without punctuation, so that {@code @timestamp} equals {@code TimeStamp}. */
  static String bare(String key) {
    StringBuilder bare = new StringBuilder();
    for (int i = 0; i < key.length(); i++) {
      char c = key.charAt(i);
      if (Character.isLetterOrDigit(c)) {
        bare.append(Character.toLowerCase(c));
      }
    }
    return bare.toString();
  }

  /** Lower is better; -1 if the key does not name this role. */
  int rank(String key) {
    return names.indexOf(bare(key));
  }

  /** Those of the keys that name this role, best first. */
  List<String> among(Collection<String> keys) {
    return keys.stream()
        .filter(key -> rank(key) >= 0)
        .sorted(Comparator.comparingInt(this::rank))
        .toList();
  }

  static byte[][] encode(List<String> keys) {
    byte[][] encoded = new byte[keys.size()][];
    Arrays.setAll(encoded, i -> keys.get(i).getBytes(UTF_8));
    return encoded;
  }

  /** The key's index, or the number of keys. */
  static int indexOf(Slice key, byte[][] keys) {
    int index = 0;
    while (index < keys.length && !key.is(keys[index])) {
      index++;
    }
    return index;
  }
}
