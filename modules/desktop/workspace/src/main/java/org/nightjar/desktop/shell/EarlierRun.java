package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.ComparedRun;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.Links;
import org.nightjar.desktop.api.Part;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.align.Aligner;
import org.nightjar.engine.align.Alignment;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.saved.Folders;
import org.nightjar.engine.saved.Setup;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.RequestProcessor;

/** Loads the run that a workspace is compared with, keeps its name, and at last closes it. */
final class EarlierRun extends Part {
  private static final String KEY = "comparedWith";
  private static final int RELEASE_MILLIS = 1000;

  private final OpenWorkspace model;
  private final ComparedRun compared;
  private final RequestProcessor loading = new RequestProcessor("Nightjar earlier run");
  private AtomicBoolean abandoned = new AtomicBoolean();
  private @Nullable Workspace held;
  private boolean restored;

  private EarlierRun(OpenWorkspace model) {
    this.model = model;
    compared = ComparedRun.of(model);
    compared.onChange(this::comparedChanged);
    model.on(WorkspaceModel.Change.CLOSED, this::close);
  }

  static EarlierRun of(OpenWorkspace model) {
    return model.part(EarlierRun.class, same -> new EarlierRun(model));
  }

  /** Brings back the one in the workspace file, after the workspace's own inputs. */
  void restoreOnceLoaded() {
    if (!restored && !model.isLoading()) {
      restored = true;
      List<Path> paths = model.saved().all().paths(KEY);
      if (!paths.isEmpty()) {
        load(
            paths, () -> {}, sentence -> model.notice("The earlier run was left out. " + sentence));
      }
    }
  }

  void ask() {
    List<Path> paths = FileDialogs.chooseInputs("Compare with an Earlier Run");
    if (!paths.isEmpty()) {
      restored = true;
      load(
          paths,
          () -> Links.of(model).follow(new Link.Comparison()),
          sentence -> Messages.show("Cannot Compare", sentence));
    }
  }

  private void load(List<Path> paths, Runnable onLoaded, Consumer<String> onFailure) {
    abandoned.set(true);
    AtomicBoolean stale = new AtomicBoolean();
    abandoned = stale;
    String title = Names.ofPaths(paths);
    ReadOptions usual = ReadOptions.parse(List.of(model.data().zone().getId()), List.of(), null);
    model.tell("Reading " + title + "…");
    loading.execute(
        () -> {
          try {
            Workspace data =
                readAligned(
                    Setup.of(Folders.opened(paths), ReadOptions.DEFAULT), usual, stale::get);
            SwingUtilities.invokeLater(
                () -> {
                  if (stale.get()) {
                    loading.execute(data::close);
                  } else {
                    take(title, paths, data);
                    onLoaded.run();
                  }
                });
          } catch (RuntimeException | OutOfMemoryError e) {
            if (!stale.get()) {
              String sentence = Messages.sentence(e);
              SwingUtilities.invokeLater(
                  () -> {
                    model.tell("");
                    onFailure.accept(sentence);
                  });
            }
          }
        });
  }

  /** It has no list of sources to be corrected in, so it is aligned unasked. */
  private Workspace readAligned(Setup setup, ReadOptions usual, Cancellation cancellation) {
    ReadOptions own = ChosenTimeFormats.appliedTo(setup);
    ReadOptions options =
        setup.inputs().stream().anyMatch(Workspace::isRecording) ? own : usual.overruledBy(own);
    Workspace data = read(setup.inputs(), options, cancellation);
    Optional<Alignment> alignment = Aligner.of(data);
    if (alignment.isEmpty()) {
      return data;
    }
    data.close();
    notice(alignment.get().problem() + " Corrected: " + alignment.get().remedy() + ".");
    return read(setup.inputs(), alignment.get().applyTo(options), cancellation);
  }

  private Workspace read(List<Path> inputs, ReadOptions options, Cancellation cancellation) {
    Workspace data = new Workspace(options, this::notice);
    try {
      data.addReadable(Pipes.leftOut(inputs, data::warn), cancellation);
      for (PacketSource capture : data.sources(PacketSource.class)) {
        model.data().sources(PacketSource.class).stream()
            .findFirst()
            .ifPresent(own -> capture.decodeWith(own.decoding()));
      }
      while (data.advance()) {
        cancellation.check();
      }
      if (data.extent().isEmpty()) {
        throw new InputException(
            "Nothing in " + Names.ofPaths(inputs) + " has a time to compare by.");
      }
      return data;
    } catch (RuntimeException | OutOfMemoryError e) {
      data.close();
      throw e;
    }
  }

  private void notice(String sentence) {
    SwingUtilities.invokeLater(() -> model.notice("Earlier run: " + sentence));
  }

  private void take(String title, List<Path> paths, Workspace data) {
    model.tell("");
    compared.set(new ComparedRun.Run(title, data));
    model.saved().update(state -> state.withPaths(KEY, paths));
  }

  private void comparedChanged() {
    release();
    held = compared.run().map(ComparedRun.Run::data).orElse(null);
    if (held == null) {
      model.saved().update(state -> state.withPaths(KEY, List.of()));
    }
  }

  private void close() {
    abandoned.set(true);
    release();
  }

  /** A moment later, when the views have let go of it. */
  private void release() {
    if (held != null) {
      loading.post(held::close, RELEASE_MILLIS);
    }
  }
}
