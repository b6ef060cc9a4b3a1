package org.nightjar.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.query.Excerpt;
import picocli.CommandLine.Option;

/** How many matches to print and what around them, spelled as for grep. */
final class ExcerptOptions {
  @Option(
      names = {"-m", "--max-count"},
      paramLabel = "N",
      description = "Only the first N matches of each log.")
  private @Nullable Integer most;

  @Option(
      names = {"-B", "--before-context"},
      paramLabel = "N",
      description = "Also print the N records before each match.")
  private @Nullable Integer before;

  @Option(
      names = {"-A", "--after-context"},
      paramLabel = "N",
      description = "Also print the N records after each match.")
  private @Nullable Integer after;

  @Option(
      names = {"-C", "--context"},
      paramLabel = "N",
      description = "Both of those.")
  private @Nullable Integer around;

  Optional<Excerpt> excerpt() {
    if (Stream.of(most, before, after, around).allMatch(Objects::isNull)) {
      return Optional.empty();
    }
    int either = requireNonNullElse(around, 0);
    Excerpt excerpt =
        new Excerpt(
            requireNonNullElse(most, Integer.MAX_VALUE),
            requireNonNullElse(before, either),
            requireNonNullElse(after, either));
    if (excerpt.mostMatches() < 0 || excerpt.before() < 0 || excerpt.after() < 0) {
      throw new UsageException("-m, -A, -B and -C take a count of 0 or more.");
    }
    return Optional.of(excerpt);
  }
}
