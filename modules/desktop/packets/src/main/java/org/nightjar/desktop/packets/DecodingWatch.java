package org.nightjar.desktop.packets;

import java.util.function.Consumer;
import javax.swing.Timer;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.engine.packets.DecodingChoice;
import org.nightjar.engine.packets.LoadedDecoding;

/** Loads what the user chose about decoding, and again whenever one of its files is saved. */
final class DecodingWatch {
  /** Polling also sees editors that save by renaming, and folders on other machines. */
  private static final int POLL_MILLIS = 300;

  /** After a failure it is not known which files matter, so all are loaded again, less often. */
  private static final int RETRY_MILLIS = 2000;

  private final Background<LoadedDecoding> loading;
  private final Timer timer = new Timer(POLL_MILLIS, event -> poll());
  private DecodingChoice choice = DecodingChoice.PLAIN;
  private LoadedDecoding loaded = LoadedDecoding.PLAIN;
  private String failure = "";

  DecodingWatch(Runnable onLoad, Consumer<String> onFailure) {
    timer.setRepeats(false);
    loading =
        new Background<>(
            latest -> {
              boolean fresh = !latest.equals(loaded);
              loaded = latest;
              failure = "";
              pollIn(POLL_MILLIS);
              if (fresh) {
                onLoad.run();
              }
            },
            why -> {
              pollIn(RETRY_MILLIS);
              if (!why.equals(failure)) {
                failure = why;
                onFailure.accept(why);
              }
            });
  }

  DecodingChoice choice() {
    return choice;
  }

  /** It may still be that of an earlier choice. */
  LoadedDecoding loaded() {
    return loaded;
  }

  void choose(DecodingChoice wanted) {
    timer.stop();
    choice = wanted;
    failure = "";
    LoadedDecoding earlier = loaded;
    loading.replace(cancellation -> earlier.load(wanted));
  }

  private void pollIn(int millis) {
    if (!choice.schemas().isEmpty()) {
      timer.setInitialDelay(millis);
      timer.restart();
    }
  }

  private void poll() {
    LoadedDecoding earlier = loaded;
    DecodingChoice wanted = choice;
    loading.request(
        cancellation ->
            earlier.choice().equals(wanted) && !earlier.isStale() ? earlier : earlier.load(wanted));
  }

  void close() {
    timer.stop();
    loading.cancel();
  }
}
