package org.nightjar.engine.align;

import java.time.ZoneOffset;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;

/** A change to how the times of the inputs whose path ends in {@link #name} are read. */
public sealed interface Correction {
  String name();

  ReadOptions applyTo(ReadOptions options);

  /** As a command takes it. */
  String option();

  /** As part of a sentence. */
  String words();

  /** For an input whose times name no zone. */
  record Zone(String name, ZoneOffset offset) implements Correction {
    @Override
    public ReadOptions applyTo(ReadOptions options) {
      return options.withZone(name, offset);
    }

    @Override
    public String option() {
      return "--zone " + quoted(name + "=" + (offset.equals(ZoneOffset.UTC) ? "UTC" : offset));
    }

    @Override
    public String words() {
      return "read " + name + " as UTC" + (offset.equals(ZoneOffset.UTC) ? "" : offset);
    }
  }

  /** For an input whose clock was wrong. It replaces any shift that the input has. */
  record Shift(String name, long seconds) implements Correction {
    @Override
    public ReadOptions applyTo(ReadOptions options) {
      return options.withShift(name, seconds * Nanos.SECOND);
    }

    @Override
    public String option() {
      return "--shift " + quoted(name + "=" + amount());
    }

    @Override
    public String words() {
      return "shift " + name + " by " + amount();
    }

    private String amount() {
      return Durations.exact(seconds * Nanos.SECOND);
    }
  }

  private static String quoted(String word) {
    return word.matches("[\\w./:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
