package org.nightjar.desktop.api;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.query.Matches;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;
import org.nightjar.engine.workspace.Workspace;

/** An open workspace and its one selection. The current one is in the global action context. */
public interface WorkspaceModel {
  /** What views can listen for. */
  enum Change {
    /** Sources, rows, or the state of loading or recording. */
    DATA,
    SELECTION,
    ZOOM,
    /** The numbers or the matches on the timeline. */
    OVERLAYS,
    DISPLAY_ZONE,
    CLOSED
  }

  /** Safe to read from any thread. */
  Workspace data();

  String title();

  SavedState saved();

  /** Its one part of a type, made when first asked for. Each part has an {@code of} to call. */
  <P extends Part> P part(Class<P> type, Function<WorkspaceModel, P> maker);

  /** The zone in which times are shown and typed. */
  ZoneId displayZone();

  /** The range that narrows every table. */
  Optional<TimeRange> selection();

  void select(@Nullable TimeRange range);

  /** The range on the timeline: all there is, unless zoomed. Empty while nothing has a time. */
  Optional<TimeRange> visibleRange();

  /** Empty while everything shows. */
  Optional<TimeRange> zoom();

  /** Zooms, as far as the data reaches. Null shows everything, also as it grows. */
  void zoomTo(@Nullable TimeRange range);

  boolean isLoading();

  /** Whether the user has stopped the loading, so that it may hold only a part of its inputs. */
  boolean isCancelled();

  /** Has the sources index whatever they now have waiting, as after a change of decoding. */
  void indexAgain();

  /** Whether a recorder is still adding to it. */
  boolean isLive();

  /** Whether its log files are read on as they grow. */
  boolean isFollowing();

  void follow(boolean wanted);

  /** The numbers from logs and packets that the timeline shows. */
  List<NumberTrack> numbers();

  /** Replaces those of one origin. */
  void showNumbers(NumberTrack.Origin origin, List<NumberTrack> numbers);

  /** The log records that the timeline marks as found. */
  Optional<Matches> matches();

  void showMatches(@Nullable Matches matches);

  /** Asks its recorders to end. If that fails, shows why and returns false. */
  boolean stopRecording();

  /** Listens for as long as the workspace is open. */
  void on(Change change, Runnable listener);

  /** What was said while its inputs were read. */
  List<String> warnings();

  /** Shows a sentence above the views until the user dismisses it. */
  void notice(String sentence);

  /** Shows a sentence in the status line for a while. */
  void tell(String sentence);

  /** A table or page calls this once it has its content on the screen. */
  void rowsPainted();

  /** Such as "03:12:07 for 11 s", with the date if the workspace has several. */
  default String when(TimeRange range) {
    ZoneId zone = displayZone();
    TimeRange all = data().extent().orElse(range).span(range);
    boolean oneDay = TimeText.date(all.start(), zone).equals(TimeText.date(all.end(), zone));
    return (oneDay
            ? TimeText.clock(range.start(), zone, 0)
            : TimeText.dateTime(range.start(), zone, 0))
        + (range.isEmpty() ? "" : " for " + Durations.format(range.length()));
  }
}
