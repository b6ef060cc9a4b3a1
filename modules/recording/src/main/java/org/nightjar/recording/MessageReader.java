package org.nightjar.recording;

import com.google.protobuf.Parser;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads events, arrivals or summaries as they are written. Holds no file open; for one thread at a
 * time.
 */
public final class MessageReader<T> {
  /** The files that exist now, in order. Only the last one grows. */
  interface Listing {
    List<Layout.Numbered> files() throws IOException;
  }

  private final Recording recording;
  private final Listing listing;
  private final Parser<T> parser;
  private long number = -1;
  private @Nullable BlockReader<T> blocks;

  MessageReader(Recording recording, Listing listing, Parser<T> parser) {
    this.recording = recording;
    this.listing = listing;
    this.parser = parser;
  }

  /** Delivers what was written since the last call, and one sentence for each damaged part. */
  public void read(Consumer<T> messages, Consumer<String> warnings) throws IOException {
    boolean running = recording.state() == Recording.State.RUNNING;
    List<Layout.Numbered> files = listing.files();
    for (int i = 0; i < files.size(); i++) {
      if (files.get(i).number() > number) {
        number = files.get(i).number();
        blocks = new BlockReader<>(files.get(i).path(), parser, 0);
      }
      if (blocks != null && files.get(i).number() == number) {
        blocks.read(running && i == files.size() - 1, messages, warnings);
      }
    }
  }
}
