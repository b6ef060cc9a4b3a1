package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.Part;
import org.nightjar.desktop.api.SavedState;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.InputException;
import org.nightjar.engine.numbers.NumberTrack;
import org.nightjar.engine.query.Matches;
import org.nightjar.engine.saved.Folders;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.workspace.OpenRecording;
import org.nightjar.engine.workspace.Workspace;

/** A workspace's state in the desktop: its inputs, loading, selection and zoom. */
final class OpenWorkspace implements WorkspaceModel, Loader.Listener {
  /** What the workspace needs from the window that shows it. */
  interface Host {
    void inputsChanged();

    /** Nothing could be opened, so there is nothing to show. */
    void abandon();

    /** Puts a new workspace in the place of this one. */
    void reopen(Setup setup);

    String title();

    void notice(String sentence);

    void tell(String sentence);

    void rowsPainted();
  }

  private static final String FOLLOWING = "following";

  private final Host host;
  private final Workspace data;
  private final Loader loader;
  private final Map<Change, List<Runnable>> listeners = new EnumMap<>(Change.class);
  private final Map<Class<?>, Part> parts = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final SavedState saved;
  private final Ranges ranges;
  private Setup setup;
  private List<NumberTrack> numbers = List.of();
  private @Nullable Matches matches;
  private boolean opened;
  private boolean everLoaded;
  private boolean loading = true;
  private boolean closed;

  OpenWorkspace(Setup setup, Host host) {
    this.setup = setup.with(ChosenTimeFormats.appliedTo(setup));
    this.host = host;
    this.saved = new SavedState(setup.state());
    this.data =
        new Workspace(
            this.setup.options(), sentence -> SwingUtilities.invokeLater(() -> warn(sentence)));
    this.loader = new Loader(data, this);
    this.ranges = new Ranges(this);
  }

  void start() {
    loader.start();
    if (saved.all().flag(FOLLOWING)) {
      loader.follow(true);
    }
    loader.add(setup.inputs());
  }

  /** What would open it again as it is now. */
  Setup setup() {
    return setup.with(saved.all());
  }

  void add(List<Path> paths) {
    new Background<Setup>(this::join, sentence -> Messages.show("Cannot Open", sentence))
        .request(cancellation -> Setup.of(Folders.opened(paths), ReadOptions.DEFAULT));
  }

  private void join(Setup more) {
    if (closed) {
      return;
    }
    if (ChosenTimeFormats.appliedTo(more).equals(ReadOptions.DEFAULT)) {
      loader.add(more.inputs());
      progressed(true);
    } else {
      // A workspace takes its options as it opens.
      reopen(setup().plus(more));
    }
  }

  /** Writes down the zone that came from this machine, so that others read the same times. */
  void fixZone() {
    if (data.recordings().isEmpty()) {
      ReadOptions own = ReadOptions.parse(List.of(data.zone().getId()), List.of(), null);
      setup = setup.with(own.overruledBy(setup.options()));
    }
  }

  void reopen(Setup changed) {
    host.reopen(changed);
  }

  /** Reads the inputs' times in another way. */
  void retime(ReadOptions options) {
    ranges.noteExtent();
    reopen(setup().with(options));
  }

  void cancelLoading() {
    loader.pause();
  }

  @Override
  public boolean isCancelled() {
    return loader.isPaused();
  }

  void resumeLoading() {
    loader.resume();
    progressed(true);
  }

  void close() {
    closed = true;
    fire(Change.CLOSED);
    listeners.clear();
    loader.close();
  }

  @Override
  public void added(List<Path> paths) {
    opened = true;
    setup = setup.plus(new Setup(paths, ReadOptions.DEFAULT, Saved.EMPTY));
    host.inputsChanged();
    fire(Change.DATA);
  }

  @Override
  public void refused(String sentence) {
    // Or a log that has changed its layout could never be opened again.
    ReadOptions without =
        opened ? setup.options() : ChosenTimeFormats.forgetRefused(setup, sentence);
    if (!without.equals(setup.options())) {
      reopen(setup().with(without));
      Messages.show(
          "Time Format", "The time format you chose no longer fits, so it is worked out again.");
      return;
    }
    cancelled();
    Messages.show("Cannot Open", sentence);
  }

  @Override
  public void cancelled() {
    if (!opened) {
      host.abandon();
    }
  }

  @Override
  public void warn(String sentence) {
    warnings.add(sentence);
    notice(sentence);
  }

  @Override
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public void progressed(boolean stillLoading) {
    loading = stillLoading;
    if (opened && !loading && !isCancelled() && !everLoaded) {
      everLoaded = true;
      ranges.fitToData();
    }
    fire(Change.DATA);
  }

  @Override
  public Workspace data() {
    return data;
  }

  @Override
  public String title() {
    return host.title();
  }

  @Override
  public SavedState saved() {
    return saved;
  }

  @Override
  public <P extends Part> P part(Class<P> type, Function<WorkspaceModel, P> maker) {
    // Not computeIfAbsent, since one part may ask for another as it is made.
    if (!parts.containsKey(type)) {
      parts.put(type, maker.apply(this));
    }
    return type.cast(parts.get(type));
  }

  @Override
  public ZoneId displayZone() {
    return Setup.displayZoneIn(saved.all()).orElseGet(data::zone);
  }

  void showTimesIn(ZoneId zone) {
    saved.update(state -> Setup.storeDisplayZone(zone, state));
    fire(Change.DISPLAY_ZONE);
  }

  @Override
  public Optional<TimeRange> zoom() {
    return ranges.zoom();
  }

  @Override
  public Optional<TimeRange> selection() {
    return ranges.selection();
  }

  @Override
  public void select(@Nullable TimeRange range) {
    ranges.select(range);
    fire(Change.SELECTION);
  }

  @Override
  public Optional<TimeRange> visibleRange() {
    return ranges.zoom().or(ranges::whole);
  }

  @Override
  public void zoomTo(@Nullable TimeRange range) {
    ranges.zoomTo(range);
    fire(Change.ZOOM);
  }

  @Override
  public boolean isLoading() {
    return loading;
  }

  @Override
  public void indexAgain() {
    loader.refresh();
    progressed(true);
  }

  @Override
  public boolean isLive() {
    return data.isLive();
  }

  @Override
  public boolean isFollowing() {
    return loader.isFollowing();
  }

  @Override
  public void follow(boolean wanted) {
    loader.follow(wanted);
    saved.update(state -> state.with(FOLLOWING, wanted));
    fire(Change.DATA);
  }

  @Override
  public List<NumberTrack> numbers() {
    return numbers;
  }

  @Override
  public void showNumbers(NumberTrack.Origin origin, List<NumberTrack> shown) {
    numbers =
        Stream.concat(numbers.stream().filter(each -> each.origin() != origin), shown.stream())
            .sorted(Comparator.comparing(NumberTrack::origin))
            .toList();
    fire(Change.OVERLAYS);
  }

  @Override
  public Optional<Matches> matches() {
    return Optional.ofNullable(matches);
  }

  @Override
  public void showMatches(@Nullable Matches shown) {
    matches = shown;
    fire(Change.OVERLAYS);
  }

  @Override
  public boolean stopRecording() {
    try {
      data.recordings().forEach(OpenRecording::requestStop);
      return true;
    } catch (InputException e) {
      Messages.show("Cannot Stop", Messages.sentence(e));
      return false;
    }
  }

  @Override
  public void on(Change change, Runnable listener) {
    listeners.computeIfAbsent(change, each -> new ArrayList<>()).add(listener);
  }

  private void fire(Change change) {
    List.copyOf(listeners.getOrDefault(change, List.of())).forEach(Runnable::run);
  }

  @Override
  public void notice(String sentence) {
    if (!closed) {
      // The engine names the commands' option, which here is a link.
      host.notice(
          sentence.replace(ReadOptions.TIME_FORMAT_HINT, "(click Time format… on the left)"));
    }
  }

  @Override
  public void tell(String sentence) {
    host.tell(sentence);
  }

  @Override
  public void rowsPainted() {
    loader.rowsPainted();
    host.rowsPainted();
  }
}
